import { corpus } from "../support/corpus.js";
import { nagaError, translate, useWebGpu } from "../wgsl/translate.js";

const gpu = useWebGpu();
let modules;

beforeAll(async () => {
  modules = [];
  for (const { file, valid, nagaWgsl, bytes } of corpus()) {
    const { spans, ...wgsl } = await translate(bytes());
    modules.push({ file, valid, nagaWgsl, ...wgsl, refusal: wgsl.unsupported[0]?.reason });
  }
  const complete = modules.filter(({ refusal }) => !refusal);
  for (const [at, error] of (await gpu.compile(complete.map(({ code }) => code))).entries()) complete[at].error = error;
});

const failures = (list) =>
  list.filter(({ error }) => error !== "").map(({ file, refusal, error }) => [file, refusal ?? error]);

test("whatever has nothing unsupported compiles", () => {
  expect(failures(modules.filter(({ refusal }) => !refusal))).toEqual([]);
});

test("naga validates each complete text that requires no extension", () => {
  const plain = modules.filter(({ refusal, code }) => !refusal && !/^requires /m.test(code));
  expect(plain.map(({ file, code }) => [file, nagaError(code)]).filter(([, error]) => error)).toEqual([]);
});

test("the compute samples' bind group layouts suit them", async () => {
  const samples = modules.filter((it) => it.nagaWgsl !== undefined && !it.refusal && it.file.includes(".comp."));
  const plain = samples.filter(({ features }) => features.length === 0);
  const errors = (await gpu.pipelines(plain.map((wgsl) => [wgsl]))).map((error, at) => [plain[at].file, error]);
  expect(errors.filter(([, error]) => error)).toEqual([]);
});

test("every sample that naga converts compiles", () => {
  expect(failures(modules.filter(({ nagaWgsl }) => nagaWgsl))).toEqual([]);
});

test("no valid module is refused as if it were broken", () => {
  const blame = /another type|outside the composite|malformed|dominate|not declared|defined twice|not have the type/;
  const blamed = modules.filter(
    ({ valid, unsupported }) => valid && unsupported.some(({ reason }) => blame.test(reason)),
  );
  expect(blamed.map(({ file }) => file)).toEqual([]);
});

test("at most 20 of the samples are beyond WGSL", () => {
  expect(failures(modules.filter(({ nagaWgsl }) => nagaWgsl !== undefined)).length).toBeLessThanOrEqual(20);
});
