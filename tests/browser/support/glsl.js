export const glslEditor = (within) => within.getByRole("textbox", { name: "GLSL source" });

/** Replaces the first `find` in the GLSL by typing. */
export async function replaceGlsl(page, find, replacement) {
  await glslEditor(page).press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find" }).fill("");
  await page.keyboard.type(find);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.keyboard.insertText(replacement);
}
