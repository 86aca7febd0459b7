import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  checkHomomorphism,
  coinGame,
  graph,
  linearGame,
  linearGameOf,
  quotient,
  toDot,
} from "../../src/graphs.js";
import { solve, verify } from "../../src/index.js";
import { mexOf, subsets } from "../reference/games.js";
import { holds } from "../support/games.js";
import { grundy, grundyJson, scratch } from "../support/programs.js";
import { range } from "../support/sets.js";

/** Moves that lead to lower numbers, in any order and with repeats. */
const edgeLists = (most) =>
  fc
    .array(fc.tuple(fc.nat(most), fc.nat(most)), { maxLength: 4 * most, size: "max" })
    .map((pairs) => pairs.filter(([from, to]) => from > to));

test("values, lengths, layers and quotients match their definitions", () =>
  holds([edgeLists(25)], 150, async (edges) => {
    const game = await graph(edges);
    const optionsOf = (position) => edges.filter(([from]) => from === position).map(([, to]) => to);
    const [values, lengths, sets, layers] = [[], [], [], []];
    for (const position of range(0, 25)) {
      const options = optionsOf(position);
      values.push(mexOf(options.map((option) => values[option])));
      lengths.push(Math.max(0, ...options.map((option) => lengths[option] + 1)));
      sets.push(`{${[...new Set(options.map((option) => sets.indexOf(sets[option])))].sort()}}`);
    }
    for (let layer = 0, winning = []; layer < 26; layer++) {
      const losing = range(0, 25).filter((position) =>
        optionsOf(position).every((option) => winning.includes(option)),
      );
      winning = range(0, 25).filter((position) =>
        optionsOf(position).some((option) => losing.includes(option)),
      );
      for (const position of [...losing, ...winning]) layers[position] ??= layer;
    }
    const byName = (figures) => game.names.map((name) => figures[name]);
    expect([[...game.values], [...game.lengths], [...game.layers]]).toEqual(
      [values, lengths, layers].map(byName),
    );

    const small = await quotient(game, "compatible");
    expect([...small.classes.values()]).toEqual(
      game.names.map((name) => game.names.find((other) => sets[other] === sets[name])),
    );
    expect(checkHomomorphism(game, small.graph, small.classes).ok).toBe(true);
    const nim = await quotient(game, "semicompatible");
    for (const [name, image] of nim.classes)
      expect([nim.graph.lengthAt(image), nim.graph.optionsOf(image).length]).toEqual([
        values[name],
        values[name],
      ]);
  }));

test.each([
  "\ufefffrom to\r\n# a note\r\na -> b\r\n\r\nb,c\r\na\tc # too\r\na→b",
  "Title\nto from weight\nb a 1\nc b 1\nc a 2",
  '{"a": ["b", "c"], "b": ["c"]}',
  '[["a", "b"], ["b", "c"], ["a", "c"]]',
  '{"nodes": [{"id": "a"}], "edges": [{"source": "a", "target": "b"}, {"from": "b", "to": "c"}, ["a", "c"]]}',
])("%j is the heap *2", async (text) => {
  expect(await graph(text.replace("\ufeff", ""))).toMatchObject({
    names: ["a", "b", "c"],
    values: Uint32Array.of(2, 1, 0),
  });
});

test("nested sets, and a function", async () => {
  expect(await graph("{{}, {{}}, {∅, {}}}")).toMatchObject({
    names: ["{}", "{{}}", "{{},{{}}}"],
    values: Uint32Array.of(0, 1, 2),
  });
  const wythoff = await graph({
    start: [12, 12],
    moves: ([a, b]) =>
      range(1, 12)
        .flatMap((k) => [
          [a - k, b],
          [a, b - k],
          [a - k, b - k],
        ])
        .filter((pair) => Math.min(...pair) >= 0),
  });
  expect(wythoff.winningMoves("[6,11]")).toEqual(["[6,10]"]);
  await expect(graph("{{}")).rejects.toThrow(/brace/);
  await expect(graph("a b\nc d e")).rejects.toThrow(/line 2/);
});

test("a chain a million deep", async () => {
  const chain = await graph({ start: 1e6, moves: (heap) => (heap > 0 ? [heap - 1] : []) });
  expect([chain.valueAt(1e6), chain.lengthAt(1e6), chain.layers[0]]).toEqual([0, 1e6, 5e5]);
  expect((await graph("{".repeat(1e5) + "}".repeat(1e5))).lengths.at(-1)).toBe(1e5 - 1);
});

test("a cycle is shown, and a map that is no homomorphism gets a counterexample", async () => {
  await expect(graph("s a\na b\nb c\nc a")).rejects.toThrow("cycle a -> b -> c -> a.");
  await expect(graph("a a")).rejects.toThrow("cycle a -> a.");
  const { counterexample } = checkHomomorphism(
    await graph("2 -> 1\n1 -> 0"),
    await graph("odd even"),
    (name) => (name % 2 ? "odd" : "even"),
  );
  expect(counterexample).toEqual({ position: "2", image: "even", missing: [], extra: ["odd"] });
});

