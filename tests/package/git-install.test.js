import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { useScratchFolder } from "../support/scratch.js";
import { createProject, importingProgram, mainJobResult, root, runIn, writeFiles } from "./project.js";

const scratch = useScratchFolder();

test("installing from a git repository builds the package", () => {
  const [repository, project] = ["repository", "project"].map((name) => join(scratch(), name));
  const sources = readdirSync(root).filter((name) => ![".git", "build", "dist", "node_modules"].includes(name));
  for (const name of sources) cpSync(join(root, name), join(repository, name), { recursive: true });
  const git = (...args) =>
    runIn(repository, "git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args]);
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "Snapshot");

  createProject(project, `git+file://${repository}`);
  writeFiles(project, { "main.mjs": importingProgram });
  expect(runIn(project, process.execPath, ["main.mjs"])).toBe(mainJobResult);
  expect(readdirSync(join(project, "node_modules/spirv-inspector/dist/page"))).toContain("index.html");
});
