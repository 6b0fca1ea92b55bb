// Reads the files in rules/, which hold a small module for each rule of validation, and a valid twin of it.
//
//   == wrong-operand-type at OpLoad: is a 32-bit integer (%u32), where OpLoad needs a pointer
//   @ vulkan1.3 Fragment
//   %x = OpLoad %u32 {%u32_1 ~ %var_Private_u32}
//
// The first line gives the code, the opcode or result that is blamed (`module` for none), and part of the message. That
// must be the only diagnostic; `; also CODE` after the place admits others. `== warning CODE at ...` expects a warning,
// and `== valid: why` nothing. `{broken ~ valid}` makes the two twins; either side may be empty, and it may stand in
// the `@` line too. A `;` separates instructions as a new line does, and a line that starts with `#` is a comment.
//
// The `@` line holds any of: a target environment; an option (`relaxBlockLayout`, `maxStructDepth=2`); a version (`1.4`,
// by default 1.3); an execution model (by default GLCompute); the VUID that is expected; and `spirv-val-accepts` or
// `spirv-val-rejects`, where spirv-val differs from us on the broken module or on the valid one.
//
// Lines before a file's first case, and those under `== shared`, are part of every case up to the next `== shared`.
// skeleton.js turns the instructions into a whole module.
import { readdirSync, readFileSync } from "node:fs";
import { targetEnvironments, validationOptions } from "spirv-inspector";
import { wholeModule } from "./skeleton.js";

const folder = new URL("rules/", import.meta.url);
export const caseFiles = readdirSync(folder).filter((file) => file.endsWith(".cases"));

function readSettings(words) {
  const settings = { options: {} };
  for (const word of words) {
    const [name, value] = word.split("=");
    const option = validationOptions.find((known) => known.name === name);
    if (option) settings.options[name] = option.kind === "limit" ? Number(value) : (value ?? true);
    else if (targetEnvironments.includes(word)) settings.options.targetEnv = word;
    else if (/^1\.\d$/.test(word)) settings.version = word;
    else if (word.startsWith("VUID-")) settings.vuid = word;
    else if (word.startsWith("spirv-val-")) settings[word] = true;
    else settings.model = word;
  }
  return settings;
}

export function twin(text, side) {
  const lines = text.replace(/\{([^{}~]*)~([^{}]*)\}/g, `$${side}`).split("\n");
  const settings = readSettings(lines.flatMap((line) => (line.startsWith("@") ? (line.match(/[^@\s]+/g) ?? []) : [])));
  const instructions = lines
    .filter((line) => !/^[@#]/.test(line))
    .flatMap((line) => line.split(";").map((instruction) => instruction.trim()))
    .filter(Boolean);
  return { ...settings, text: wholeModule(instructions, settings) };
}

/** Gives two modules for each case, or one for `valid`: `{ name, text, options, expected, isRejectedByReference }`. */
export function readCases(file) {
  const [opening, ...sections] = readFileSync(new URL(file, folder), "utf8").split(/^== /m);
  let shared = opening;
  let line = opening.split("\n").length;
  return sections.flatMap((section) => {
    const [heading, ...lines] = section.split("\n");
    const name = `${file}:${line} ${heading}`;
    line += lines.length;
    if (heading === "shared") {
      shared = lines.join("\n");
      return [];
    }
    const text = `${shared}\n${lines.join("\n")}`;
    const valid = twin(text, 2);
    const passing = { ...valid, name: `${name} (valid)`, isRejectedByReference: "spirv-val-rejects" in valid };
    if (heading.startsWith("valid")) return [passing];
    const [, warning, code, at, also = "", message] = /^(warning )?(\S+) at (\S+?)(?:; also ([^:]+))?: (.*)/.exec(
      heading,
    );
    const broken = twin(text, 1);
    const severity = warning ? "warning" : "error";
    const expected = { severity, code, at, message, vuid: broken.vuid, also: also.split(" ") };
    return [{ ...broken, name, expected, isRejectedByReference: !("spirv-val-accepts" in broken) }, passing];
  });
}
