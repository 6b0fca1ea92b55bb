// A link's fragment is `v1=` and then, deflated and in base64url: a line of JSON, and the module's bytes or text.
import { type Scene, sceneFrom } from "./scene.ts";

const version = 1;

/** Browsers take more, but chat and mail programs do not. */
export const longestLink = 64_000;
/** Even the most repetitive module cannot fit above this, and a link may not unpack to more. */
const largestContent = 16 * 2 ** 20;

export const isLink = (fragment: string) => /^#v\d+=/.test(fragment);

async function pipe(parts: BlobPart[], through: CompressionStream | DecompressionStream) {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > largestContent) throw new RangeError("The link holds too much.");
      output.enqueue(chunk);
    },
  });
  return new Uint8Array(
    await new Response(new Blob(parts).stream().pipeThrough(through).pipeThrough(limit)).arrayBuffer(),
  );
}

const toBase64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const fromBase64 = (text: string) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

/** The JSON holds the module that this one is compared with. */
const packCounterpart = ({ name, source }: NonNullable<Scene["counterpart"]>) =>
  typeof source === "string" ? { name, text: source } : { name, base64: toBase64(source) };

function unpackCounterpart({ name, text, base64 }: Record<string, unknown>): Scene["counterpart"] {
  return { name: String(name), source: typeof text === "string" ? text : fromBase64(String(base64)) };
}

/** Resolves to nothing if the module is too large for a link. */
export async function writeLink({ source, draft, counterpart, ...rest }: Scene): Promise<string | undefined> {
  if (source.length + (counterpart?.source.length ?? 0) > largestContent / 4) return undefined;
  const head = JSON.stringify({
    ...rest,
    text: typeof source === "string",
    draft: draft === source ? undefined : draft,
    counterpart: counterpart && packCounterpart(counterpart),
  });
  if (head.length + source.length > largestContent / 4) return undefined;
  const packed = await pipe([head, "\n", source], new CompressionStream("deflate"));
  if (packed.length * (4 / 3) > longestLink) return undefined;
  const base64 = toBase64(packed);
  return `#v${version}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function readLink(fragment: string): Promise<Scene> {
  const [, written, payload = ""] = /^#v(\d+)=([\w-]*)/.exec(fragment) ?? [];
  if (Number(written) !== version) {
    throw new Error(
      `The link has format ${written}, and this page reads format ${version}. It needs a newer inspector.`,
    );
  }
  try {
    const packed = fromBase64(payload.replaceAll("-", "+").replaceAll("_", "/"));
    const content = await pipe([packed], new DecompressionStream("deflate"));
    const newline = content.indexOf("\n".charCodeAt(0));
    const head = JSON.parse(new TextDecoder().decode(content.subarray(0, newline)));
    const body = content.slice(newline + 1);
    const counterpart = head.counterpart && unpackCounterpart(head.counterpart);
    return { ...sceneFrom(head, head.text ? new TextDecoder().decode(body) : body), counterpart };
  } catch {
    throw new Error("The link is damaged, or was cut short on its way here. Ask for it again.");
  }
}
