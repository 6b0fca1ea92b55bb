// Chromium's WebGPU on its software adapter, which the emitter's output is compiled and run with.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import { mergeBindGroupLayouts } from "spirv-inspector";
import { compileAll, computeAll, makePipelines, render } from "./webgpu-page.js";

/**
 * Gives `{ features, compile, compute, pipelines, render, close }`. The device has the default limits and no optional
 * feature, unless it is to have all that the adapter offers.
 */
export async function openWebGpu({ allFeatures = false } = {}) {
  // WebGPU exists only on a secure page, and one from the loopback address counts.
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end("<!doctype html>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({
    executablePath: process.env.SPIRV_CHROMIUM,
    args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
  });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const features = await page.evaluate(async (all) => {
    const adapter = await navigator.gpu.requestAdapter();
    globalThis.device = await adapter.requestDevice({ requiredFeatures: all ? [...adapter.features] : [] });
    return [...device.features];
  }, allFeatures);
  return {
    features,
    /** For each text, the compiler's error, or "". */
    compile: (texts) => page.evaluate(compileAll, texts),
    /**
     * Runs one workgroup of each `{ wgsl, buffers }`, where `wgsl` is from `toWgsl` and `buffers[n].words` is
     * binding n of group 0, or element n of an array. Gives the words of each job's buffers, or an error's text.
     */
    compute: (jobs) =>
      page.evaluate(
        computeAll,
        jobs.map(({ wgsl: { code, resources, bindGroupLayouts }, buffers, constants }) => ({
          code,
          resources,
          layout: bindGroupLayouts[0] ?? { entries: [] },
          constants,
          buffers: buffers.map(({ words }) => [...words]),
        })),
      ),
    /**
     * For each list of translations, which are a compute stage or a vertex and a fragment stage: the error in making a
     * pipeline with their merged bind group layouts, or "".
     */
    pipelines: (lists) =>
      page.evaluate(
        makePipelines,
        lists.map((stages) => ({
          codes: stages.map(({ code }) => code),
          layouts: mergeBindGroupLayouts(stages.map(({ bindGroupLayouts }) => bindGroupLayouts)),
        })),
      ),
    render: (scene) => page.evaluate(render, scene),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
