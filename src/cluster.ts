// `grundy-wasm/cluster`: searches across many machines. It needs Node, bullmq and ioredis.

export { type ClusterSearchOptions, searchCluster, startWorker } from "./api/cluster.js";
export type { ClusterWorker, WorkerOptions } from "./cluster/worker.js";
