import { render } from "preact";
import { sceneOfLessonFile } from "./learn/opening.ts";
import { meanings, readAttributes } from "./page/element-attributes.ts";
import { contentAttributes, nameOf, sceneOf } from "./page/element-content.ts";
import { App } from "./shell/app.tsx";
import { amended, holdsTyping } from "./state/open-module.ts";
import { createStore } from "./state/store.ts";
import { createSheet } from "./styles/sheet.ts";

const sheet = createSheet();
sheet.insertRule(
  ":host { display: block; height: 480px; border: 1px solid #8885; border-radius: 8px; overflow: hidden }",
  sheet.cssRules.length,
);
sheet.insertRule(":host([hidden]) { display: none }", sheet.cssRules.length);

/** `<spirv-inspector>`: one view of a module, or the whole inspector, inside another page. */
class SpirvInspectorElement extends HTMLElement {
  static observedAttributes = [...contentAttributes, "theme", "full", ...Object.keys(meanings)];
  readonly #store = createStore({ embedded: true, readLesson: sceneOfLessonFile });
  readonly #root = this.attachShadow({ mode: "open" });
  /** The parser adds an element's text after connecting it, and a script may replace the text later. */
  readonly #text = new MutationObserver(() => this.hasAttribute("src") || this.#applySoon("src"));
  /** The attributes that have changed and are not yet on screen. `src` stands for all that gives the content. */
  readonly #changed = new Set<string>();
  /** The id of the module that the attributes describe. The reader may have opened others. */
  #described?: string;
  /** A lesson needs the whole inspector. */
  #isLesson = false;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
  }

  connectedCallback(): void {
    this.#applyAppearance();
    render(<App store={this.#store} />, this.#root);
    this.#text.observe(this, { childList: true, characterData: true, subtree: true });
    this.#applySoon(this.#described ? undefined : "src");
  }

  disconnectedCallback(): void {
    this.#text.disconnect();
    render(null, this.#root);
    this.#store.core.close();
  }

  attributeChangedCallback(name: string): void {
    this.#applyAppearance();
    if (contentAttributes.includes(name)) this.#applySoon("src");
    else if (name in meanings) this.#applySoon(name);
  }

  #applyAppearance(): void {
    const { soleView, theme } = this.#store;
    soleView.value =
      this.hasAttribute("full") || this.#isLesson ? undefined : readAttributes(this, (name) => name === "view").view;
    theme.value = (["light", "dark"] as const).find((name) => name === this.getAttribute("theme"));
  }

  /** Several attributes set in a row are applied as one change. */
  #applySoon(name?: string): void {
    if (name) this.#changed.add(name);
    queueMicrotask(() => {
      if (!this.isConnected || this.#changed.size === 0) return;
      const changed = new Set(this.#changed);
      this.#changed.clear();
      void (changed.has("src") || !this.#described ? this.#open() : this.#amend(this.#described, changed));
    });
  }

  #amend(id: string, changed: Set<string>) {
    // The function follows the selection, unless it is named.
    if (changed.has("select") || changed.has("line")) changed.add("function");
    return this.#store.showModule(id, (module) =>
      amended(
        module,
        readAttributes(this, (name) => changed.has(name)),
      ),
    );
  }

  async #open() {
    const store = this.#store;
    const name = nameOf(this);
    const scene = async () => {
      const described = await sceneOf(this);
      this.#isLesson = described.lesson !== undefined;
      this.#applyAppearance();
      return described;
    };
    if (!(await store.openLater(name, scene))) return;
    const replaced = store.modules.peek().find(({ id }) => id === this.#described);
    this.#described = store.work.peek()?.id;
    // A module that the reader typed in stays in the list.
    if (replaced && replaced.id !== this.#described && !holdsTyping(replaced)) store.removeModule(replaced.id);
  }
}

if (!customElements.get("spirv-inspector")) customElements.define("spirv-inspector", SpirvInspectorElement);
