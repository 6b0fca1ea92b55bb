import type { Lesson } from "../lesson.ts";
import source from "./interfaces.spvasm?raw";

export default {
  name: "interfaces",
  title: "Entry-point interfaces",
  summary: "What the list must hold, before SPIR-V 1.4 and from it",
  source,
  glsl: `layout(location = 0) in float light;
layout(location = 0) out float shade;
float gain = 2.0;
float spare;

float expose() { return light * gain; }
void main() { shade = expose(); }`,
  opening: { view: "dependencies", select: "light" },
  passages: [
    {
      text: "`OpEntryPoint` ends with a list of variables, its **interface**. One module can hold several shaders, and the list tells a driver which variables belong to this one.",
    },
    {
      text: "The list holds %light, although %main never mentions it. What counts is everything that the entry point can **reach**: %main calls %expose, and %expose loads it. To collect the list, walk the dependency graph.",
      show: { label: "Step through the walk", view: "steps", algorithm: "interface" },
    },
    {
      text: "The version decides which of the variables that the walk finds are listed. Up to SPIR-V 1.3, only `Input` and `Output` ones may be. From 1.4, every global must be.",
    },
  ],
  question:
    "Change the second line to `; Version: 1.4`. Which variables must now join the list: %gain, %spare, or both?",
  edit: [["Version: 1.3", "Version: 1.4"]],
  answer: [
    {
      text: "Only %gain. Both are `Private`, which now counts, but no call from %main leads to %spare.",
      show: { label: "See what is missing", view: "dependencies", select: "gain" },
    },
    {
      text: "Add %gain to the list, and then go back to 1.3: now it is an error to have it there. No one list suits both versions, which is why a compiler should compute it last.",
    },
  ],
} satisfies Lesson;
