import { Pencil } from "lucide-preact";
import type { Stage } from "../../bindings/shader-stage.ts";
import { pageStages } from "../core/glsl/stages.ts";
import { Details } from "../details/details.tsx";
import { Listing } from "../listing/listing.tsx";
import type { ListingMode } from "../state/appearance.ts";
import { useStore, useWork } from "../state/store.ts";
import { Button, Segmented, Select, Spacer, Toolbar } from "../ui/controls.tsx";
import { Deferred } from "../ui/deferred.tsx";
import { Split } from "../ui/split.tsx";

export const listingModes: { value: ListingMode; label: string; title: string }[] = [
  { value: "friendly", label: "Names", title: "Ids by their names, as spirv-dis prints them" },
  { value: "raw", label: "Raw ids", title: "Ids by their numbers" },
  { value: "inline", label: "Inline", title: "Constants and types written in place" },
];

const loadEditor = () => import("../editor/editor.tsx");

function Text() {
  const { editing, listingMode, glsl, setStage } = useStore();
  const { shown } = useWork();
  return (
    <>
      <Toolbar>
        {editing.value && glsl.value && (
          <Select<Stage> label="Shader stage" value={glsl.value.stage} options={pageStages} onChange={setStage} />
        )}
        {editing.value ? (
          <span class="muted truncate editor-hint">
            {shown > 0 ? "You edit the original, and the passes run again." : "The views follow as you type."}
          </span>
        ) : (
          <Segmented
            label="Listing mode"
            value={listingMode.value}
            options={listingModes}
            onChange={(mode) => (listingMode.value = mode)}
          />
        )}
        <Spacer />
        <Button
          label="Edit"
          icon={Pencil}
          title={`Edit the ${glsl.value ? "GLSL" : "assembly"} (E)`}
          pressed={editing.value}
          onClick={() => (editing.value = !editing.value)}
        />
      </Toolbar>
      {editing.value ? <Deferred load={loadEditor} /> : <Listing />}
    </>
  );
}

/** GLSL is edited above the instructions that it makes. */
export function ListingPane() {
  const { presenting, bare, editing, glsl, isBlank } = useStore();
  const editsGlsl = editing.value && glsl.value !== undefined;
  const hasDetails = !presenting.value && !bare.value && !editsGlsl;
  const panes = [
    { name: "instructions", share: 68, content: <Text /> },
    ...(editsGlsl && !isBlank.value ? [{ name: "compiled", share: 52, content: <Listing /> }] : []),
    ...(hasDetails ? [{ name: "details", share: 32, content: <Details /> }] : []),
  ];
  return <Split vertical panes={panes} />;
}
