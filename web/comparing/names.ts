import { type Labeller, SharedNames } from "../../bindings/comparison.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import type { Compared } from "./use-comparison.ts";

const byLabel = (module: RemoteModule): Labeller => ({
  labels: (ids) => module.ask("labels", ids),
  idOf: (label) => module.ask("idOf", label),
});

const byNumber: Labeller = { labels: (ids) => ids.map(String), idOf: () => undefined };

/** With `areNumbers`, both sides get the later module's numbers, as a raw listing has them. */
export const sharedNames = ({ before, after, diff }: Compared, areNumbers = false) =>
  new SharedNames(
    areNumbers ? { before: byNumber, after: byNumber } : { before: byLabel(before), after: byLabel(after) },
    diff.ids,
  );
