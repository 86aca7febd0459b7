// Graph files as other programs save them.

import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { graph, toDot } from "../../src/graphs.js";
import { InputError, value } from "../../src/index.js";
import { holds } from "../support/games.js";
import { grundy, lacks, run, scratch } from "../support/programs.js";
import { range } from "../support/sets.js";

const valuesOf = ({ names, values }) =>
  Object.fromEntries(names.map((name, at) => [name, values[at]]));

function solveFile(name, text, ...flags) {
  const path = scratch()(name);
  writeFileSync(path, text);
  const { status, stdout, stderr } = grundy("graph", path, "--json", ...flags);
  return { values: status === 0 ? JSON.parse(stdout).values : status, stderr };
}

test.each([
  "digraph {\n  x -> y;\n  y -> z;\n}",
  '/* a game */\nstrict digraph "G 1" { rankdir=LR; node [shape=box]; x -> y [label="take 1"]; subgraph s { y:n -> { z } } }',
  "digraph{x->y->z}",
  '{"directed":true,"graph":{},"nodes":[{"id":"x"},{"id":"y"},{"id":"z"}],"links":[{"source":"x","target":"y"},{"source":"y","target":"z"}]}',
  "x y {}\ny z {'weight': 2, 'kind': 'take'}\n",
])("%j is a chain of three", async (text) =>
  expect(valuesOf(await graph(text))).toEqual({ x: 0, y: 1, z: 0 }),
);

test.each([
  ['{"a":["b"],"a":["c"]}', /"a" comes twice/],
  ["[[9007199254740993, 9007199254740992]]", /too long to be exact/],
  ['{"directed":false,"nodes":[{"id":"x"}],"edges":[]}', /undirected/],
  ["graph { a -- b }", /undirected/],
  ["digraph { a -> b [dir=both] }", /dir/],
  ["digraph {\n a -> }", /DOT cannot be read at line 2/],
  ["graph [\n directed 1\n node [\n id 0\n ]\n]", /GML/],
  ['<?xml version="1.0"?>\n<graphml/>', /GraphML/],
  ["*Vertices 2\n*Arcs\n1 2", /Pajek/],
  ["graph TD\n a --> b", /Mermaid/],
  ["x: y\ny: z\nz:", /line 1.*colon/],
  ["(a, b)\n(b, c)", /one position or a move/],
  ["a<->b", /one way/],
])("%j is refused", (text, message) => expect(graph(text)).rejects.toThrow(message));

test("a CSV file has one delimiter, and # may start a name", () => {
  expect(solveFile("a.csv", "1,1;1,0\n1,0;0,0\n").values).toEqual({ "1,1": 0, "1,0": 1, "0,0": 0 });
  expect(solveFile("a.csv", "from,to\nx;1,y\n")).toEqual({
    values: { "x;1": 1, y: 0 },
    stderr: "",
  });
  expect(solveFile("a.csv", "x;1,y\n").stderr).toMatch(/could end at "," or at ";"/);
  expect(solveFile("a.csv", "a,b\nb,c\nc;d\n").stderr).toMatch(/line 3.*another delimiter/);
  expect(solveFile("a.csv", "# a, game\nfrom,to\nx,#2\n#2,y\n").values).toEqual({
    x: 0,
    "#2": 1,
    y: 0,
  });
});

test.each([
  ["a.txt", "4 3\n1 2\n1 3\n2 3\n", { 4: 1 }, { 1: 2, 2: 1, 3: 0 }],
  ["a.csv", "u,v\nx,y\ny,z\n", { u: 1, v: 0 }, { x: 0, y: 1, z: 0 }],
])("a first line that may be no move needs a flag: %s", (name, text, first, rest) => {
  const values = { ...first, ...rest };
  expect(solveFile(name, text)).toEqual({
    values: 2,
    stderr: expect.stringMatching(/--no-header.*--header/),
  });
  expect(solveFile(name, text, "--no-header")).toEqual({ values, stderr: "" });
  expect(solveFile(name, text, "--header")).toEqual({ values: rest, stderr: "" });
});

test("a drawing reads back as its game, whatever the names", () =>
  holds(
    [
      fc.uniqueArray(
        fc.string({ unit: "binary", maxLength: 5 }).map((name) => `<${name}>`.normalize()),
        { minLength: 1 },
      ),
    ],
    60,
    async (names) => {
      const game = await graph(names.map((name, at) => [name, ...names.slice(at + 1, at + 2)]));
      expect(valuesOf(await graph(toDot(game)))).toEqual(valuesOf(game));
    },
    [[["a\\", 'b"', "c&amp;", "d\\n*1", "e".repeat(20_000), "p0"]]],
  ));

test.skipIf(lacks(run("dot", ["-V"]).status === 0, "Graphviz"))(
  "Graphviz draws a long name",
  async () => {
    const input = toDot(await graph([["x".repeat(100_000), "\u001b"]]));
    expect(run("dot", ["-Tsvg"], { input })).toMatchObject({ status: 0, stderr: "" });
  },
);

test("any text is a graph, or is refused", () => {
  const pieces = 'a b 1 digraph graph { } [ ] -> -- " : , ; # = \\'.split(" ").concat(" ", "\n");
  return holds([fc.array(fc.constantFrom(...pieces), { maxLength: 12 })], 3000, async (parts) => {
    const result = await graph(parts.join("")).catch((error) => error);
    if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
    else expect(valuesOf(await graph(toDot(result)))).toEqual(valuesOf(result));
  });
});

test("no name steers the terminal", () => {
  const path = scratch();
  const name = "a\u001b[2J\0\u009b\u202e";
  writeFileSync(path("game.json"), JSON.stringify([["b", name]]));
  writeFileSync(path("cycle.json"), JSON.stringify([[name, name]]));
  for (const args of [
    ["graph", path("game.json")],
    ["graph", path("game.json"), "--json"],
    ["graph", path("game.json"), "--dot"],
    ["solve", `graph:${path("game.json")}@b`],
    ["graph", path("cycle.json")],
  ]) {
    const { stdout, stderr } = grundy(...args);
    expect(stdout + stderr).toMatch(/^[ -~\n]*u202e[ -~\n]*$/);
  }
});

test("a position of very many moves does not widen every row", () => {
  const path = scratch()("star.txt");
  writeFileSync(
    path,
    range(1, 30_000)
      .map((leaf) => `root ${leaf}\n`)
      .join(""),
  );
  expect(grundy("graph", path).stdout.length).toBeLessThan(2e6);
});

test("a graph from a function knows its positions, and value takes one", async () => {
  const game = await graph({
    start: [4, 5],
    moves: ([a, b]) => [
      ...range(0, a - 1).map((left) => [left, b]),
      ...range(0, b - 1).map((left) => [a, left]),
    ],
  });
  expect([game.valueAt([4, 5]), game.valueAt("[1,2]"), await value(game.at([4, 2]))]).toEqual([
    1,
    3,
    6n,
  ]);
});

test("DOT may have HTML labels, and names joined by plus signs", async () => {
  const game = await graph('digraph { a [label=<<b>x; y]</b>>]; a -> "b" + "c"; }');
  expect(valuesOf(game)).toEqual({ a: 1, bc: 0 });
});
