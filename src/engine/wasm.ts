// The parts of WebAssembly that the engine passes about. They are spelt out, so that the published
// types compile without the DOM library.

/** A `WebAssembly.Module`, which has no members. */
export type CompiledModule = object;

/** A `WebAssembly.Memory`. */
export interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
  toFixedLengthBuffer(): ArrayBuffer;
  toResizableBuffer(): ArrayBuffer;
}
