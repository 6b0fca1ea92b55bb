/** The stages that the page's build of glslang compiles. */
export const pageStages = [
  { value: "vert", label: "Vertex" },
  { value: "frag", label: "Fragment" },
  { value: "comp", label: "Compute" },
] as const;
