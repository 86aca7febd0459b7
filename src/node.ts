// `grundy-wasm/node`: the part of the public API that touches files.

export type { Audit } from "./api/audit.js";
export { type CheckTableOptions, checkTable } from "./api/checkTable.js";
export { TableFileError, type TableFileProblem } from "./io/binReader.js";
export { openTable, type TableFile } from "./io/openTable.js";
