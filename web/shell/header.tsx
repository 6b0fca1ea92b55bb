import { BookOpen, Download, FolderOpen, Keyboard, Presentation, Search, Shapes, Share2, SunMoon } from "lucide-preact";
import { examples } from "../examples/examples.ts";
import { toggleLessons } from "../learn/toggle.ts";
import { useStore } from "../state/store.ts";
import { Button, Spacer } from "../ui/controls.tsx";
import { downloads } from "../ui/downloads.ts";
import { counted } from "../ui/format.ts";
import { Keys } from "../ui/keys.tsx";
import { Menu } from "../ui/menu.tsx";
import { toggleTheme } from "./commands.ts";
import logo from "./logo.svg";
import { ModuleList } from "./module-list.tsx";

function OpenFile() {
  const store = useStore();
  const module = store.isBlank.value ? undefined : store.module.value;
  return (
    <div class="open-file">
      <ModuleList />
      {module && (
        <span class="open-file-facts truncate">
          SPIR-V {module.header.version} · {counted(module.instructionCount, "instruction")}
        </span>
      )}
    </div>
  );
}

export function Header({ pickFile }: { pickFile(): void }) {
  const store = useStore();
  const { embedded, dialog, presenting, lesson } = store;
  const compact = store.width.value < 900;
  const [Bar, Name] = embedded ? (["div", "span"] as const) : (["header", "h1"] as const);
  const exampleItems = examples.map((example) => ({
    label: example.title,
    detail: example.summary,
    run: () => store.open(example),
  }));
  return (
    <Bar class="header">
      <Name class="brand">
        <img src={logo} alt="" />
        <span>SPIR-V Inspector</span>
      </Name>
      <OpenFile />
      <Spacer />
      <button type="button" class="button search-button" aria-label="Search" onClick={() => (dialog.value = "palette")}>
        <Search aria-hidden="true" />
        <span>Search</span>
        <span aria-hidden="true">
          <Keys keys="/" />
        </span>
      </button>
      <Button
        label="Open"
        icon={FolderOpen}
        iconOnly={compact}
        primary={!compact}
        title="Open files, or drop or paste them anywhere (O)"
        onClick={pickFile}
      />
      <Menu label="Examples" icon={Shapes} iconOnly={compact} items={exampleItems} />
      <Button
        label="Learn"
        icon={BookOpen}
        iconOnly={compact}
        pressed={lesson.value !== undefined}
        onClick={() => toggleLessons(store)}
      />
      <div class="header-tools">
        <Menu label="Download" icon={Download} iconOnly items={downloads(store)} />
        {!embedded && <Button label="Share" icon={Share2} iconOnly onClick={() => (dialog.value = "share")} />}
        <Button label="Presentation mode" icon={Presentation} iconOnly onClick={() => (presenting.value = true)} />
        <Button label="Light or dark theme" icon={SunMoon} iconOnly onClick={() => toggleTheme(store)} />
        <Button label="Keyboard shortcuts" icon={Keyboard} iconOnly onClick={() => (dialog.value = "keys")} />
      </div>
    </Bar>
  );
}
