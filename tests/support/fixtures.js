import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const fixturePath = (name) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
export const fixtureText = (name) => readFileSync(fixturePath(name), "utf8");
export const fixtureBytes = (name) => readFileSync(fixturePath(name));

/** The assembly files of a folder of fixtures/cases, as `{ name, text }`; the name has no extension. */
export function cases(folder) {
  return readdirSync(fixturePath(`cases/${folder}`))
    .filter((file) => file.endsWith(".spvasm"))
    .map((file) => ({ name: file.replace(".spvasm", ""), text: fixtureText(`cases/${folder}/${file}`) }));
}
