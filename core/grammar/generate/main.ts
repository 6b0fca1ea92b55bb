// node main.ts HEADERS OUTPUT: turns SPIRV-Headers' grammar into C++.
import { mkdirSync, writeFileSync } from "node:fs";
import { withAdditions } from "./additions.ts";
import { corrected } from "./corrections.ts";
import { enumsHeader } from "./enums.ts";
import { namedOperandsSource } from "./named-operands.ts";
import { requirementTable } from "./requirements.ts";
import { readGrammar } from "./source.ts";
import { tablesSource } from "./tables.ts";

const [headers = "", output = ""] = process.argv.slice(2);
const grammar = withAdditions(readGrammar(headers));
mkdirSync(output, { recursive: true });
writeFileSync(`${output}/enums.h`, enumsHeader(grammar));

const current = corrected(grammar);
const requirements = requirementTable(current);
writeFileSync(`${output}/tables.inc`, tablesSource(current, requirements.rowOf));
writeFileSync(`${output}/requirements.inc`, requirements.source());
writeFileSync(`${output}/named_operands.inc`, namedOperandsSource(current));
