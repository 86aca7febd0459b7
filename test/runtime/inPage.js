// What every browser runs, with the built library. It sends its results to the page's server.

const { RULES } = globalThis;
const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

async function results() {
  let workers = 0;
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      workers++;
    }
  };
  if (location.hash === "#unshared") delete globalThis.SharedArrayBuffer;
  // As on a larger machine, whose pool needs more memories than WebKit has large ones.
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 });
  const grundy = await import("/dist/index.js");
  const small = (await grundy.table("2,5,7", 8)).join("");
  const workersForSmall = workers;
  const squares = await grundy.table("squares", 3e6, { threads: 2 });
  const workersForLong = workers;

  const streams = Array.from({ length: 200 }, () => grundy.stream("2,5,7", { to: 22e3 }));
  const streamSums = await Promise.all(
    streams.map(async (chunks) => sumOf((await chunks.next()).value.values)),
  );
  const many = await Promise.all(Array.from({ length: 2000 }, () => grundy.table("2,5,7", 8)));
  for (const [index, chunks] of streams.entries())
    for await (const { values } of chunks) streamSums[index] += sumOf(values);

  let streamed = 0;
  for await (const { values } of grundy.stream("squares", { to: 1e6 })) streamed += sumOf(values);
  const lengths = [];
  for await (const { values } of grundy.tables(["squares", "cubes", "1,2"], 3e5))
    lengths.push(values.length);
  const games = Array.from({ length: 64 }, (_, at) => [1, 70_000 + at]);
  const ruleTables = [];
  for (const rule of RULES)
    ruleTables.push(
      await grundy.table(rule, 70, { kernel: "rule" }).then(
        (values) => [...values],
        (error) => error.message,
      ),
    );
  return {
    ruleTables,
    isolated: crossOriginIsolated,
    small,
    workersForSmall,
    workersForLong,
    squares: squares.buffer instanceof ArrayBuffer && sumOf(squares),
    many: [...new Set(many.map((values) => values.join("")))],
    streamSums: [...new Set(streamSums)],
    streamed,
    lengths,
    periodSum: (await grundy.search(games)).periodSum,
    losing: (await grundy.outcomes("squares", 4e7)).length,
    sum: String((await grundy.statistics("primes", 1e6)).sum),
    value: String(await grundy.value("1,2@1e100")),
    cancelled: await grundy
      .table("squares", 2e8, { signal: AbortSignal.timeout(400) })
      .catch((error) => error.name),
    refused: await grundy.table("0", 5).catch((error) => error instanceof grundy.InputError),
  };
}

const body = JSON.stringify(await results().catch((error) => ({ error: String(error) })));
await fetch("/results", { method: "POST", body });
