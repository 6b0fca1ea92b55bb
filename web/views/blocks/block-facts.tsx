import type { Block } from "spirv-inspector";
import { Fact } from "../../details/fact.tsx";
import { lineStyles } from "../../graph/line-styles.ts";
import { Panel } from "../../graph/panel.tsx";
import { IdLink } from "../../ui/links.tsx";
import { Paged, usePaged } from "../../ui/paged.tsx";
import type { Flow } from "./flow.ts";
import type { Phi } from "./marks.ts";

export const mostListed = 12;

/** The selected block in words: its place, its edges and its phis. */
export function BlockFacts({ flow, block, phis }: { flow: Flow; block: Block; phis: Phi[] }) {
  const link = (id: number) => <IdLink id={id} label={flow.byId.get(id)?.label} />;
  const [shownPhis, morePhis] = usePaged(phis, mostListed, `phis of ${block.id}`);
  const sides = [
    { name: "Comes from", end: "from", links: flow.links.filter(({ to }) => to === block.id) },
    { name: "Goes to", end: "to", links: flow.links.filter(({ from }) => from === block.id) },
  ] as const;
  return (
    <Panel label="Selected block">
      <dl class="facts block-facts">
        <Fact name="Block">
          {link(block.id)}
          <span class="muted">
            {block.position === undefined ? "no position" : `position ${block.position}`} in structured order,{" "}
            {flow.blocks.indexOf(block)} in the file
          </span>
          {block.dominator !== undefined && (
            <span>
              <span class="muted">immediate dominator</span> {link(block.dominator)}
            </span>
          )}
        </Fact>
        {sides.map(
          ({ name, end, links }) =>
            links.length > 0 && (
              <Fact key={name} name={name}>
                <Paged items={links} name={`${name} ${block.id}`} pageLength={mostListed}>
                  {(edge) => (
                    <span key={edge[end]}>
                      {link(edge[end])}{" "}
                      <span class="muted">
                        {[edge.when, edge.kind !== "forward" && lineStyles[edge.kind].label].filter(Boolean).join(", ")}
                      </span>
                    </span>
                  )}
                </Paged>
              </Fact>
            ),
        )}
        {shownPhis.map(({ id, label, incoming = [], inputs }) => (
          <Fact key={id} name="Phi">
            <IdLink id={id} label={label} />
            <Paged items={incoming} name={`inputs of ${id}`} pageLength={mostListed}>
              {({ value, parent }, index) => (
                <span key={index}>
                  <span class="muted">{index === 0 ? "is" : "or"}</span> <IdLink id={value} label={inputs[index]} />{" "}
                  <span class="muted">from</span> {link(parent)}
                </span>
              )}
            </Paged>
          </Fact>
        ))}
      </dl>
      {morePhis}
    </Panel>
  );
}
