/** The package's exports hide the settings through which the compiler's log is read, so its factory replaces them. */
export const glslangFactory = {
  name: "export-glslang-factory",
  transform: (code: string, id: string) =>
    id.endsWith("/@webgpu/glslang/dist/web-devel/glslang.js")
      ? code.replace(/if \(typeof exports === [\s\S]*/, "export { Module as startGlslang };")
      : undefined,
};
