import { batch, computed, signal } from "@preact/signals";
import type { ListingOptions } from "spirv-inspector";

export type Theme = "light" | "dark";
export type Pane = "side" | "listing" | "view";
export type ListingMode = NonNullable<ListingOptions["mode"]>;

const narrowestForPanes = 820;
const presentationScale = 1.5;

/** How the module is shown, as opposed to which module and where in it. */
export function createAppearance() {
  const width = signal(Number.POSITIVE_INFINITY);
  const presenting = signal(false);
  const soleView = signal<string>();
  const bare = computed(() => soleView.value !== undefined);
  const view = signal("dependencies");
  const pane = signal<Pane>("listing");
  const singlePane = computed(() => bare.value || presenting.value || width.value < narrowestForPanes);
  return {
    width,
    presenting,
    /** Set for an element that shows one view, with no bars. */
    soleView,
    bare,
    /** Absent to follow the system. */
    theme: signal<Theme>(),
    /** Multiplies every size. CSS has it as `--scale`, and in `em`. */
    scale: computed(() => (presenting.value ? presentationScale : 1)),
    /** Whether only `pane` is on show. */
    singlePane,
    /** The name of the tab on show. */
    currentTab: computed(() =>
      singlePane.value ? { side: "outline", listing: "listing", view: view.value }[pane.value] : view.value,
    ),
    pane,
    /** The name of a folder of web/views. */
    view,
    dialog: signal<"palette" | "keys" | "share">(),
    /** The tab that the user last asked for, whose pane then takes the keys. */
    tabRequest: signal<{ name: string }>(),
    /** Takes the name of a view, or `listing` or `outline`. */
    turnTo(name: string) {
      batch(() => {
        pane.value = name === "listing" ? name : name === "outline" ? "side" : "view";
        if (pane.value === "view") view.value = name;
      });
    },
  };
}

export type Appearance = ReturnType<typeof createAppearance>;
