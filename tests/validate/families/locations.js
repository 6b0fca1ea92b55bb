// A few inputs and outputs of any type, in any stage, with locations and components that are close together.
import { declarationsFor } from "../../support/grammar.js";
import { models, sometimes, vulkanTarget, words } from "./choices.js";

const plain = words("f32 f32 v2f32 v3f32 v4f32 u32 v2u32 f64 v2f64 v3f64 v4f64 m2v2f32 m2v3f64 f16 v4f16");
const qualifiers = ["Flat", "Patch", "Index 0", "Index 1", "Centroid", "Invariant", "PerVertexKHR", "PerPrimitiveEXT"];

function interfaceVariable(random, id, storage) {
  const lines = [];
  const arrayed = (type) => (random.chance(0.3) ? arrayed(`a${1 + random.below(3)}_${type}`) : type);
  const place = (decorate, probability) => {
    lines.push(...sometimes(random, probability, `${decorate} Location ${random.below(9)}`));
    lines.push(...sometimes(random, 0.2, `${decorate} Component ${random.below(4)}`));
  };
  let type = random.pick(plain);
  const isStruct = random.chance(0.3);
  const locatesMembers = isStruct && random.chance(0.5);
  if (isStruct) {
    type = `block${id}`;
    lines.push(`%${type} = OpTypeStruct %${arrayed(random.pick(plain))} %${random.pick([...plain, "s_f32"])}`);
    lines.push(...sometimes(random, 0.75, `OpDecorate %${type} Block`));
    if (locatesMembers) for (const member of [0, 1]) place(`OpMemberDecorate %${type} ${member}`, 0.9);
  }
  lines.push(`%${id} = OpVariable %p_${storage}_${arrayed(type)} ${storage}`);
  if (!locatesMembers || random.chance(0.1)) place(`OpDecorate %${id}`, 0.95);
  if (random.chance(0.3)) {
    const qualifier = random.pick(qualifiers);
    lines.push(...declarationsFor("Decoration", words(qualifier)[0]).filter((line) => !line.includes("_NV_")));
    lines.push(`OpDecorate %${id} ${qualifier}`);
  }
  return lines;
}

export function locations(random) {
  const storage = random.pick(["Input", "Output"]);
  const lines = words("a b c")
    .slice(random.below(3))
    .flatMap((id) => interfaceVariable(random, id, random.chance(0.9) ? storage : "Input"));
  const model = random.pick(random.chance(0.8) ? models.slice(0, 5) : models);
  return { lines, model, ...vulkanTarget(random, 4) };
}
