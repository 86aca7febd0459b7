// A folder imports only from those before it in this list. docs/architecture.md says what each holds.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/programs.js";

const LAYERS = [
  "src/generated",
  "src/base",
  "src/text",
  "src/formula",
  "src/engine",
  "src/patterns",
  "src/periods",
  "src/game",
  "src/misere",
  "src/rulesets",
  "src/checks",
  "src/runtime",
  "src/tables",
  "src/sums",
  "src/graphs",
  "src/search",
  "src/laws",
  "src/pictures",
  "src/io",
  "src/cluster",
  "src/api",
  "src",
  "bench",
  "src/cli",
  "web",
];

/** Who may import less than that, and what. */
const NARROWER = [
  // A wrong bound of a solver must not certify itself.
  [/^src\/checks\//, /^src\/(base|text|game|checks)\/|^src\/rulesets\/(.*rules|rule\/walk)\.ts$/],
  // But a search reads a short table sooner from the plain definition than from the engine.
  [/^src\/(tables|sums|graphs|search(?!\/figures)|laws)\//, /^(?!src\/checks\/)/],
  [/^src\/runtime\//, /^src\/(generated|base|text|engine|runtime)\//],
  [/^src\/cli\//, /^src\/(api|io|base|cli)\/|^bench\/|^src\/index\.ts$/],
  [
    /^web\//,
    /^web\/|^src\/(index|base\/board|engine\/values|io\/migrations|rulesets\/gallery|pictures\/\w+)\.ts$/,
  ],
];

const IMPORT = /(?:^(?:import|export) (type )?(?:[^"';]* from )?|import\()"(\.[^"]*)\.js"/gm;

const files = ["src", "bench", "web"]
  .flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
  )
  .filter((path) => /\.tsx?$/.test(path) && !path.startsWith("src/generated"));

const imports = files.flatMap((from) =>
  Array.from(readFileSync(join(ROOT, from), "utf8").matchAll(IMPORT), ([, type, path]) => {
    const stem = relative(ROOT, join(ROOT, dirname(from), path));
    return {
      from,
      to: files.includes(`${stem}.tsx`) ? `${stem}.tsx` : `${stem}.ts`,
      isType: Boolean(type),
    };
  }),
);

function layerOf(path) {
  const [first, second] = dirname(path).split("/");
  return LAYERS.indexOf(first === "src" && second ? `src/${second}` : first);
}

const spelt = (some) => some.map(({ from, to }) => `${from} -> ${to}`);

test("every file lies in a layer", () => {
  expect(imports.length).toBeGreaterThan(files.length);
  expect(files.filter((path) => layerOf(path) < 0)).toEqual([]);
});

test("imports go down the layers", () => {
  expect(spelt(imports.filter(({ from, to }) => layerOf(to) > layerOf(from)))).toEqual([]);
});

test.each(NARROWER)("%s keeps to its narrower rule", (importer, allowed) => {
  expect(spelt(imports.filter(({ from, to }) => importer.test(from) && !allowed.test(to)))).toEqual(
    [],
  );
});

test("a ruleset knows another only by its rules", () => {
  const rulesetOf = (path) => /^src\/rulesets\/(\w+)\//.exec(path)?.[1];
  const crossing = imports.filter(
    ({ from, to }) => rulesetOf(from) && rulesetOf(to) && rulesetOf(from) !== rulesetOf(to),
  );
  expect(spelt(crossing.filter(({ to }) => !to.endsWith("/rules.ts")))).toEqual([]);
});

test("no imports of values go round in a circle", () => {
  const circles = [];
  const done = new Set();
  function visit(path) {
    const file = path.at(-1);
    if (done.has(file)) return;
    for (const { to } of imports.filter(({ from, isType }) => from === file && !isType)) {
      if (path.includes(to)) circles.push([...path.slice(path.indexOf(to)), to].join(" -> "));
      else visit([...path, to]);
    }
    done.add(file);
  }
  for (const file of files) visit([file]);
  expect(circles).toEqual([]);
});
