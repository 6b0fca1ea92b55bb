import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { isOnPath, run, runPackage } from "./shell.ts";

function installedChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The headless shell draws no browser window around each page, which halves the time that a test takes.
  const onPath = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.SPIRV_CHROMIUM || [...onPath, chromium.executablePath()].find(existsSync);
}

/** The path of a Chromium for tests, installed first if there is none. */
export function ensureChromium(): string {
  const found = installedChromium();
  if (found) return found;
  if (process.getuid?.() === 0 && isOnPath("apt-get")) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "chromium-headless-shell", "fonts-dejavu-core"], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  } else {
    runPackage("playwright-core", ["install", "chromium"]);
  }
  return installedChromium() ?? chromium.executablePath();
}
