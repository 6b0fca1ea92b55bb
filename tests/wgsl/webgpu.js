// Chromium's WebGPU on its software adapter, which the emitter's output is compiled and run with.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import { compileAll, computeAll, render } from "./webgpu-page.js";

/** Gives `{ compile, compute, render, close }`. The device has no optional feature. */
export async function openWebGpu() {
  // WebGPU exists only on a secure page, and one from the loopback address counts.
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end("<!doctype html>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({
    executablePath: process.env.SPIRV_CHROMIUM,
    args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
  });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.evaluate(async () => {
    globalThis.device = await (await navigator.gpu.requestAdapter()).requestDevice();
  });
  return {
    /** For each text, the compiler's error, or "". */
    compile: (texts) => page.evaluate(compileAll, texts),
    /**
     * Runs one workgroup of each `{ wgsl, buffers }`, where `wgsl` is from `toWgsl` and `buffers[n].words` is
     * binding n of group 0, or element n of an array. Gives the words of each job's buffers, or an error's text.
     */
    compute: (jobs) =>
      page.evaluate(
        computeAll,
        jobs.map(({ wgsl: { code, resources }, buffers, constants }) => ({
          code,
          resources,
          constants,
          buffers: buffers.map(({ words }) => [...words]),
        })),
      ),
    render: (scene) => page.evaluate(render, scene),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
