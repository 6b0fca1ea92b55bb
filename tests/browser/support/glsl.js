import { replaceByTyping } from "./actions.js";

export const glslEditor = (within) => within.getByRole("textbox", { name: "GLSL source" });

/** Replaces the first `find` in the GLSL by typing. */
export const replaceGlsl = (page, find, replacement) => replaceByTyping(page, glslEditor(page), find, replacement);
