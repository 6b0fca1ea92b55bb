// Writes requirements.inc: each distinct set of capabilities, extensions and versions that something in the grammar needs.
import { array, pool, quote } from "./arrays.ts";
import type { Grammar, Requirements } from "./source.ts";

function versionWord(version: string): string {
  const [major, minor] = version.split(".");
  return minor ? `${major} << 16 | ${minor} << 8` : "no_version";
}

/** `rowOf` gives the number of an entry's row. `source` holds the rows that were asked for until then. */
export function requirementTable({ instructions, kinds, sets }: Grammar) {
  const entries: Requirements[] = [
    ...instructions,
    ...kinds.flatMap((kind) => kind.enumerants ?? []),
    ...sets.flatMap((set) => set.instructions),
  ];
  const names = [...new Set(entries.flatMap((entry) => entry.extensions ?? []))].sort();
  const capabilityLists = pool("Capability", "capability_lists");
  const extensionLists = pool("ExtensionIndex", "extension_lists");
  const rows = new Map<string, number>();

  function rowOf({ capabilities = [], extensions = [], version = "1.0", lastVersion = "None" }: Requirements): number {
    const fields = [
      capabilityLists.slice(capabilities.map((name) => `Capability::${name}`)),
      extensionLists.slice(extensions.map((name) => String(names.indexOf(name)))),
      versionWord(version),
      versionWord(lastVersion),
    ];
    const row = `{${fields.join(", ")}}`;
    const number = rows.get(row) ?? rows.size;
    rows.set(row, number);
    return number;
  }
  rowOf({});

  const source = () =>
    [
      array("std::string_view", "extension_names", names.map(quote)),
      capabilityLists.declaration(),
      extensionLists.declaration(),
      array("Requirements", "requirement_rows", [...rows.keys()]),
    ].join("");
  return { rowOf, source };
}
