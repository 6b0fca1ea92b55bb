import { type Command, InvalidArgumentError } from "commander";
import { type Invocation, type Module, type RunRequest, type RunResult, SpirvError } from "spirv-inspector";
import { displayName, exitStatus, Failure, wrongCall } from "../failure.ts";
import { withModule } from "../files.ts";
import { placeOf } from "../location.ts";
import { print, streamNamed, write, writeOutput } from "../output.ts";
import { isObject, type Json, readJson } from "../run/json-files.ts";
import { findingLines, outputLines, traceLines } from "../run/report.ts";
import { Comparison, outputName, writtenValues } from "../run/values.ts";
import { counted, inert, jsonText, paint } from "../terminal.ts";

interface Options extends RunRequest {
  input?: string;
  template?: boolean;
  expect?: string;
  tolerance?: number;
  png?: string;
  picture?: string;
  json?: boolean;
}

function wholeNumbers(text: string): Invocation {
  if (!/^\d+([,x]\d+){0,2}$/.test(text)) throw new InvalidArgumentError("Give whole numbers, such as 4,4 or 4x4.");
  return text.split(/[,x]/).map(Number) as Invocation;
}

function amount(text: string): number {
  if (!(Number(text) >= 0) || text === "") throw new InvalidArgumentError("Give a number from 0 up.");
  return Number(text);
}

/** JSON has no numbers for these, and `--input` and `--expect` read them back. */
const withSpeltNumbers = (value: unknown): unknown =>
  JSON.parse(
    JSON.stringify(value, (_, part) => (typeof part === "number" && !Number.isFinite(part) ? String(part) : part)),
  );

async function savePicture(file: string, { outputs }: RunResult, wanted: string | undefined): Promise<void> {
  const pictures = outputs.filter(({ picture }) => picture);
  const { picture } =
    (wanted === undefined
      ? (pictures.find(({ location }) => location === 0) ?? pictures[0])
      : pictures.find((output) => outputName(output) === wanted)) ?? {};
  if (!picture) {
    const names = pictures.map(outputName).join(", ") || "none, having no fragment output or storage image";
    throw wrongCall(`There is no such picture to save. The run made: ${names}`);
  }
  const { PNG } = await import("pngjs");
  const { width, height, pixels } = picture;
  await writeOutput(file, PNG.sync.write(Object.assign(new PNG({ width, height }), { data: Buffer.from(pixels) })));
}

async function expectedValues(file: string): Promise<Json> {
  const { values } = await readJson(file);
  if (isObject(values)) return values;
  throw new Failure(displayName(file), 'This needs "values", with outputs by name, as `run --json` prints them.');
}

function summary({ finished, findings, steps }: RunResult, comparison: Comparison | undefined): string {
  const found = findings.length > 0 ? counted(findings.length, "finding") : "No findings";
  const ending = finished ? "" : " The run did not finish, so what it wrote is partial.";
  const { wrong = 0, compared = 0 } = comparison ?? {};
  const verdict =
    wrong > 0
      ? ` ${counted(wrong, "difference")} from what was expected.`
      : ` ${counted(compared, "value")} as expected.`;
  return `${found} in ${counted(steps, "step")}.${ending}${comparison ? verdict : ""}`;
}

async function runModule(file: string, module: Module, options: Options): Promise<void> {
  const { input, template, expect, tolerance = 0, png, picture, json, ...flags } = options;
  if (png !== undefined && streamNamed(png) === process.stdout && json)
    throw wrongCall("--png and --json cannot share standard output.");
  const request: RunRequest = { ...(input !== undefined && (await readJson(input))), ...flags };
  const inputs = module.runInputs(request);
  if (template) return write(jsonText(withSpeltNumbers(inputs.template)));
  const expected = expect === undefined ? undefined : await expectedValues(expect);

  const result = module.run(request);
  const { finished, steps, findings, trace } = result;
  const comparison = expected && new Comparison(result, expected, tolerance);
  if (comparison?.compared === 0 && comparison.wrong === 0)
    throw new Failure(displayName(expect as string), "This names no value to compare.");
  if (findings.length > 0 || comparison?.wrong) process.exitCode = exitStatus.failed;
  const differences = comparison?.differences;
  if (json) {
    const untyped = trace && { ...trace, steps: trace.steps.map(({ type: _, ...step }) => step) };
    write(
      jsonText(
        withSpeltNumbers({ finished, steps, findings, differences, values: writtenValues(result), trace: untyped }),
      ),
    );
  } else {
    const lines = [
      ...(trace ? traceLines(module, trace) : comparison ? [] : outputLines(result.outputs)),
      ...findings.flatMap((finding) => findingLines(file, module, inputs.model, finding)),
      ...(differences ?? []).map(
        (text) => `${inert(displayName(expect as string))}: ${paint(["bold", "red"], "wrong")}: ${inert(text)}`,
      ),
      summary(result, comparison),
    ];
    if (png !== undefined && streamNamed(png) === process.stdout) write(`${lines.join("\n")}\n`, process.stderr);
    else print(lines);
  }
  // A picture of a run that was cut short must not replace a whole one.
  if (png !== undefined && finished) await savePicture(png, result, picture);
}

async function run(file: string, module: Module, options: Options): Promise<void> {
  try {
    await runModule(file, module, options);
  } catch (error) {
    if (!(error instanceof SpirvError && error.diagnostics)) throw error;
    for (const { instruction, message } of error.diagnostics)
      new Failure(placeOf(file, module, instruction), message).report();
    throw new Failure(displayName(file), "A module with errors cannot run.");
  }
}

export function addRun(program: Command): void {
  program
    .command("run")
    .description("run an entry point on the CPU, and exit 1 on a finding or a wrong value")
    .argument("<file>")
    .option("--input <json>", "the inputs; whatever it leaves out has a default")
    .option("--template", "print every input with its default, for --input, and run nothing")
    .option("--expect <json>", "the values that it must write, in the form that --json prints")
    .option("--tolerance <number>", "how far a float may be from what is expected", amount)
    .option("--png <file>", "save what a fragment shader draws, or a storage image")
    .option("--picture <name>", "which output --png saves, if there are several")
    .option("--entry-point <name>", "a name or an index, if there are several", (text) =>
      /^\d+$/.test(text) ? Number(text) : text,
    )
    .option("--workgroups <x,y,z>", "how many workgroups to dispatch", wholeNumbers)
    .option("--size <width,height>", "of a fragment shader's picture", wholeNumbers)
    .option("--max-steps <count>", "replace the default limits on a run's length", amount)
    .option("--find-non-finite", "also report the first NaN or infinity")
    .option("--trace <x,y,z>", "print every step of one invocation, vertex or pixel", wholeNumbers)
    .option("--json", "print JSON")
    .action((file: string, options: Options) => withModule(file, (module) => run(file, module, options)));
}
