// The stops of one module that Back and Forward go through.
import { signal } from "@preact/signals";
import { type Fields, listOf, shape, whole } from "./fields.ts";
import { type Stop, stopFields } from "./screen.ts";

const mostStops = 100;

export interface Trail {
  /** The one at `at` is out of date until it is left. A key stays with its stop when earlier ones are dropped. */
  stops: { key: number; stop: Stop }[];
  at: number;
}

export const newTrail: Trail = { stops: [{ key: 0, stop: {} }], at: 0 };

const stopField = shape(
  Object.fromEntries(
    Object.entries(stopFields).map(([name, { accepts }]) => [
      name,
      { initial: undefined, accepts: (value: unknown) => value === undefined || accepts(value) },
    ]),
  ) as Fields<Stop>,
);

export const trailField = {
  ...shape<Trail>({ stops: listOf(shape({ key: whole(), stop: stopField })), at: whole() }),
  initial: newTrail,
};

export interface Move {
  /** For small moves, as of an arrow key. A run of them makes one stop. */
  replace?: boolean;
  /** The instruction whose link was followed, which is where Back then leads. */
  from?: number;
  /** The user's action that asked for the move, if that was some time ago. */
  action?: number;
}

/** The trail after a jump that leaves these stops behind it. */
export function extended({ stops, at }: Trail, left: Stop[]): Trail {
  const lastKey = stops.at(-1)?.key ?? 0;
  const added = [...left, {}].map((stop, index) => ({ key: index ? lastKey + index : (stops[at]?.key ?? 0), stop }));
  const kept = [...stops.slice(0, at), ...added].slice(-mostStops);
  return { stops: kept, at: kept.length - 1 };
}

export const mapStops = ({ stops, at }: Trail, change: (stop: Stop) => Stop): Trail => ({
  stops: stops.map(({ key, stop }) => ({ key, stop: change(stop) })),
  at,
});

export function createHistory(here: () => Stop) {
  const trail = signal(newTrail);
  let action = 0;
  let last: Move = {};

  return {
    trail,
    action: () => action,
    /** Called for each key and click. One of them makes one stop, even if it selects and changes the view too. */
    beginAction() {
      action++;
    },

    /** Called just before the screen changes. */
    leave({ action: cause = action, replace, from }: Move = {}) {
      const continues = cause === last.action || (replace && last.replace);
      last = { action: cause, replace };
      if (continues) return;
      const stop = here();
      const origin = { ...stop, select: undefined, instruction: from, followed: undefined, problem: undefined };
      trail.value = extended(trail.peek(), from === undefined || from === stop.instruction ? [stop] : [stop, origin]);
    },

    /** Takes another module's trail, or this one's at another stop. */
    resume(next: Trail) {
      trail.value = next;
      last = { action };
    },
  };
}

export type History = ReturnType<typeof createHistory>;
