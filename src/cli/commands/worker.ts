import type { Command } from "commander";
import { print, toJson } from "../output/print.js";
import { addGpuFlags, addThreadFlags, type RunFlags, withRun } from "../run.js";

const EXAMPLES = `
Examples:
  grundy worker --redis redis://10.0.0.5:6379
  GRUNDY_REDIS_URL=rediss://:password@example.com grundy worker --threads 8`;

export function addWorker(program: Command): void {
  addGpuFlags(addThreadFlags(program.command("worker")))
    .summary("compute the searches that a Redis holds")
    .description("Join a cluster, and compute chunks of its searches until Ctrl-C or SIGTERM.")
    .option("--redis <url>", "the cluster's Redis (default: $GRUNDY_REDIS_URL)")
    .addHelpText("after", EXAMPLES)
    .action(async (flags: RunFlags & { redis?: string }) => {
      const { startWorker } = await import("../../api/cluster.js");
      const chunks = await withRun(flags, undefined, async (options) => {
        const { signal } = options;
        const worker = await startWorker({ ...options, redis: flags.redis, gpu: flags.gpu });
        if (signal.aborted) void worker.close();
        signal.addEventListener("abort", () => worker.close());
        await worker.ended;
        return worker.chunks;
      });
      if (flags.json) await print(`${toJson({ chunks })}\n`);
    });
}
