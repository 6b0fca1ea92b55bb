import { basename } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { load } from "spirv-inspector";
import { aboutFile, displayName } from "../failure.ts";
import { readInput } from "../files.ts";
import type { ServedFile } from "../server.ts";
import { inert } from "../terminal.ts";

/** The page keeps unsaved edits by origin, so the port stays the same from run to run where it can. */
const usualPort = 7230;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

function servedFile(path: string): Promise<ServedFile> {
  return aboutFile(path, async () => {
    const bytes = await readInput(path);
    (await load(bytes)).dispose();
    if (path === "-") return { name: "stdin", read: async () => bytes };
    return { name: basename(path), path, read: () => readInput(path) };
  });
}

async function openPage(path: string | undefined, options: { port?: number; open: boolean }): Promise<void> {
  const file = path === undefined ? undefined : await servedFile(path);
  const { serve } = await import("../server.ts");
  const url =
    options.port === undefined
      ? await serve(file, usualPort).catch(() => serve(file, 0))
      : await aboutFile(`port ${options.port}`, () => serve(file, options.port ?? 0));
  console.log(`Serving ${path === undefined ? "the page" : inert(displayName(path))} at ${url} (Ctrl+C stops)`);
  if (options.open && process.stdout.isTTY) await (await import("open")).default(url);
}

export function addOpen(program: Command): void {
  program
    .argument("[file]", "serve the page with this file open, and reload it when the file changes")
    .option("-p, --port <number>", `the port on 127.0.0.1 (default: ${usualPort}, or any that is free)`, parsePort)
    .option("--no-open", "do not start a browser")
    .action(openPage);
}
