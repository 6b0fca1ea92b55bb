import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { aboutFile, displayName, wrongCall } from "../failure.ts";
import { print } from "../output.ts";
import { type ServedFile, servedFile } from "../served-files.ts";
import { inert } from "../terminal.ts";

/** The page keeps its workspace by origin, so the port stays the same from run to run where it can. */
const usualPort = 7230;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

/** What follows `--` is the compiler's flags if a source comes before it, and otherwise more files. */
async function filesToServe(operands: string[]): Promise<Map<string, ServedFile>> {
  const dashes = process.argv.indexOf("--");
  const after = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  const files = new Map<string, ServedFile>();
  async function add(paths: string[], flags: string[]) {
    for (const path of paths) {
      const isListed = [...files.keys()].some((listed) => resolve(listed) === resolve(path));
      if (!isListed) files.set(path, await servedFile(path, flags));
    }
  }
  await add(operands.slice(0, operands.length - after.length), after);
  if (![...files.values()].some(({ isCompiled }) => isCompiled)) await add(after, []);
  return files;
}

/** A bare word before the files, with no file of that name, was meant as a command. */
function checkNotCommand([first = "", ...rest]: string[]): void {
  if (rest.length > 0 && /^\w+$/.test(first) && !existsSync(first))
    throw wrongCall(`"${first}" is neither a command nor a file. --help lists the commands.`);
}

async function openPage(operands: string[], options: { port?: number; open: boolean }): Promise<void> {
  checkNotCommand(operands);
  const byPath = await filesToServe(operands);
  const [distinct, files] = [[...byPath.keys()], [...byPath.values()]];
  const { serve } = await import("../server.ts");
  const url =
    options.port === undefined
      ? await serve(files, usualPort).catch(() => serve(files, 0))
      : await aboutFile(`port ${options.port}`, () => serve(files, options.port ?? 0));
  const served = distinct.length > 3 ? `${distinct.length} files` : distinct.map(displayName).join(", ");
  print([`Serving ${inert(served) || "the page"} at ${url} (Ctrl+C stops)`]);
  if (options.open && process.stdout.isTTY) await (await import("open")).default(url);
}

export function addOpen(program: Command): void {
  program
    .argument(
      "[files...]",
      "serve the page with these files open, and reload each when it changes. GLSL, HLSL and Slang are compiled first, with any flags that follow --",
    )
    .option("-p, --port <number>", `the port on 127.0.0.1 (default: ${usualPort}, or any that is free)`, parsePort)
    .option("--no-open", "do not start a browser")
    .action(openPage);
}
