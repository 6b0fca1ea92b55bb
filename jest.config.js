export default {
  roots: ["<rootDir>/tests"],
  testMatch: ["**/*.test.js"],
  testPathIgnorePatterns: process.env.SPIRV_CORPUS ? [] : ["<rootDir>/tests/corpus/"],
  transform: {},
  maxWorkers: "100%",
  // Only a guard against hangs: speed is measured by the benchmark.
  testTimeout: 900_000,
};
