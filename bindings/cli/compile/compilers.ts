// The compilers that the command knows, and how each is asked for SPIR-V with its source lines.
import type { Language, ShaderSource } from "../../shader-source.ts";
import type { Stage } from "../../shader-stage.ts";

export interface Job extends ShaderSource {
  path: string;
  output: string;
  /** What the user gave after `--`. */
  flags: string[];
}

/** Flags that are added unless one of the user's own matches the pattern, since a compiler may refuse a second choice. */
type Default = [unless: RegExp, ...flags: string[]];

interface Compiler {
  program: string;
  defaults(job: Job): Default[];
  files(job: Job): string[];
}

const asHlsl: Default[] = [
  [/^-D$/, "-D"],
  [/^(-e|--entry-point)$/, "-e", "main"],
];

const glslang = (program: string): Compiler => ({
  program,
  defaults: ({ language, stage = "frag" }) => [
    [/^-[VG]\d*$/, "-V"],
    [/^-g/, "-g"],
    [/^-S$/, "-S", stage],
    ...(language === "HLSL" ? asHlsl : []),
  ],
  files: ({ path, output }) => ["-o", output, path],
});

const glslc: Compiler = {
  program: "glslc",
  defaults: ({ language, stage = "frag" }) => [
    [/^-g$/, "-g"],
    [/^-fshader-stage/, `-fshader-stage=${stage}`],
    [/^-x/, "-x", language.toLowerCase()],
  ],
  files: ({ path, output }) => ["-o", output, path],
};

/** Any other stage is compiled as a library, whose functions name their stages. */
const profiles: Partial<Record<Stage, string>> = {
  vert: "vs_6_0",
  frag: "ps_6_0",
  comp: "cs_6_0",
  tesc: "hs_6_0",
  tese: "ds_6_0",
  geom: "gs_6_0",
  task: "as_6_5",
  mesh: "ms_6_5",
};

const statesStages = (text: string) => /\[\s*shader\s*\(/.test(text);

const dxc: Compiler = {
  program: "dxc",
  defaults: ({ stage, text }) => [
    [/^-spirv$/, "-spirv"],
    [/^(-Zi$|-fspv-debug)/, "-Zi"],
    [/^[-/]T/, "-T", (stage && !statesStages(text) && profiles[stage]) || "lib_6_3"],
  ],
  files: ({ path, output }) => ["-Fo", output, path],
};

const slangc: Compiler = {
  program: "slangc",
  defaults: () => [
    [/^-target$/, "-target", "spirv"],
    [/^-g/, "-g"],
  ],
  files: ({ path, output }) => [path, "-o", output],
};

const forGlsl = [glslang("glslang"), glslang("glslangValidator"), glslc];

/** The first that is installed is used. */
export const compilers: Record<Language, Compiler[]> = { GLSL: forGlsl, HLSL: [dxc, ...forGlsl], Slang: [slangc] };

export const whereToGet: Record<Language, string> = {
  GLSL: "Install glslang or glslc, which the Vulkan SDK, conda-forge, Homebrew and apt (glslang-tools) have. Or drop the file on the page, which compiles GLSL itself",
  HLSL: "Install dxc, which comes with the Vulkan SDK",
  Slang: "Install slangc, which comes with the Vulkan SDK",
};

export function argumentsFor({ defaults, files }: Compiler, job: Job): string[] {
  const added = defaults(job).flatMap(([unless, ...flags]) =>
    job.flags.some((flag) => unless.test(flag)) ? [] : flags,
  );
  return [...added, ...job.flags, ...files(job)];
}
