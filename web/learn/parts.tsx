import { Eye } from "lucide-preact";
import { useStore } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { show } from "./actions.ts";
import type { Lesson, Part } from "./lesson.ts";
import { Prose } from "./prose.tsx";

/** `about` is the text of the module that the parts speak of; without it, they speak of the reader's. */
export function Parts({ lesson, parts, about }: { lesson: Lesson; parts: Part[]; about?: string }) {
  const store = useStore();
  return (
    <div class="lesson-text">
      {parts.map((part) =>
        "prose" in part ? (
          <Prose tokens={[part.prose]} />
        ) : (
          <Button label={part.label} icon={Eye} onClick={() => show(store, lesson, part.sight, about)} />
        ),
      )}
    </div>
  );
}
