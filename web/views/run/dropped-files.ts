// Turns a file into the value of a buffer or a texture. The value is saved with the module, so it is kept small.
import type { RunImageType, RunValue } from "spirv-inspector";

const largestFile = 8 * 2 ** 20;
const longestSide = 512;

async function bytesValue(blob: Blob): Promise<RunValue> {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
  return { $bytes: String(reader.result).split(",").at(-1) };
}

export async function bufferFrom(file: File): Promise<RunValue> {
  if (file.size > largestFile) throw new Error("A file may have 8 MiB at most here. The `run` command takes more.");
  return bytesValue(file);
}

/** A larger picture is scaled down. Each face of a cube gets the same one. */
export async function imageFrom(file: File, { dim }: RunImageType): Promise<Record<string, RunValue>> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("This browser cannot read it as a picture.");
  });
  const faces = dim === "Cube" ? 6 : 1;
  const scale = Math.min(1, longestSide / (faces > 1 ? 2 : 1) / Math.max(bitmap.width, bitmap.height));
  const width = Math.ceil(bitmap.width * scale);
  const height = faces > 1 ? width : dim === "1D" || dim === "Buffer" ? 1 : Math.ceil(bitmap.height * scale);
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  return { width, height, depth: 1, layers: 1, texels: await bytesValue(new Blob(new Array(faces).fill(data))) };
}
