// The export that scripts/glslang-factory.ts adds to the package.
declare module "@webgpu/glslang/dist/web-devel/glslang.js" {
  export interface Glslang {
    /** Throws if the source has an error, after printing the compiler's log. */
    compileGLSL(text: string, stage: string, withLines: boolean, spirvVersion: string): Uint32Array;
  }

  export function startGlslang(settings: {
    wasmBinary: ArrayBuffer;
    print(line: string): void;
    printErr(line: string): void;
    onRuntimeInitialized(this: Glslang): void;
    onAbort(reason: unknown): void;
  }): void;
}
