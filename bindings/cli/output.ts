// Everything that the command writes goes through here, so that none of it is lost without a word.
import { fstatSync, type Stats, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { Socket } from "node:net";
import { aboutFile, exitStatus, failureOf, wrongCall } from "./failure.ts";

type StandardStream = typeof process.stdout | typeof process.stderr;

const failed = new Set<StandardStream>();

/** The work goes on after a failure, so that the exit status still tells of the modules. */
function giveUpOn(stream: StandardStream, error: NodeJS.ErrnoException): void {
  if (failed.has(stream)) return;
  failed.add(stream);
  // A reader such as `head` may close the pipe early, which is no fault.
  if (error.code === "EPIPE") return;
  if (stream === process.stdout) failureOf("<stdout>", error).report();
  process.exitCode ||= exitStatus.failed;
}

export function watchStandardStreams(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", (error) => giveUpOn(stream, error));
}

export function write(content: string | Uint8Array, stream: StandardStream = process.stdout): void {
  if (failed.has(stream)) return;
  const { fd } = stream;
  try {
    // Node's stream for a file writes once, and does not notice when the disk takes only a part.
    if (stream instanceof Socket) stream.write(content);
    else writeFileSync(fd, content);
  } catch (error) {
    giveUpOn(stream, error as NodeJS.ErrnoException);
  }
}

export function print(lines: string[]): void {
  if (lines.length > 0) write(`${lines.join("\n")}\n`);
}

function statusOf(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

/** The standard stream that `-`, `/dev/stdout` or any other name of the same file stands for. */
export function streamNamed(file: string): StandardStream | undefined {
  if (file === "-") return process.stdout;
  const named = statusOf(file);
  return [process.stdout, process.stderr].find(({ fd }) => {
    const { dev, ino } = fstatSync(fd);
    return ino !== 0 && named?.ino === ino && named.dev === dev;
  });
}

/** Replaces a file whole or not at all. What the shell has opened is written as the shell asked. */
export async function writeOutput(file: string, content: string | Uint8Array): Promise<void> {
  const stream = streamNamed(file);
  if (stream?.isTTY && typeof content !== "string") {
    throw wrongCall("A binary module would garble the terminal. Redirect it, or name a file with -o.");
  }
  if (stream) return write(content, stream);
  await aboutFile(file, async () => {
    // Renaming onto a device or a pipe would replace it with a plain file.
    if (statusOf(file)?.isFile() === false) return writeFile(file, content);
    const descriptor = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(file)?.[1];
    if (descriptor) return writeFileSync(Number(descriptor), content);
    const { default: writeFileAtomic } = await import("write-file-atomic");
    // With no other listener, it would end the process at a limit on file size, before the error is reported.
    process.on("SIGXFSZ", () => {});
    // Its own write would not notice a full disk either.
    await writeFileAtomic(file, "", { tmpfileCreated: (temporary) => writeFile(temporary, content) });
  });
}
