import { fail, isOnPath, run } from "./shell.ts";

/** The corpus tests compare reflection with SPIRV-Cross's. conda-forge does not have it, so it comes from the system. */
export function ensureSpirvCross(): void {
  if (isOnPath("spirv-cross", "--help")) return;
  if (process.getuid?.() !== 0 || !isOnPath("apt-get")) {
    fail("The corpus tests need spirv-cross on PATH. Install it, then run this command again.");
  }
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", "spirv-cross"], { DEBIAN_FRONTEND: "noninteractive" });
}
