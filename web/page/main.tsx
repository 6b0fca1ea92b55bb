import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "../shell/app.tsx";
import { createStore } from "../state/store.ts";
import { createSheet } from "../styles/sheet.ts";
import { keepSession } from "./session.ts";
import { openFirstModule } from "./start.ts";

const themeKey = "spirv-inspector-theme-v1";

const store = createStore({ embedded: false });
store.core.warmUp();
store.width.value = innerWidth;
void openFirstModule(store);

document.adoptedStyleSheets = [createSheet()];
render(<App store={store} />, document.getElementById("app") ?? document.body);

effect(() => {
  document.title = [store.work.value?.name, "SPIR-V Inspector"].filter(Boolean).join(" · ");
});

// Last, since a browser that forbids storage throws here, and the page is of use without it.
store.theme.value = (["light", "dark"] as const).find((theme) => theme === localStorage.getItem(themeKey));
store.theme.subscribe((theme) => theme && localStorage.setItem(themeKey, theme));
keepSession(store);
