// node main.ts HEADERS OUTPUT: turns SPIRV-Headers' grammar into C++.
import { mkdirSync, writeFileSync } from "node:fs";
import { corrected } from "./corrections.ts";
import { enumsHeader } from "./enums.ts";
import { readGrammar } from "./source.ts";
import { tablesSource } from "./tables.ts";

const [headers = "", output = ""] = process.argv.slice(2);
const grammar = readGrammar(headers);
mkdirSync(output, { recursive: true });
writeFileSync(`${output}/enums.h`, enumsHeader(grammar));
writeFileSync(`${output}/tables.inc`, tablesSource(corrected(grammar)));
