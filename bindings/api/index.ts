// Types are listed by name where their file has functions too, or the declarations would promise those as well.
export { init } from "./core.ts";
export type {
  Accesses,
  Declaration,
  DeclarationMethods,
  EntryPoint,
  Reach,
  Resource,
  VariableSlot,
} from "./declarations.ts";
export type { Diagnostic, DiagnosticMethods } from "./diagnostics.ts";
export type { Diff, DiffFinding, DiffOptions, InstructionChange } from "./diff.ts";
export { SpirvError } from "./error.ts";
export type {
  Block,
  Construct,
  ControlFlow,
  EdgeKind,
  FunctionMethods,
  FunctionSummary,
  Placement,
  PlacementRule,
  Value,
} from "./functions.ts";
export type { Input, InputMethods, SkippedText, Vocabulary } from "./input.ts";
export { vocabulary } from "./input.ts";
export type {
  InspectMethods,
  InstructionDetails,
  ListingLine,
  ListingOptions,
  Overview,
  SearchHit,
  SourceFile,
  TokenKind,
  Use,
} from "./inspect.ts";
export { load } from "./load.ts";
export type { Header, Module, TransformMethods } from "./module.ts";
export { type HostLanguage, hostDeclaration } from "./reflect/host-declaration.ts";
export { type LinkedStages, linkStages, type StageToLink } from "./reflect/link.ts";
export type { PipelineBinding } from "./reflect/link-bindings.ts";
export type { PushConstantRange } from "./reflect/link-buffers.ts";
export type { StageConnection } from "./reflect/link-locations.ts";
export { mergeBindGroupLayouts } from "./reflect/merge-layouts.ts";
export type { LinkPlace, LinkProblem } from "./reflect/stage.ts";
export type * from "./reflect/types.ts";
export type { ReflectMethods } from "./reflect.ts";
export { readValue } from "./run/read.ts";
export type * from "./run/types.ts";
export type { RunMethods } from "./run.ts";
export type { TraceMethods, TraceRequest, TraceStep } from "./trace.ts";
export type { Change, Decision, PassInfo, TransformStep } from "./transform.ts";
export { optimizeSequence, passes } from "./transform.ts";
export type { ValidationOption, ValidationOptions } from "./validation-options.ts";
export { targetEnvironments, validationOptions } from "./validation-options.ts";
export type {
  Wgsl,
  WgslConstant,
  WgslEntryPoint,
  WgslExplanation,
  WgslMethods,
  WgslResource,
  WgslSpan,
  WgslUnsupported,
} from "./wgsl.ts";
export type { WgslBindGroupLayout, WgslLayoutEntry, WgslTexelFormat } from "./wgsl-layouts.ts";
export type { WgslOptions } from "./wgsl-options.ts";
