const byteOrderMarks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** A text file is UTF-8, unless its byte-order mark says otherwise. */
export const decoderFor = (bytes: Uint8Array) =>
  new TextDecoder(byteOrderMarks[bytes.subarray(0, 2).join()] ?? "utf-8");

/** A text file's content, without a byte-order mark and with one kind of line break. */
export const plainText = (input: Uint8Array | string) =>
  (typeof input === "string" ? input.replace(/^\ufeff/, "") : decoderFor(input).decode(input)).replace(/\r\n?/g, "\n");
