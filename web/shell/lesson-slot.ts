import type { ComponentType } from "preact";

/** Loads the panel that takes the outline's place while a lesson is open. */
export const [loadLessons] = Object.values(import.meta.glob<{ default: ComponentType }>("../learn/panel.tsx"));

export const hasLessons = loadLessons !== undefined;
