// Compiles the kernels, and writes what TypeScript must know of them to src/generated/. All of it
// comes from the compiler, so a mismatch between the two sides fails the type check in the build.

import { readFileSync, writeFileSync } from "node:fs";
import { ClassPrototype } from "assemblyscript";
import asc from "assemblyscript/asc";

/**
 * @param {string} name
 * @param {string} text
 */
export function embed(name, text, file = name) {
  writeFileSync(
    `src/generated/${file}.ts`,
    `export const ${name}: string = ${JSON.stringify(text)};\n`,
  );
}

/**
 * Each struct's size, and each field's offset and type.
 * @param {import("assemblyscript").Program} program
 */
function structsOf(program) {
  const structs = [...program.elementsByName.values()].flatMap((element) =>
    element instanceof ClassPrototype && !element.internalName.startsWith("~lib")
      ? [...(element.instances?.values() ?? [])]
      : [],
  );
  return Object.fromEntries(
    structs.map((struct) => {
      const members = /** @type {import("assemblyscript").PropertyPrototype[]} */ ([
        ...(struct.members?.values() ?? []),
      ]);
      const fields = members.flatMap(({ name, instance }) =>
        instance?.isField ? [[name, [instance.memoryOffset, instance.type.toString()]]] : [],
      );
      return [struct.name, { bytes: struct.nextMemoryOffset, fields: Object.fromEntries(fields) }];
    }),
  );
}

/** @param {string} target One of asconfig.json. */
async function compile(target) {
  /** @type {import("assemblyscript").Program[]} */
  const programs = [];
  const keep = { afterInitialize: (/** @type {never} */ program) => void programs.push(program) };
  const { error } = await asc.main(["--target", target], {
    stderr: process.stderr,
    transforms: [/** @type {never} */ (keep)],
  });
  if (error) throw error;
  return programs[0];
}

/** @param {Buffer} wasm */
function constantsOf(wasm) {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 65536, shared: true });
  const module = new WebAssembly.Module(new Uint8Array(wasm));
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return Object.fromEntries(
    Object.entries(exports).flatMap(([name, global]) =>
      global instanceof WebAssembly.Global && /^[A-Z]/.test(name) ? [[name, global.value]] : [],
    ),
  );
}

export async function buildKernels() {
  const structs = structsOf(await compile("release"));
  const wasm = readFileSync("build/kernels.wasm");
  // A character for each byte compresses to a quarter less than base64 does.
  embed("kernelsText", wasm.toString("latin1"));
  const constants = constantsOf(wasm);
  if (constants.STATIC_END > constants.TURN)
    throw new Error(`The static data ends at ${constants.STATIC_END}, past TURN.`);
  const lines = Object.entries(constants).map(
    ([name, value]) => `export const ${name} = ${value};\n`,
  );
  writeFileSync(
    "src/generated/layout.ts",
    `${lines.join("")}export const STRUCTS = ${JSON.stringify(structs)} as const;\n`,
  );
  // The compiler's types end with a loader that we do not use, and that names the DOM library.
  const [exports] = readFileSync("build/kernels.d.ts", "utf8").split("/** Instantiates");
  writeFileSync(
    "src/generated/bindings.ts",
    `${exports}export type Exports = typeof __AdaptedExports;\n`,
  );
}

/** The same kernels with their asserts, for the tests. */
export async function buildCheckedKernels() {
  await compile("checked");
  embed("kernelsText", readFileSync("build/checked.wasm", "latin1"), "checkedKernels");
}
