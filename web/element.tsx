import { render } from "preact";
import { firstExample } from "./examples/examples.ts";
import { App } from "./shell/app.tsx";
import { fetchSource } from "./state/sources.ts";
import { createStore } from "./state/store.ts";
import { createSheet } from "./styles/sheet.ts";

const sheet = createSheet();
sheet.insertRule(
  ":host { display: block; height: 480px; border: 1px solid #8885; border-radius: 8px; overflow: hidden }",
  sheet.cssRules.length,
);
sheet.insertRule(":host([hidden]) { display: none }", sheet.cssRules.length);

const appearanceAttributes = ["view", "theme", "full"];
const sceneAttributes = ["src", "select", "function", "passes", "rule", "edit"];

/** `<spirv-inspector>`: one view of a module, or the whole inspector, inside another page. */
class SpirvInspectorElement extends HTMLElement {
  static observedAttributes = [...appearanceAttributes, ...sceneAttributes];
  readonly #store = createStore({ embedded: true });
  readonly #root = this.attachShadow({ mode: "open" });
  /** The parser adds an element's text after connecting it, and a script may replace the text later. */
  readonly #text = new MutationObserver(() => this.#openSoon());
  #opening = false;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
  }

  connectedCallback(): void {
    this.#applyAppearance();
    render(<App store={this.#store} />, this.#root);
    this.#text.observe(this, { childList: true, characterData: true, subtree: true });
    if (!this.#store.work.peek()) this.#openSoon();
  }

  disconnectedCallback(): void {
    this.#text.disconnect();
    render(null, this.#root);
    this.#store.core.close();
  }

  attributeChangedCallback(name: string): void {
    if (appearanceAttributes.includes(name)) this.#applyAppearance();
    else this.#openSoon();
  }

  #applyAppearance(): void {
    const { soleView, theme, showView } = this.#store;
    const view = this.getAttribute("view")?.toLowerCase() ?? "listing";
    soleView.value = this.hasAttribute("full") ? undefined : view;
    theme.value = (["light", "dark"] as const).find((name) => name === this.getAttribute("theme"));
    showView(view);
  }

  /** Several attributes set in a row open the module once. */
  #openSoon(): void {
    if (this.#opening) return;
    this.#opening = true;
    queueMicrotask(() => {
      this.#opening = false;
      if (this.isConnected) this.#open();
    });
  }

  #open(): void {
    const attribute = (name: string) => this.getAttribute(name) ?? undefined;
    const url = attribute("src");
    const text = this.textContent.trim();
    const name = url?.split(/[?#]/)[0]?.split("/").at(-1) || (text ? "module.spvasm" : firstExample.name);
    void this.#store.openLater(name, async () => ({
      name,
      source: url ? await fetchSource(url) : text || firstExample.source,
      select: attribute("select"),
      function: attribute("function"),
      passes: attribute("passes")?.match(/[\w-]+/g) ?? undefined,
      rule: attribute("rule") === "tint" ? "tint" : "minimal",
      editing: this.hasAttribute("edit"),
    }));
  }
}

if (!customElements.get("spirv-inspector")) customElements.define("spirv-inspector", SpirvInspectorElement);
