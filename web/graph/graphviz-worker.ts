import { instance } from "@viz-js/viz";
import { expose } from "comlink";

const graphviz = instance();

/** Takes DOT, and gives Graphviz's `plain` format. */
const place = async (dot: string) => (await graphviz).renderString(dot, { format: "plain" });

export type Place = typeof place;

expose(place);
