import { writeNotices } from "./notices.ts";
import { announce, runPackage } from "./shell.ts";

/** Builds dist/page: the page and the custom element. */
export function buildPage(): void {
  announce("Bundling the page");
  runPackage("vite", ["build", "--config", "web/vite.config.ts", "--logLevel", "warn"]);
  writeNotices();
}
