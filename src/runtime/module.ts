import { fromLatin1 } from "../base/platform.js";
import { kernelsText } from "../generated/kernelsText.js";

let compiled: WebAssembly.Module | undefined;

/** The kernels, compiled once, on first use. Workers are handed this same module. */
export function kernelsModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(fromLatin1(kernelsText));
  return compiled;
}
