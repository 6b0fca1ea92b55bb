export interface SpirvErrorDetails {
  line?: number;
  column?: number;
  wordOffset?: number;
  ids?: number[];
}

/** Every refusal. A module that is merely invalid loads, and has diagnostics. */
export class SpirvError extends Error {
  override name = "SpirvError";
  /** Stable, unlike the message. */
  code: string;
  /** In text input, counted from 1. */
  declare line?: number;
  declare column?: number;
  /** In binary input. */
  declare wordOffset?: number;
  /** The ids that the message is about. */
  declare ids?: number[];

  constructor(code: string, message: string, details: SpirvErrorDetails = {}) {
    super(message);
    this.code = code;
    Object.assign(this, details);
  }
}
