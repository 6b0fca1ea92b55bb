import { effect } from "@preact/signals";
import { render } from "preact";
import { sceneOfLessonFile } from "../learn/opening.ts";
import { App } from "../shell/app.tsx";
import { createStore } from "../state/store.ts";
import { createSheet } from "../styles/sheet.ts";
import { start } from "./start.ts";

const themeKey = "spirv-inspector-theme-v1";

const store = createStore({ embedded: false, readLesson: sceneOfLessonFile });
store.core.warmUp();
store.width.value = innerWidth;
void start(store);

document.adoptedStyleSheets = [createSheet()];
render(<App store={store} />, document.getElementById("app") ?? document.body);

effect(() => {
  document.title = [store.work.value?.name, "SPIR-V Inspector"].filter(Boolean).join(" · ");
});

try {
  store.theme.value = (["light", "dark"] as const).find((theme) => theme === localStorage.getItem(themeKey));
  store.theme.subscribe((theme) => theme && localStorage.setItem(themeKey, theme));
} catch {
  // The browser forbids storage, which the page says when it tries to restore its modules.
}
