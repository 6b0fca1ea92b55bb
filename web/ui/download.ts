export function download(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  // Safari reads the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A file's name without the ending that says what form it has: `blur.frag.spv` gives `blur.frag`. */
export const stem = (name: string) => name.replace(/\.(spv|spvasm|txt|h|json)(\.gz)?$/i, "");
