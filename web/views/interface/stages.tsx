import { CircleCheck, Unplug } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { type LinkedStages, type LinkPlace, linkStages, type StageConnection } from "spirv-inspector";
import { countedType, locationText, variableNotes, variableUsage } from "../../../bindings/reflect-text.ts";
import { useDeclared, useStore } from "../../state/store.ts";
import { Checkbox } from "../../ui/controls.tsx";
import { Link } from "../../ui/links.tsx";
import { Paged, usePaged } from "../../ui/paged.tsx";
import { SeverityIcon } from "../../ui/severity.tsx";
import { Await, Empty } from "../../ui/states.tsx";
import { type Candidate, likeliestPipeline, useCandidates } from "./candidates.ts";
import { Notes, type PartProps, Section } from "./rows.tsx";
import { interfaceState, pipelineSetting } from "./state.ts";

/** Selects an instruction of one of the stages, bringing its module on show with the same stages picked. */
function useFollow(chosen: Candidate[]) {
  const store = useStore();
  return async ({ stage, instruction }: LinkPlace) => {
    const target = chosen[stage]?.other;
    const left = store.active.peek()?.id;
    if (!target) return store.selectInstruction(instruction);
    const picked = chosen.map(({ other = left, entryPoint }) => `${other === target ? "" : other}/${entryPoint}`);
    await store.showModule(target, (module) => ({
      ...module,
      screen: {
        ...module.screen,
        view: "interface",
        // The instruction is one of the module before any pass.
        step: 0,
        views: { ...module.screen.views, [interfaceState.name]: { part: "stages" } },
        settings: { ...module.screen.settings, [pipelineSetting.name]: { picked } },
      },
    }));
    return store.selectInstruction(instruction);
  };
}

function Linked({ chosen, linked }: { chosen: Candidate[]; linked: LinkedStages }) {
  const follow = useFollow(chosen);
  const [problems, moreProblems] = usePaged(linked.problems, 30, "problems between stages");
  const to = (place: LinkPlace, text: ComponentChildren) => (
    <Link class="id" onFollow={() => follow(place)}>
      {text}
    </Link>
  );

  function end(stage: number, variable: StageConnection["input"], idle: string) {
    if (!variable) return <td class="muted">nothing</td>;
    const notes = [variable.type, ...variableNotes(variable, false)];
    return (
      <td>
        {to({ stage, instruction: variable.instruction }, `${variable.name ?? `%${variable.label}`}${variable.path}`)}
        <Notes notes={variableUsage(variable) === "unused" ? [...notes, idle] : notes} />
      </td>
    );
  }

  const { bindings, pushConstantRanges } = linked.layout;
  return (
    <>
      {problems.length === 0 && chosen.length > 1 && (
        <p class="link-verdict">
          <CircleCheck aria-hidden="true" /> These stages fit together.
        </p>
      )}
      {problems.length > 0 && (
        <ul class="link-problems" aria-label="Problems between the stages">
          {problems.map(({ severity, message, code, places }, index) => (
            <li key={index}>
              <SeverityIcon severity={severity} />
              <div>
                <p class="sentence">{message}</p>
                <p class="link-places">
                  {places.map((place) => to(place, `Show in ${chosen[place.stage]?.fileName}`))}
                  <code class="muted">{code}</code>
                </p>
              </div>
            </li>
          ))}
        </ul>
      )}
      {moreProblems}
      {linked.stages.slice(1).map(({ stage, model }, at) => (
        <Section
          key={stage}
          label={`${linked.stages[at]?.model} to ${model}`}
          headings={["Location", "Output", "Input"]}
          isEven
          items={linked.connections.filter((connection) => connection.to === stage)}
          row={({ from, output, input }) => {
            const variable = input ?? output;
            return (
              <tr>
                <td>{variable && locationText(variable)}</td>
                {end(from, output, "never written")}
                {end(stage, input, "never read")}
              </tr>
            );
          }}
        />
      ))}
      <Section
        label="Pipeline layout"
        headings={["#Set", "#Binding", "Descriptor type", "Stages", "Variables"]}
        items={bindings}
        row={(binding) => (
          <tr>
            <td class="number">{binding.set}</td>
            <td class="number">{binding.binding}</td>
            <td>
              <code>{countedType(binding)}</code>
            </td>
            <td>{binding.stages.join(", ")}</td>
            <td>
              <Paged items={binding.variables} pageLength={8} name={`variables at ${binding.set} ${binding.binding}`}>
                {(variable, at) => [at > 0 && ", ", to(variable, variable.name)]}
              </Paged>
            </td>
          </tr>
        )}
      />
      <Section
        label="Push constant ranges"
        headings={["#Offset", "#Size", "Stages"]}
        items={pushConstantRanges}
        row={({ offset, size, stages }) => (
          <tr>
            <td class="number">{offset}</td>
            <td class="number">{size}</td>
            <td>{stages.join(", ")}</td>
          </tr>
        )}
      />
    </>
  );
}

function Pipeline({ candidates, entryPoint }: { candidates: Candidate[]; entryPoint?: number }) {
  const [{ picked }, set] = useDeclared(pipelineSetting);
  const [offered, more] = usePaged(candidates, 24, "stages");
  const chosen = useMemo(
    () => (picked ? candidates.filter(({ key }) => picked.includes(key)) : likeliestPipeline(candidates, entryPoint)),
    [candidates, picked, entryPoint],
  );
  const linked = useMemo(() => linkStages(chosen), [chosen]);
  if (candidates.length === 0) return <Empty icon={Unplug} title="No open module has an entry point" />;
  const pick = (candidate: Candidate, isPicked: boolean) => {
    const others = chosen.filter((one) => one !== candidate).map(({ key }) => key);
    set({ picked: isPicked ? [...others, candidate.key] : others });
  };
  return (
    <div class="scroll interface">
      <section>
        <h2>Stages of the pipeline</h2>
        <div class="stage-choices">
          {offered.map((candidate) => (
            <Checkbox
              key={candidate.key}
              label={`${candidate.model} · ${candidate.name} · ${candidate.fileName}`}
              checked={chosen.includes(candidate)}
              onChange={(isPicked) => pick(candidate, isPicked)}
            />
          ))}
        </div>
        {more}
        {chosen.length < 2 && (
          <p class="muted">
            {candidates.length > 1 ? "Tick" : "Open or drop"} the other stages of a pipeline, to see whether they fit.
          </p>
        )}
      </section>
      <Linked chosen={chosen} linked={linked} />
    </div>
  );
}

export function Stages({ reflection, entryPoint }: PartProps) {
  const query = useCandidates(reflection);
  return <Await query={query}>{(candidates) => <Pipeline candidates={candidates} entryPoint={entryPoint} />}</Await>;
}
