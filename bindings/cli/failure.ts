import { getSystemErrorMap } from "node:util";
import { SpirvError } from "spirv-inspector";
import { inert, paint } from "./terminal.ts";

export const exitStatus = { failed: 1, wrongCall: 2 };

/** Something that the user can put right, reported in one line without a stack. */
export class Failure extends Error {
  readonly place: string;
  readonly status: number;

  constructor(place: string, message: string, status = exitStatus.failed) {
    super(message);
    this.place = place;
    this.status = status;
  }

  /** For the page, which does not see the terminal. */
  get explanation(): string {
    return this.message;
  }

  report(): void {
    console.error(`${inert(this.place)}: ${paint(["bold", "red"], "error", process.stderr)}: ${inert(this.message)}`);
    process.exitCode = this.status;
  }
}

export const wrongCall = (message: string) => new Failure("spirv-inspector", message, exitStatus.wrongCall);

export const displayName = (file: string) => (file === "-" ? "<stdin>" : file);

/** Names the file in a refusal or a system error. Any other error is a bug, and is thrown as it is. */
export function failureOf(file: string, error: unknown): Failure {
  if (error instanceof SpirvError) {
    const place = [displayName(file), error.line, error.column].filter((part) => part !== undefined).join(":");
    return Object.assign(new Failure(place, error.message), { cause: error });
  }
  const description = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (!description) throw error;
  return new Failure(displayName(file), description);
}

export async function aboutFile<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw failureOf(file, error);
  }
}
