import type { Scene } from "../state/scene.ts";
import broken from "./broken.spvasm?raw";
import hoisting from "./hoisting.spvasm?raw";
import particles from "./particles.spvasm?raw";
import privates from "./privates.spvasm?raw";
import race from "./race.spvasm?raw";
import vignette from "./vignette.spvasm?raw";
import waves from "./waves.frag?raw";

export interface Example extends Scene {
  title: string;
  summary: string;
}

export const firstExample: Example = {
  title: "Particles",
  summary: "Three entry points that share buffers and helpers",
  name: "particles.spvasm",
  source: particles,
  view: "dependencies",
  select: "simulate",
};

export const examples: Example[] = [
  firstExample,
  {
    title: "Write GLSL",
    summary: "A fragment shader that is compiled as you type",
    name: "waves.frag",
    source: waves,
    view: "blocks",
    editing: true,
  },
  {
    title: "Nested loops",
    summary: "Constructs, phis and a break, in structured order",
    name: "particles.spvasm",
    source: particles,
    view: "blocks",
    select: "density",
  },
  {
    title: "A hoisted value",
    summary: "Defined inside a loop and used after it",
    name: "hoisting.spvasm",
    source: hoisting,
    view: "values",
    select: "next",
  },
  {
    title: "Private to local",
    summary: "One variable that can move, and one that must not",
    name: "privates.spvasm",
    source: privates,
    view: "transforms",
    passes: ["private-to-local"],
  },
  {
    title: "Embedded source",
    summary: "A fragment shader that carries its GLSL",
    name: "vignette.spvasm",
    source: vignette,
    view: "source",
    select: "40",
  },
  {
    title: "A data race",
    summary: "A sum that comes out right here, and lacks a barrier",
    name: "race.spvasm",
    source: race,
    view: "run",
  },
  {
    title: "A broken module",
    summary: "Four mistakes that compilers make, three with a repair",
    name: "broken.spvasm",
    source: broken,
    view: "problems",
  },
];
