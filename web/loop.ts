// The plain JavaScript loop that the Benchmark view races, in a worker of its own.

export interface LoopRequest {
  readonly moves: number[];
  readonly count: number;
}

self.onmessage = ({ data: { moves, count } }: MessageEvent<LoopRequest>) => {
  const started = performance.now();
  const values = new Uint16Array(count);
  const stamps = new Int32Array(moves.length + 1);
  for (let heap = 0; heap < count; heap++) {
    for (let index = 0; index < moves.length && moves[index] <= heap; index++)
      stamps[values[heap - moves[index]]] = heap + 1;
    let least = 0;
    while (stamps[least] === heap + 1) least++;
    values[heap] = least;
  }
  postMessage({ milliseconds: performance.now() - started, values }, { transfer: [values.buffer] });
};
