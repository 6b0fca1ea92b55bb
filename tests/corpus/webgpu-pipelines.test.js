import { linkStages } from "spirv-inspector";
import { reflected } from "../reflect/support.js";
import { corpus } from "../support/corpus.js";
import { translate, useWebGpu } from "../wgsl/translate.js";

const gpu = useWebGpu();

/** The warnings that name what WebGPU refuses and Vulkan allows. */
const fatalInWebGpu = ["shape-mismatch", "interpolation-mismatch"];

/** The vertex and fragment shaders that share a name, whether or not they were written for each other. */
function namesakes() {
  const byFile = new Map(corpus().map((module) => [module.file, module]));
  return [...byFile.values()].flatMap((vertex) => {
    const fragment = byFile.get(vertex.file.replace(".vert.", ".frag.").replace(".vs.", ".ps."));
    return fragment && fragment !== vertex ? [[vertex, fragment]] : [];
  });
}

test("a vertex and a fragment shader make a pipeline with the merged layout, or linkStages says why not", async () => {
  const pairs = [];
  for (const files of namesakes()) {
    const stages = await Promise.all(files.map(({ bytes }) => translate(bytes())));
    if (stages.some(({ unsupported }) => unsupported.length > 0)) continue;
    const modules = await Promise.all(files.map(({ bytes }) => reflected(bytes())));
    const { problems } = linkStages(modules.map((module) => ({ module })));
    const objection = problems.find(({ severity, code }) => severity === "error" || fatalInWebGpu.includes(code));
    pairs.push({ file: files[0].file, stages, objection: objection?.message ?? "" });
  }
  const errors = await gpu.pipelines(pairs.map(({ stages }) => stages));
  const verdicts = pairs.map(({ file, objection }, at) => ({ file, objection, error: errors[at] }));
  expect(verdicts.filter(({ objection, error }) => Boolean(objection) !== Boolean(error))).toEqual([]);
  expect(errors.filter((error) => !error).length).toBeGreaterThanOrEqual(0.8 * namesakes().length);
});
