// The form of a run, made from what the entry point takes. It edits a request of `Module.run`.
import { Download, Undo2 } from "lucide-preact";
import type { RunInputs, RunRequest } from "spirv-inspector";
import { NumberFields } from "../../running/number-fields.tsx";
import { requestOf, type Setup } from "../../running/runs.ts";
import { useStore, useWork } from "../../state/store.ts";
import { Button, Checkbox } from "../../ui/controls.tsx";
import { download, stem } from "../../ui/download.ts";
import { usePaged } from "../../ui/paged.tsx";
import { ChoiceField, CountField, type FieldProps, FormRow, TextField } from "./fields.tsx";
import { PortForm } from "./port-form.tsx";
import { valueAt, withValueAt } from "./typed-values.ts";

type SetGiven = (given: RunRequest) => void;

export function InputActions({ setup, setGiven }: { setup: Setup; setGiven: SetGiven }) {
  const store = useStore();
  const { name } = useWork();
  const save = () =>
    requestOf(setup).then(
      (request) => download(`${stem(name)}.input.json`, `${JSON.stringify(request, null, 2)}\n`, "application/json"),
      (error) => store.report("Could not save the inputs", error),
    );
  return (
    <>
      {Object.keys(setup.given).length > 0 && (
        <Button label="Reset all inputs" icon={Undo2} iconOnly onClick={() => setGiven({})} />
      )}
      <Button label="Download the inputs, for run --input" icon={Download} iconOnly onClick={save} />
    </>
  );
}

const extents = [
  ["workgroups", "Workgroups", ["x", "y", "z"]],
  ["workgroupSize", "Workgroup size", ["x", "y", "z"]],
  ["size", "Picture", ["width", "height"]],
] as const;

export function Inputs({ form, given, setGiven }: { form: RunInputs; given: RunRequest; setGiven: SetGiven }) {
  const { template, specialization, workgroupSize } = form;
  const [inputs, more] = usePaged(form.inputs, 20, "inputs");
  const setAt = (path: string[]) => (value: unknown) => setGiven((withValueAt(given, path, value) ?? {}) as RunRequest);
  const field = (label: string, path: string[], fallback: unknown): FieldProps => ({
    label,
    given: valueAt(given, path),
    fallback,
    set: setAt(path),
  });
  return (
    <section class="scroll run-pane" aria-label="Inputs">
      <div class="run-port">
        {extents.map(
          ([name, label, axes]) =>
            template[name] && (
              <FormRow
                key={name}
                name={label}
                detail={name === "workgroups" ? `of ${workgroupSize.join(" × ")}` : undefined}
              >
                <NumberFields
                  label={label}
                  axes={[...axes]}
                  least={1}
                  values={given[name] ?? template[name]}
                  onChange={(values) => setAt([name])(values.map((value) => value ?? 1))}
                />
              </FormRow>
            ),
        )}
        {template.vertices !== undefined && (
          <FormRow name="Vertices, instances">
            <CountField {...field("Vertices", ["vertices"], 3)} />
            <CountField {...field("Instances", ["instances"], 1)} />
          </FormRow>
        )}
      </div>
      {specialization.length > 0 && (
        <section class="run-port">
          <h3 class="caption">Specialization constants</h3>
          {specialization.map(({ specId, name, type, default: fallback }) => (
            <FormRow key={name} name={name} detail={type.name}>
              <TextField {...field(name, ["specialization", String(specId)], fallback)} />
            </FormRow>
          ))}
        </section>
      )}
      {inputs.map((input) => (
        <PortForm
          key={input.name}
          input={input}
          given={valueAt(given, ["values", input.name])}
          set={setAt(["values", input.name])}
        />
      ))}
      {more}
      <section class="run-port">
        <h3 class="caption">The machine</h3>
        <FormRow name="Lanes in a subgroup">
          <ChoiceField {...field("Lanes in a subgroup", ["subgroupSize"], 32)} choices={[4, 8, 16, 32]} />
        </FormRow>
        <FormRow name="Most steps" detail="maxSteps">
          <TextField {...field("Most steps", ["maxSteps"], undefined)} placeholder="A few seconds' work" />
        </FormRow>
        <Checkbox
          label="Report the first NaN or infinity"
          checked={given.findNonFinite === true}
          onChange={(isOn) => setAt(["findNonFinite"])(isOn || undefined)}
        />
      </section>
    </section>
  );
}
