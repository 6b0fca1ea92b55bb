import { SlidersHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAsync } from "../../state/query.ts";
import { rulesSetting } from "../../state/rules.ts";
import { useDeclared, useStore } from "../../state/store.ts";
import { Button, Checkbox, Select, Spacer, Toolbar } from "../../ui/controls.tsx";

const clients: Record<string, string> = { vulkan: "Vulkan", opencl: "OpenCL", opengl: "OpenGL" };

/** "SPIR-V and Vulkan 1.3" for `vulkan1.3`. */
function rulesName(target: string): string {
  const [, client = "", version, variant] = /^([a-z]+)(\d\.\d)(.*)/.exec(target) ?? [];
  if (!version) return "SPIR-V only, no Vulkan";
  if (!clients[client]) return `SPIR-V only, up to ${version}`;
  return `SPIR-V and ${clients[client]} ${version}${variant ? ` (${variant.replace("spv", "SPIR-V ")})` : ""}`;
}

/** What may be chosen, and what is. */
function useRules() {
  const { core } = useStore();
  const [chosen, choose] = useDeclared(rulesSetting);
  const { targets = [], switches = [] } = useAsync(() => core.validationChoices(), []).value ?? {};
  const target = targets.includes(chosen.target) ? chosen.target : "";
  return { targets, switches, target, on: switches.filter(({ name }) => chosen.switches.includes(name)), choose };
}

export function RulesPicker() {
  const { targets, switches, target, on, choose } = useRules();
  const [isOpen, setOpen] = useState(false);
  const turn = (name: string, isOn: boolean) => {
    const others = on.map((option) => option.name as string).filter((other) => other !== name);
    choose({ switches: isOn ? [...others, name] : others });
  };
  return (
    <>
      <Toolbar>
        <span class="muted">Rules</span>
        <Select
          label="Rules"
          value={target}
          options={["", ...targets].map((value) => ({ value, label: rulesName(value) }))}
          onChange={(value) => choose({ target: value })}
        />
        <Spacer />
        <Button
          label={on.length > 0 ? `Options (${on.length} on)` : "Options"}
          icon={SlidersHorizontal}
          pressed={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </Toolbar>
      {isOpen && (
        <fieldset class="rule-options" aria-label="Options of validation">
          {switches.map((option) => (
            <div key={option.name}>
              <Checkbox
                label={option.flag}
                checked={on.includes(option)}
                onChange={(isOn) => turn(option.name, isOn)}
              />
              <span class="muted">{option.description}</span>
            </div>
          ))}
        </fieldset>
      )}
    </>
  );
}

/** Says what a module without problems has passed, and what it has not been held to. */
export function RulesPassed() {
  const { target, on, targets } = useRules();
  if (targets.length === 0) return null;
  const command = ["spirv-val", ...(target ? ["--target-env", target] : []), ...on.map(({ flag }) => flag)];
  return (
    <>
      <p>
        These are the rules of <code>{command.join(" ")}</code>.
      </p>
      {!target.startsWith("vulkan") && (
        <p>Vulkan's rules, such as block layout, built-ins and locations, are off. Choose a version of Vulkan above.</p>
      )}
    </>
  );
}
