// Finds the stage of a shader's source, from its file's name or else from its text.

/** Each stage by its name in `#pragma shader_stage`, under the file ending that compilers know it by. */
const stageNames = {
  vert: "vertex",
  frag: "fragment",
  comp: "compute",
  tesc: "tesscontrol",
  tese: "tesseval",
  geom: "geometry",
  task: "task",
  mesh: "mesh",
  rgen: "raygen",
  rint: "intersect",
  rahit: "anyhit",
  rchit: "closest",
  rmiss: "miss",
  rcall: "callable",
};

export type Stage = keyof typeof stageNames;

const stages = Object.keys(stageNames) as Stage[];
const stageEnding = new RegExp(String.raw`\.(${stages.join("|")})(?=(?:\.(?:glsl|hlsl|slang))?$)`, "i");

/** `blur.frag` and `blur.glsl` give `blur.comp` and `blur.comp.glsl`. */
export const withStage = (name: string, stage: Stage) =>
  name.replace(stageEnding, "").replace(/(\.glsl)?$/i, `.${stage}$1`);

export const stageInName = (name: string) => stageEnding.exec(name)?.[1]?.toLowerCase() as Stage | undefined;

/** Every line keeps its number. */
export const withoutComments = (text: string) =>
  text.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, (comment) => comment.replace(/.+/g, ""));

/** Words that only one stage has. The first that matches decides, since a pixel shader may take `SV_Position`. */
const telltales: [RegExp, Stage][] = [
  [/\blocal_size_[xyz]|\bgl_(?:Global|Local)Invocation|\[\s*numthreads/, "comp"],
  [/\bgl_Frag|\bdiscard\b|\b[Ss][Vv]_(?:Target|TARGET|target)/, "frag"],
  [/\bgl_(?:Position|VertexIndex)\b|\b[Ss][Vv]_(?:Position|POSITION|position)/, "vert"],
];

export function stageOf(name: string, text: string): Stage | undefined {
  const code = withoutComments(text);
  const stated = /#[ \t]*pragma[ \t]+shader_stage[ \t]*\([ \t]*(\w+)/.exec(code)?.[1];
  return (
    stageInName(name) ??
    stages.find((stage) => stageNames[stage] === stated) ??
    telltales.find(([pattern]) => pattern.test(code))?.[1]
  );
}
