// Seeded programs that only take vectors and structs apart and put them together, which GLSL seldom does in depth.
import { seeded } from "../support/random.js";
import { computeShader, read, write } from "./assembly.js";

const sizes = [2, 3, 4];
const inputs = 4;

const globals = `${sizes.map((size) => `%vec${size} = OpTypeVector %uint ${size}`).join("\n")}
%Box = OpTypeStruct %uint %vec3
%counting = OpConstantComposite %vec3 %u5 %u6 %u7
%zeros = OpConstantNull %vec2
%empty = OpConstantNull %Box`;

/** Gives `{ text, buffers }`. */
export function generateComposites(seed) {
  const random = seeded(seed);
  const lines = Array.from({ length: inputs }, (_, at) => read(`%in${at}`, at));
  const values = {
    uint: ["%u9", "%in0", "%in1", "%in2", "%in3"],
    vec2: ["%zeros"],
    vec3: ["%counting"],
    vec4: [],
    Box: ["%empty"],
  };
  // Recent values are likelier, so that chains grow.
  const any = (type) => random.pick(random.chance(0.6) ? values[type].slice(-2) : values[type]);
  const make = (type, opcode, ...operands) => {
    const id = `%n${lines.length}`;
    lines.push(`${id} = ${opcode} %${type} ${operands.join(" ")}`);
    values[type].push(id);
  };
  const times = (count, item) => Array.from({ length: count }, item);
  const steps = [
    (size) => make(`vec${size}`, "OpCompositeConstruct", ...times(size, () => any("uint"))),
    (size) => make(`vec${size}`, "OpIAdd", any(`vec${size}`), any(`vec${size}`)),
    (size) => make(`vec${size}`, "OpCompositeInsert", any("uint"), any(`vec${size}`), random.below(size)),
    (size) => make("uint", "OpCompositeExtract", any(`vec${size}`), random.below(size)),
    (size) => make("uint", "OpCompositeExtract", any(`vec${size}`), random.below(size)),
    (size, a, b) =>
      make(`vec${size}`, "OpVectorShuffle", any(`vec${a}`), any(`vec${b}`), ...times(size, () => random.below(a + b))),
    () => make("vec4", "OpCompositeConstruct", ...random.shuffled([any("uint"), any("vec2"), any("uint")])),
    () => make("Box", "OpCompositeConstruct", any("uint"), any("vec3")),
    () => make("Box", "OpCompositeInsert", any("uint"), any("Box"), random.pick(["0", "1 0", "1 2"])),
    () => make("uint", "OpCompositeExtract", any("Box"), random.pick(["0", "1 0", "1 1"])),
    () => make("vec3", "OpCompositeExtract", any("Box"), 1),
  ];
  for (const size of sizes) {
    steps[0](size);
    steps[1](size);
  }
  for (let left = 60; left > 0; left--) random.pick(steps)(...times(3, () => random.pick(sizes)));

  // An OpNot reads each vector whole, so that folding cannot skip the instruction that makes it.
  let outputs = inputs;
  for (const size of sizes) {
    for (const vector of values[`vec${size}`].slice()) {
      make(`vec${size}`, "OpNot", vector);
      const whole = values[`vec${size}`].at(-1);
      for (let at = 0; at < size; at++) make("uint", "OpCompositeExtract", whole, at);
    }
  }
  for (const value of values.uint) lines.push(write(value, outputs++));
  const words = Uint32Array.from({ length: outputs }, random.word);
  return { text: computeShader({ globals, body: lines.join("\n") }), buffers: [{ kind: "storage", words }] };
}
