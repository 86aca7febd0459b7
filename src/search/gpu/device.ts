// A WebGPU device, and the shaders that have been compiled for it.

import { messageOf, RunError } from "../../base/errors.js";
import { webGpu } from "../../base/platform.js";
import { shaders } from "../../generated/shaders.js";
import type { Subsets } from "../families/subsets.js";
import { CONSTANTS, ITEM_BITS } from "./layout.js";

/** Node has no global names for WebGPU's flags. */
const COMPUTE_STAGE = 4;
/** The first bindings of shaders/search.wgsl are only read. */
const BINDINGS = [...Array(5).fill("read-only-storage"), "storage", "storage"];

const NO_ADAPTER =
  "WebGPU found no GPU. Install the GPU's driver, which on Linux is its Vulkan driver and libvulkan1. In a browser, WebGPU must be switched on.";

function shaderFor({ size, max }: Subsets, outcomes: boolean): string {
  const source = size > 0 ? "sets" : "tree";
  const constants = Object.entries({ ...CONSTANTS, ITEM_BITS: ITEM_BITS[source] });
  return [
    ...constants.map(([name, value]) => `const ${name} = ${value}u;`),
    max > 32 ? shaders.word64 : shaders.word32,
    outcomes ? shaders.outcomes : shaders.values,
    shaders[source],
    shaders.search,
  ].join("\n");
}

export class Device {
  readonly name: string;
  readonly isSoftware: boolean;
  readonly gpu: GPUDevice;
  readonly layout: GPUBindGroupLayout;

  /** In Node this must outlive the device, or the process aborts. It also keeps the process alive. */
  readonly #held: GPU[];
  readonly #pipelines = new Map<string, Promise<GPUComputePipeline>>();
  #loss: string | undefined;

  constructor(entry: GPU, { info }: GPUAdapter, gpu: GPUDevice) {
    this.#held = [entry];
    this.gpu = gpu;
    this.name = info.description || `${info.vendor} ${info.architecture}`.trim() || "unnamed";
    this.isSoftware = info.isFallbackAdapter;
    this.layout = gpu.createBindGroupLayout({
      entries: BINDINGS.map((type, binding) => ({
        binding,
        visibility: COMPUTE_STAGE,
        buffer: { type },
      })),
    });
    gpu.lost.then(({ message }) => {
      this.#loss = message;
    });
  }

  async #compile(code: string): Promise<GPUComputePipeline> {
    const module = await this.checked(() => this.gpu.createShaderModule({ code }));
    return this.gpu.createComputePipelineAsync({
      layout: this.gpu.createPipelineLayout({ bindGroupLayouts: [this.layout] }),
      compute: { module },
    });
  }

  pipeline(sets: Subsets, outcomes: boolean): Promise<GPUComputePipeline> {
    const code = shaderFor(sets, outcomes);
    const pipeline =
      this.#pipelines.get(code) ??
      this.#compile(code).catch((cause: unknown) => {
        const message = messageOf(cause).replace(/\s+/g, " ").trim();
        throw new Error(`its compiler refused a shader: ${message}`, { cause });
      });
    this.#pipelines.set(code, pipeline);
    return pipeline;
  }

  /** Makes some calls, and throws if one was refused. WebGPU itself would go on in silence. */
  async checked<T>(calls: () => T): Promise<T> {
    const filters = ["validation", "out-of-memory", "internal"] as const;
    for (const filter of filters) this.gpu.pushErrorScope(filter);
    const result = calls();
    const errors = await Promise.all(filters.map(() => this.gpu.popErrorScope()));
    const failure = this.#loss ?? errors.find((error) => error !== null)?.message;
    if (failure !== undefined) throw new Error(failure);
    return result;
  }

  async close(): Promise<void> {
    this.gpu.destroy();
    await this.gpu.lost;
    this.#pipelines.clear();
    this.#held.pop();
  }
}

/** @throws {@link RunError} if there is no WebGPU, or no adapter. */
export async function openDevice(): Promise<Device> {
  const entry = await webGpu();
  const adapter = await entry.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new RunError(NO_ADAPTER);
  return new Device(entry, adapter, await adapter.requestDevice());
}
