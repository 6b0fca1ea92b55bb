// The WGSL emitter beside naga, both as WebAssembly in this process.
import { readFileSync } from "node:fs";
import { translate } from "naga-wasm";
import { load } from "spirv-inspector";
import { generateModules } from "../generator/compile.js";
import { corpus } from "../support/corpus.js";
import { against, medians, ms, printTable, times } from "./measure.js";

const naga = (source) => translate({ from: "spirv", to: "wgsl", source });

async function ours(bytes) {
  const module = await load(bytes);
  const wgsl = module.toWgsl();
  module.dispose();
  return wgsl;
}

async function bothConvert(bytes) {
  try {
    naga(bytes);
  } catch {
    return false;
  }
  return (await ours(bytes)).unsupported.length === 0;
}

function sampleSets(givenFiles) {
  const sets = givenFiles.length > 0 ? [["The files given", givenFiles.map((file) => readFileSync(file))]] : [];
  if (process.env.SPIRV_CORPUS) {
    const samples = corpus().filter(({ nagaWgsl }) => nagaWgsl);
    return [...sets, ["The corpus's Vulkan samples", samples.map(({ bytes }) => bytes())]];
  }
  const generated = Array.from({ length: 20 }, (_, seed) => generateModules(seed)).flat();
  return [...sets, ["Generated compute programs", generated.map(({ code }) => code)]];
}

export async function compareWithNaga({ givenFiles }) {
  const rows = [["Samples", "Both convert", "Ours", "naga-wasm", "Faster by"]];
  for (const [name, candidates] of sampleSets(givenFiles)) {
    const samples = [];
    for (const bytes of candidates) if (await bothConvert(bytes)) samples.push(bytes);
    const count = `${samples.length} of ${candidates.length}`;
    if (samples.length === 0) {
      rows.push([name, count, "", "", ""]);
      continue;
    }
    const all = (convert) => async () => {
      for (const bytes of samples) await convert(bytes);
    };
    const [our, their] = await medians([all(ours), all(naga)], { warmUps: 10 });
    rows.push([name, count, ms(our), ms(their), against(times(their / our), their / our >= 1.5, "1.5x")]);
  }
  printTable("WGSL for a whole set, from input bytes to the JavaScript result, warm. Medians of 11.", rows);
}
