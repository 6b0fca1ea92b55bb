// The form of one input: a buffer's members by name, or an image and its sampler. A file can be dropped on it.
import { FileUp, Undo2 } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { RunInput, RunType } from "spirv-inspector";
import { useSetup } from "../../running/runs.ts";
import { isRecord } from "../../state/fields.ts";
import { useStore } from "../../state/store.ts";
import { Button } from "../../ui/controls.tsx";
import { formatBytes } from "../../ui/format.ts";
import { usePaged } from "../../ui/paged.tsx";
import { bufferFrom, imageFrom } from "./dropped-files.ts";
import { ArrayField, ChoiceField, CountField, type FieldProps, FormRow, TextField } from "./fields.tsx";
import { membersOf } from "./members.ts";
import { PortHeading } from "./port-heading.tsx";
import { valueAt, withValueAt } from "./typed-values.ts";

interface Props {
  input: RunInput;
  given: unknown;
  set(value: unknown): void;
}

const fieldAt = ({ input, given, set }: Props, path: string[]): FieldProps => ({
  label: [input.name, ...path].join("."),
  given: valueAt(given, path),
  fallback: valueAt(input.default, path),
  set: (value) => set(withValueAt(given, path, value)),
});

function Members(props: Props & { type: RunType }) {
  const [members, more] = usePaged(
    useMemo(() => membersOf(props.type), [props.type]),
    30,
    `input ${props.input.name}`,
  );
  const { model } = useSetup()[0];
  const whole = ({ kind }: RunType) =>
    props.input.kind !== "input" || kind !== "array" ? "Value" : model === "Vertex" ? "By vertex" : "At the corners";
  return (
    <>
      {members.map(({ path, type }) => (
        <FormRow key={path.join(".")} name={path.join(".") || whole(type)} detail={type.name}>
          {type.kind === "array" ? (
            <ArrayField {...fieldAt(props, path)} type={type} />
          ) : (
            <TextField {...fieldAt(props, path)} />
          )}
        </FormRow>
      ))}
      {more}
    </>
  );
}

const filters = ["linear", "nearest"];
const samplerRows = [
  ["filter", "Filter", filters],
  ["mipFilter", "Between levels", filters],
  ["addressing", "Past the edge", ["repeat", "mirror", "clamp", "border"]],
  [
    "compare",
    "Depth test",
    ["less-equal", "less", "greater", "greater-equal", "equal", "not-equal", "always", "never"],
  ],
] as const;

function ImageRows(props: Props) {
  const has = (field: string) => valueAt(props.input.default, [field]) !== undefined;
  const sizes = ["width", "height", "depth", "layers"].filter(has);
  return (
    <>
      {valueAt(props.given, ["texels"]) !== undefined ? (
        <FormRow name="Texels">
          From a picture, at {sizes.map((size) => valueAt(props.given, [size])).join(" × ")}
        </FormRow>
      ) : (
        has("fill") && (
          <FormRow name="Texels">
            <ChoiceField {...fieldAt(props, ["fill"])} choices={["checker", "gradient", "zeros", "ones"]} />
            {sizes.map((size) => (
              <CountField key={size} {...fieldAt(props, [size])} />
            ))}
          </FormRow>
        )
      )}
      {has("filter") &&
        samplerRows.map(([field, name, choices]) => (
          <FormRow key={field} name={name}>
            <ChoiceField {...fieldAt(props, [field])} choices={[...choices]} />
          </FormRow>
        ))}
    </>
  );
}

export function PortForm(props: Props) {
  const { report } = useStore();
  const { input, given, set } = props;
  const { name, image, type } = input;
  const [isTarget, setIsTarget] = useState(false);
  const bytes = valueAt(given, ["$bytes"]);

  async function take(file: File | undefined) {
    setIsTarget(false);
    try {
      if (file)
        set(image ? { ...(isRecord(given) && given), ...(await imageFrom(file, image)) } : await bufferFrom(file));
    } catch (error) {
      report(`Could not use ${file?.name}`, error);
    }
  }
  function pick() {
    const picker = Object.assign(document.createElement("input"), { type: "file", accept: image ? "image/*" : "" });
    picker.onchange = () => take(picker.files?.[0]);
    picker.click();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its button does the same as a drop
    <section
      class="run-port"
      data-testid="run-input"
      data-takes-files={type ? isTarget : undefined}
      onDragOver={() => setIsTarget(true)}
      onDragLeave={() => setIsTarget(false)}
      onDrop={type && ((event) => take(event.dataTransfer?.files[0]))}
    >
      <PortHeading port={input}>
        {given !== undefined && <Button label={`Reset ${name}`} icon={Undo2} iconOnly onClick={() => set(undefined)} />}
        {type && (
          <Button
            label={`Fill ${name} from a ${image ? "picture" : "file"}, or drop one here`}
            icon={FileUp}
            iconOnly
            onClick={pick}
          />
        )}
      </PortHeading>
      {typeof bytes === "string" ? (
        <FormRow name="Bytes">{formatBytes(Math.floor(bytes.replace(/=+$/, "").length * 0.75))} from a file</FormRow>
      ) : type && !image ? (
        <Members {...props} type={type} />
      ) : (
        <ImageRows {...props} />
      )}
    </section>
  );
}
