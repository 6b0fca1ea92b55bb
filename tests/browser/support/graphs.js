// How tests read a drawn graph.
import { eventually, showView } from "./actions.js";

export const node = (view, label) =>
  view.locator("[data-node]").filter({ has: view.page().getByText(`%${label}`, { exact: true }) });

const labelsOf = (nodes) => nodes.locator(".graph-title").allTextContents();

/** Waits until exactly these labels are those of the nodes that match a selector. */
export const expectNodes = (view, selector, labels) =>
  eventually(async () =>
    expect((await labelsOf(view.locator(`[data-node]${selector}`))).sort()).toEqual(
      labels.map((label) => `%${label}`).sort(),
    ),
  );

/** Waits until the edges that match a selector are exactly these, each as `from > to` by label. */
export const expectEdges = (view, selector, expected) =>
  eventually(async () => {
    const edges = await view.locator(`[data-edge]${selector}`).evaluateAll((found) => {
      const label = (id) => document.querySelector(`[data-node="${id}"] .graph-title`)?.textContent.slice(1);
      return found.map((edge) => edge.dataset.edge.split(" ").map(label).join(" > "));
    });
    expect(edges.sort()).toEqual(expected.toSorted());
  });

export const expectCount = (locator, count) => eventually(async () => expect(await locator.count()).toBe(count));

export async function exportAs(view, format) {
  await view.getByRole("button", { name: "Export the graph" }).click();
  await view.getByRole("menuitem", { name: format }).click();
}

/** Shows the problem with this code on its graph, and returns the pane of the view with that title. */
export async function pickProblem(page, code, title) {
  const problem = (await showView(page, "Problems")).getByRole("listitem").filter({ hasText: code });
  await problem.first().getByRole("button", { name: "Show on the graph" }).click();
  return page.getByRole("tabpanel", { name: title });
}
