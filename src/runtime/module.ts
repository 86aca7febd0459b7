import { fromBase64 } from "../base/platform.js";
import { kernelsBase64 } from "../generated/kernelsBase64.js";

let compiled: WebAssembly.Module | undefined;

/** The kernels, compiled once, on first use. Workers are handed this same module. */
export function kernelsModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(fromBase64(kernelsBase64));
  return compiled;
}
