import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hostDeclaration, linkStages } from "spirv-inspector";
import { compileCpp, inNamespaces, reflected } from "../reflect/support.js";
import { corpus } from "../support/corpus.js";
import { samplePipelines } from "./pipelines.js";

const reflections = new Map();
beforeAll(async () => {
  for (const { file, bytes } of everything) reflections.set(file, await reflected(bytes()));
});

const everything = corpus();
const valid = everything.filter((module) => module.valid);
/** Neither reference tool knows this descriptor type, as docs/reflection.md explains. */
const asTheyKnowIt = (descriptorType) => descriptorType.replace("SAMPLE_WEIGHT_IMAGE_QCOM", "SAMPLED_IMAGE");
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

test("every valid module is reflected in full", () => {
  const isComplete = ({ complete, costs }) => complete && costs.complete;
  expect(valid.filter(({ file }) => !isComplete(reflections.get(file))).map(({ file }) => file)).toEqual([]);
});

test("descriptors are those that SPIRV-Reflect's tests expect", () => {
  const expected = JSON.parse(readFileSync(join(process.env.SPIRV_CORPUS, "reflection.json"), "utf8"));
  const row = ({ id, set, binding, descriptorType, count }) => [id, set, binding, asTheyKnowIt(descriptorType), count];
  const files = Object.keys(expected).filter((file) => reflections.has(file));
  expect(files.map((file) => [file, sorted(reflections.get(file).resources.map(row))])).toEqual(
    files.map((file) => [file, sorted(expected[file].map(row))]),
  );
});

const crossLists = {
  ubos: "UNIFORM_BUFFER",
  ssbos: "STORAGE_BUFFER",
  textures: "COMBINED_IMAGE_SAMPLER",
  separate_images: "SAMPLED_IMAGE",
  separate_samplers: "SAMPLER",
  images: "STORAGE_IMAGE",
  subpass_inputs: "INPUT_ATTACHMENT",
  acceleration_structures: "ACCELERATION_STRUCTURE_KHR",
};

/** What both tools say of a module, from SPIRV-Cross's JSON. It lists the levels of an array from the inside out. */
function theirs(json) {
  const members = (type) =>
    json.types?.[type]?.members?.map((m) => [
      m.offset,
      m.physical_pointer ? undefined : m.array_stride,
      m.matrix_stride,
      m.row_major ?? false,
      m.physical_pointer ? undefined : members(m.type),
    ]);
  const descriptors = Object.entries(crossLists).flatMap(([list, kind]) =>
    (json[list] ?? []).map(({ set = 0, binding = 0, type, array = [], array_size_is_literal: isLiteral = [] }) => [
      set,
      binding,
      /Buffer$/.test(type) ? `${list === "images" ? "STORAGE" : "UNIFORM"}_TEXEL_BUFFER` : kind,
      isLiteral.includes(false) ? "specializable" : array.reduce((count, level) => count * level, 1),
      members(type),
    ]),
  );
  const locations = (list = []) =>
    sorted(list.filter(({ type }) => !json.types?.[type]).flatMap(({ location }) => location ?? []));
  return {
    descriptors: sorted(descriptors),
    pushConstants: sorted((json.push_constants ?? []).map(({ type }) => members(type))),
    inputs: locations(json.inputs),
    outputs: locations(json.outputs),
    constants: sorted((json.specialization_constants ?? []).map(({ id, variable_id }) => [id, variable_id])),
  };
}

function ours({ resources, pushConstants, specializationConstants, entryPoints: [entry] }) {
  const members = (struct) =>
    struct?.members.map((m) => [
      m.offset,
      m.arrays[0]?.stride,
      m.matrix?.stride,
      m.matrix?.rowMajor ?? false,
      members(m.struct),
    ]);
  const count = (r) => (r.arrays.some(({ specializable }) => specializable) ? "specializable" : r.count);
  const locations = (list) => sorted(list.filter(({ path }) => path === "").flatMap(({ location }) => location ?? []));
  return {
    descriptors: sorted(
      resources.map((r) => [r.set, r.binding, asTheyKnowIt(r.descriptorType), count(r), members(r.struct)]),
    ),
    pushConstants: sorted(pushConstants.map(({ struct }) => members(struct))),
    inputs: locations(entry.inputs),
    outputs: locations(entry.outputs),
    constants: sorted(specializationConstants.map(({ specId, id }) => [specId, id])),
  };
}

test("descriptors, layouts, locations and constants are those of spirv-cross --reflect", () => {
  const shaders = valid.filter(({ file }) => reflections.get(file).entryPoints.length === 1);
  const differences = [];
  let compared = 0;
  for (const { file, path } of shaders) {
    const { status, stdout } = spawnSync("spirv-cross", [path, "--reflect"], { encoding: "utf8", maxBuffer: 1 << 28 });
    // It refuses kernels, and what is newer than itself.
    if (status !== 0) continue;
    compared++;
    const [expected, found] = [theirs(JSON.parse(stdout)), ours(reflections.get(file))];
    for (const part of Object.keys(expected)) {
      if (String(found[part]) !== String(expected[part]))
        differences.push(`${file} ${part}: ${found[part]} for ${expected[part]}`);
    }
  }
  expect(differences).toEqual([]);
  expect(compared).toBeGreaterThanOrEqual(0.8 * shaders.length);
});

/** spirv-val passes an array of matrices with no MatrixStride, which has no layout to declare. */
const hasEveryStride = ({ members }) =>
  members.every(({ matrix, struct }) => (!matrix || matrix.stride) && (!struct || hasEveryStride(struct)));

test("every buffer's C++ compiles, and so passes its assertions", () => {
  const texts = new Set();
  for (const { file } of valid) {
    const { resources, pushConstants, addressed, shaderRecords } = reflections.get(file);
    const structs = [...resources, ...pushConstants, ...addressed, ...shaderRecords].flatMap(
      ({ struct }) => struct ?? [],
    );
    texts.add(hostDeclaration(structs.filter(hasEveryStride), "cpp"));
  }
  expect(compileCpp(inNamespaces([...texts]), ["-fsyntax-only"])).toBe("");
});

function errorsOf(stages) {
  const { problems } = linkStages(stages.map(({ file }) => ({ module: reflections.get(file) })));
  return problems.filter(({ severity }) => severity === "error").map(({ message }) => message);
}

test("the samples' stages fit together", () => {
  const errors = samplePipelines().flatMap(({ stem, ...namesakes }) => {
    const stages = Object.values(namesakes);
    // A sample may put a geometry shader of another name between them.
    const between = everything.filter(({ file }) => dirname(file) === dirname(stem) && file.endsWith(".geom.spv"));
    if (between.some((geometry) => errorsOf([...stages, geometry]).length === 0)) return [];
    return errorsOf(stages).map((message) => `${stem}: ${message}`);
  });
  expect(errors).toEqual([]);
});
