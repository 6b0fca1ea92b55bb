import type { Command } from "commander";
import { optimizeSequence, passes, type TransformStep } from "spirv-inspector";
import { wrongCall } from "../failure.ts";
import { withModule } from "../files.ts";
import { streamNamed, write, writeOutput } from "../output.ts";
import { inert, paint } from "../terminal.ts";

function explanation(steps: TransformStep[], labelsOf: (step: number) => string[], stream: NodeJS.WriteStream): string {
  const lines = steps.flatMap(({ pass, decisions }, step) => {
    const labels = labelsOf(step);
    const rows = decisions.map(({ id, reason }, index) => `  ${id ? `%${labels[index]}: ` : ""}${inert(reason)}`);
    return [paint("bold", pass, stream), ...(rows.length > 0 ? rows : ["  nothing to do"])];
  });
  return `${lines.join("\n")}\n`;
}

export async function addOpt(program: Command): Promise<void> {
  const pipeline: string[] = [];
  const sequence = await optimizeSequence();
  const command = program
    .command("opt")
    .description("run transforms in the order given")
    .argument("<file>")
    .requiredOption("-o, --output <file>", "where to write the binary module")
    .option("--explain", "print each decision")
    .option("-O, --optimize", `Run ${sequence.join(", ")}.`)
    .on("option:optimize", () => pipeline.push(...sequence));
  for (const { name, summary } of await passes()) {
    command.option(`--${name}`, summary).on(`option:${name}`, () => pipeline.push(name));
  }
  command.action((file: string, options: { output: string; explain?: boolean }) => {
    if (pipeline.length === 0) throw wrongCall("Name at least one pass; 'spirv-inspector opt --help' lists them.");
    return withModule(file, async (input) => {
      // One pass at a time, because a decision's id belongs to that pass's input.
      const steps: TransformStep[] = [];
      const labels: string[][] = [];
      let module = input;
      for (const pass of pipeline) {
        const result = module.transform([pass]);
        steps.push(...result.steps);
        if (options.explain)
          labels.push(module.labels(result.steps.flatMap((step) => step.decisions.map(({ id }) => id))));
        module.dispose();
        module = result.module;
      }
      await writeOutput(options.output, module.toBinary());
      const stream = streamNamed(options.output) === process.stdout ? process.stderr : process.stdout;
      if (options.explain)
        write(
          explanation(steps, (step) => labels[step] ?? [], stream),
          stream,
        );
    });
  });
}