test("a graph is a component of a sum", async () => {
  const game = await graph("a b\nb c\na c\nz a");
  expect((await solve([game.at("a"), "nim@1"])).moves).toEqual([
    { component: 0, from: "a", to: ["b"] },
  ]);
  expect(await verify([game.at("a"), "nim@4"])).toMatchObject({ ok: true, positions: 15 });
});

test("the command reads CSV, keeps odd names as text, and draws", async () => {
  const path = scratch()("game.csv");
  writeFileSync(path, '\ufeffFrom,To\r\n"x, ""y""",__proto__\n__proto__ , end,\r\nalone,\r\n');
  const { values, classes } = grundyJson("graph", path);
  expect([Object.entries(values), classes]).toEqual([
    [
      ['x, "y"', 0],
      ["__proto__", 1],
      ["end", 0],
      ["alone", 0],
    ],
    3,
  ]);
  expect(grundyJson("graph", path, "--quotient", "semicompatible").values).toEqual({
    "*0": 0,
    "*1": 1,
  });
  expect(grundyJson("solve", `graph:${path}@__proto__`).moves).toEqual([
    { component: 0, from: "__proto__", to: ["end"] },
  ]);
  expect(grundy("value", `graph:${path}@nowhere`).status).toBe(2);
  expect(toDot(await graph([['"\\', "b"]]))).toBe(
    'digraph game {\n  p0 [label="\\"\\\\\\n*1", grundy_name="0022005c"];\n  p0 -> p1 [style=bold];\n  p1 [label="b\\n*0", style=filled];\n}\n',
  );
});

test("a long CSV file is read across its pieces, and a bad row is named by its line", () => {
  const path = scratch()("chain.csv");
  const rows = Array.from({ length: 9000 }, (_, index) => `"é${index + 1}",é${index}\r\n`);
  writeFileSync(path, rows.join(""));
  expect(grundyJson("graph", path)).toMatchObject({ positions: 9001, lengths: { é9000: 9000 } });
  writeFileSync(path, rows.toSpliced(7000, 0, "# a comment\r\n", "a,b,c\r\n").join(""));
  expect(grundy("graph", path)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("line 7002: A move is two names"),
  });
});

/** Every position's value by the direct walk, or undefined if there is a cycle. */
function walkLinear(dimension, moves) {
  const values = [];
  const isOdd = (bits) => bits.toString(2).replaceAll("0", "").length % 2;
  const optionsOf = (vector) =>
    moves.filter(({ test }) => isOdd(vector & test)).map(({ flip }) => vector ^ flip);
  const vectors = range(0, 2 ** dimension - 1);
  for (const _ of vectors) {
    for (const vector of vectors)
      if (values[vector] === undefined && optionsOf(vector).every((option) => option in values))
        values[vector] = mexOf(optionsOf(vector).map((option) => values[option]));
  }
  return vectors.every((vector) => vector in values) ? values : undefined;
}

test("linear games match the direct walk, and are refused exactly when they have a cycle", async () => {
  let solved = 0;
  await holds(
    [fc.array(fc.record({ test: fc.nat(7), flip: fc.nat(7) }), { minLength: 1, maxLength: 4 })],
    1500,
    async (moves) => {
      const values = walkLinear(3, moves);
      if (!values) return void (await expect(linearGame(3, moves)).rejects.toThrow(/for ever/));
      const game = await linearGame(3, moves);
      expect(values.map((_, vector) => game.valueAt(vector))).toEqual(values);
      const span = game.losingBasis.reduce(
        (sums, vector) => sums.flatMap((sum) => [sum, sum ^ Number(vector)]),
        [0],
      );
      expect(span.sort()).toEqual(range(0, 7).filter((vector) => values[vector] === 0));
      solved++;
    },
  );
  expect(solved).toBeGreaterThan(100);
});

test("L(G) holds a copy of G, and is linear", () =>
  holds([edgeLists(5)], 30, async (edges) => {
    const game = await graph(edges);
    const linear = await linearGameOf(game);
    expect(linear.values).toEqual([...game.values]);
    for (const set of range(0, 2 ** linear.dimension - 1))
      expect(linear.valueAt(set)).toBe(mexOf(linear.optionsOf(set).map(linear.valueAt)));
  }));

test("Mock Turtles, and Mogul's Golay code", async () => {
  const upTo = (most) => (coin) =>
    range(0, most - 1).flatMap((size) => [...subsets(size, coin - 1, 0)]);
  expect((await coinGame(12, upTo(3))).values).toEqual([1, 2, 4, 7, 8, 11, 13, 14, 16, 19, 21, 22]);
  const mogul = await coinGame(24, upTo(7));
  expect([mogul.values.at(-1), mogul.losingBasis.length]).toEqual([4004, 12]);
});
