// Times processes from a small process of its own: starting one from a large heap costs time that is not the peer's.
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const self = fileURLToPath(import.meta.url);

if (process.argv[1] === self) {
  process.on("message", ([program, args]) => process.send(spawnSync(program, args, { stdio: "ignore" }).status === 0));
}

export function startSpawner() {
  const child = fork(self, { execArgv: [] });
  return {
    /** Whether the program succeeded. */
    async run(program, args) {
      child.send([program, args]);
      return (await once(child, "message"))[0];
    },
    stop: () => child.disconnect(),
  };
}
