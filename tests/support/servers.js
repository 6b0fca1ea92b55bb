import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";

/** Call once in a test file. Gives a function that starts a server, waits for the URL that it prints, and stops it later. */
export function useServers() {
  const children = [];
  afterAll(() => {
    // Each leads a process group, since npx leaves its child running when it is killed.
    for (const { pid, exitCode } of children) if (exitCode === null) process.kill(-pid);
  });
  return (program, args, options) =>
    new Promise((resolve, reject) => {
      const child = spawn(program, args, { ...options, detached: true, stdio: ["ignore", "pipe", "pipe"] });
      children.push(child);
      let output = "";
      const read = (chunk) => {
        output += chunk;
        const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(stripVTControlCharacters(output));
        if (url) resolve(url[0]);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("exit", () => reject(new Error(`${program} stopped: ${output}`)));
    });
}
