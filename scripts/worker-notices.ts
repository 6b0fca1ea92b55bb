import { appendFileSync, existsSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** Vite's list of licences leaves out the packages that only workers bundle. These two plugins add them. */
export function workerNotices(noticesFile: string): { inWorkers: Plugin; inPage: Plugin } {
  const folders = new Set<string>();
  return {
    inWorkers: {
      name: "collect-worker-packages",
      moduleParsed({ id }) {
        const [folder] = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id) ?? [];
        if (folder) folders.add(folder);
      },
    },
    inPage: {
      name: "append-worker-notices",
      writeBundle() {
        for (const folder of [...folders].sort()) {
          const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
          const heading = `## ${name} - ${version} (${license})`;
          const text = existsSync(`${folder}/LICENSE`) ? readFileSync(`${folder}/LICENSE`, "utf8") : "";
          if (!readFileSync(noticesFile, "utf8").includes(heading))
            appendFileSync(noticesFile, `\n${heading}\n\n${text}`);
        }
      },
    },
  };
}
