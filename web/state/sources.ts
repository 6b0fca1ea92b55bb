import type { Source } from "../core/protocol.ts";

const largestFile = 64 * 2 ** 20;

/** The core has the same limit, but would see the file only after all of it was read into memory. */
export async function readSource(blob: Blob): Promise<Source> {
  if (blob.size > largestFile) throw new Error("The file is larger than the limit of 64 MiB.");
  return new Uint8Array(await blob.arrayBuffer());
}

export async function fetchSource(url: string): Promise<Source> {
  const response = await fetch(url, { cache: "no-cache" });
  // So the command answers for a source that no longer compiles.
  if (response.status === 422) throw new Error(await response.text());
  if (!response.ok) throw new Error(`The server answered ${response.status} ${response.statusText}.`);
  return readSource(await response.blob());
}
