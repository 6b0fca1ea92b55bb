import { Pencil } from "lucide-preact";
import { Details } from "../details/details.tsx";
import type { ListingMode } from "../state/appearance.ts";
import { useStore, useWork } from "../state/store.ts";
import { Button, Segmented, Spacer, Toolbar } from "../ui/controls.tsx";
import { Deferred } from "../ui/deferred.tsx";
import { Split } from "../ui/split.tsx";
import { Listing } from "./listing.tsx";

export const listingModes: { value: ListingMode; label: string; title: string }[] = [
  { value: "friendly", label: "Names", title: "Ids by their names, as spirv-dis prints them" },
  { value: "raw", label: "Raw ids", title: "Ids by their numbers" },
  { value: "inline", label: "Inline", title: "Constants and types written in place" },
];

const loadEditor = () => import("../editor/editor.tsx");

function Text() {
  const { editing, listingMode } = useStore();
  const { name } = useWork();
  return (
    <>
      <Toolbar>
        {editing.value ? (
          <span class="muted truncate">The views follow as you type.</span>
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
          title="Edit the assembly (E)"
          pressed={editing.value}
          onClick={() => (editing.value = !editing.value)}
        />
      </Toolbar>
      {editing.value ? <Deferred load={loadEditor} /> : <Listing key={name} />}
    </>
  );
}

export function ListingPane() {
  const { presenting, bare } = useStore();
  if (presenting.value || bare.value) return <Text />;
  return (
    <Split
      vertical
      panes={[
        { name: "instructions", share: 68, content: <Text /> },
        { name: "details", share: 32, content: <Details /> },
      ]}
    />
  );
}
