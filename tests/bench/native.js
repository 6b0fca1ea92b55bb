// The library beside the native SPIRV-Tools programs.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { load } from "spirv-inspector";
import { referenceTool } from "../support/reference.js";
import { against, medians, ms, printTable, times } from "./measure.js";

const command = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

async function withModule(input, work) {
  const module = await load(input);
  const result = work(module);
  module.dispose();
  return result;
}

function privateToLocal(module) {
  const result = module.transform(["private-to-local"]).module;
  result.toBinary();
  result.dispose();
}

const works = [
  { name: "Validate", target: 12, ours: (module) => module.diagnostics(), peer: ["spirv-val"], cold: ["check"] },
  { name: "Disassemble", target: 5, ours: (module) => module.disassemble(), peer: ["spirv-dis"], cold: ["dis"] },
  {
    name: "Assemble",
    target: 4,
    isText: true,
    ours: (module) => module.toBinary(),
    peer: ["spirv-as"],
    cold: ["as", "-o", "/dev/null"],
  },
  {
    name: "private-to-local",
    target: 5,
    ours: privateToLocal,
    peer: ["spirv-opt", "--skip-validation", "--private-to-local"],
    cold: ["opt", "--private-to-local", "-o", "/dev/null"],
  },
  {
    name: "Control flow",
    target: 5,
    ours: (module) => module.functions().map(({ id }) => module.controlFlow(id)),
    peer: ["spirv-cfg"],
    cold: ["blocks", "--dot"],
  },
];

export async function compareWithNative({ files, scratch, spawner }) {
  const rows = [["Module", "Work", "Ours, warm", "Native process", "Faster by", "Our cold command"]];
  for (const file of files) {
    const [binary, text] = ["module.spv", "module.spvasm"].map((name) => join(scratch, name));
    await withModule(readFileSync(file), (module) => {
      writeFileSync(binary, module.toBinary());
      writeFileSync(text, module.disassemble());
    });
    for (const {
      name,
      target,
      isText,
      ours,
      peer: [tool, ...options],
      cold,
    } of works) {
      const path = isText ? text : binary;
      const input = readFileSync(path);
      const output = tool === "spirv-val" ? [] : ["-o", "/dev/null"];
      const runPeer = () => spawner.run(referenceTool(tool), [...options, path, ...output]);
      if (!(await runPeer())) {
        rows.push([basename(file), name, "", `${tool} fails`, "", ""]);
        continue;
      }
      const [our, their] = await medians([() => withModule(input, ours), runPeer]);
      const [coldTime] = await medians([() => spawner.run(process.execPath, [command, ...cold, path])], {
        warmUps: 0,
        runs: 3,
      });
      const ratio = against(times(their / our), their / our >= target, times(target));
      rows.push([basename(file), name, ms(our), ms(their), ratio, ms(coldTime)]);
    }
  }
  printTable(
    "Ours is the WebAssembly build in Node, warm, from input bytes to the JavaScript result.\n" +
      "The native side is the whole SPIRV-Tools process, writing to /dev/null. Medians of 11.",
    rows,
  );
}
