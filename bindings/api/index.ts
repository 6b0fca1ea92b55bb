/// <reference lib="esnext.disposable" preserve="true" />
export { init } from "./core.ts";
export type * from "./declarations.ts";
export type * from "./diagnostics.ts";
export { SpirvError } from "./error.ts";
export type * from "./functions.ts";
export type * from "./input.ts";
export { load, vocabulary } from "./input.ts";
export type * from "./inspect.ts";
export type { Header, Module } from "./module.ts";
export type * from "./trace.ts";
export type * from "./transform.ts";
export { passes } from "./transform.ts";
export type * from "./wgsl.ts";
