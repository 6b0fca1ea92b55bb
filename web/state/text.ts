import { withoutComments } from "../../bindings/shader-stage.ts";
import type { RemoteModule } from "../core/remote-module.ts";

/** The text that a module was written as, comments and all, if it was written as assembly. */
export async function writtenText(module: RemoteModule): Promise<string | undefined> {
  const isAssembly = module.instructionCount > 0 && (await module.ask("textLine", 0)) !== undefined;
  if (!isAssembly) return undefined;
  const { source } = module;
  const text = typeof source === "string" ? source : new TextDecoder().decode(source);
  return text.includes("\0") ? undefined : text;
}

/** The line of the module's GLSL or assembly that an instruction came from. */
export async function lineOf(module: RemoteModule, instruction: number): Promise<number | undefined> {
  if (!module.glsl) return module.ask("textLine", instruction);
  const { source, id = 0, label, opcode, block } = await module.ask("instruction", instruction);
  if (source || !/^Op(Variable|TypeStruct|Function)$/.test(opcode)) return source?.line;
  if (block !== undefined) {
    // A local variable has no line, so its first use stands in.
    const use = (await module.ask("uses", id)).find((candidate) => candidate.function !== undefined);
    return use && (await module.ask("instruction", use.instruction)).source?.line;
  }
  // The compiler gives a global no line, but GLSL must declare a name before it uses it.
  const lines = withoutComments(module.glsl.text).split("\n");
  return lines.findIndex((line) => line.match(/[A-Za-z_]\w*/g)?.includes(label ?? "")) + 1 || undefined;
}

/** The first instruction that a line of the module's GLSL made, or the one on a line of its assembly. */
export async function instructionAtLine(module: RemoteModule, line: number): Promise<number | undefined> {
  if (!module.glsl) return module.ask("instructionAtLine", line);
  return (await module.ask("sources"))[0]?.lines.find((run) => run.line === line)?.instruction;
}
