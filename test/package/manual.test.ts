// Runs every example of the manual, a page at a time, in a folder of its own.
//
//   js        a module. A line that ends in "; // VALUE" must give what inspects as VALUE.
//   sh        each line must exit 0. Lines of npm's own are run by CI and install.test.ts instead.
//   console   each "$ " line must print the lines after it, but for the seconds.
//
// None may draw a note.

import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { countSlots } from "../../src/cluster/slots.js";
import { CLI, lacks, ROOT, run, scratch, start } from "../support/programs.js";
import { hasRedis, startRedis } from "../support/redis.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const PRELUDE = `import { equal } from "node:assert/strict";
import { inspect } from "node:util";
const shows = (value, text) => equal(inspect(value, { depth: 9, breakLength: Infinity, compact: true }).replace(/\\(\\d+\\) /g, " ").replace(/\\s/g, ""), text.replace(/\\s/g, "").replaceAll('"', "'"));
`;

function examplesOf(page) {
  return [
    ...readFileSync(join(ROOT, page), "utf8").matchAll(/^```(js|sh|console)\n([\s\S]*?)^```/gm),
  ];
}

test.for(PAGES.filter((page) => examplesOf(page).length > 0))(
  "the examples of %s",
  async (page, { skip }) => {
    const path = scratch();
    mkdirSync(path("node_modules/.bin"), { recursive: true });
    symlinkSync(ROOT, path("node_modules/grundy-wasm"));
    symlinkSync(CLI, path("node_modules/.bin/grundy"));
    const env = { ...process.env, PATH: `${path("node_modules/.bin")}:${process.env.PATH}` };
    if (page.includes("cluster")) {
      skip(lacks(hasRedis, "redis-server"));
      const { url, client } = await startRedis();
      env.GRUNDY_REDIS_URL = url;
      start("worker", "--redis", url, "--threads", 1);
      await vi.waitUntil(() => countSlots(client), { timeout: 60_000 });
    }
    function shell(line) {
      const { status, stdout, stderr } = run(
        "bash",
        ["-o", "pipefail", "-c", line.replace(/^(npm ci && )?npx /, "")],
        { cwd: path(), env },
      );
      expect(status, `${line}\n${stderr}`).toBe(0);
      expect(stderr, line).not.toMatch(/note:/);
      return stdout;
    }
    const timeless = (text) => text.replace(/(seconds\W+)[\d.]+/g, "$1").trim();
    for (const [, language, text] of examplesOf(page)) {
      if (language === "js") {
        const checked = text.replace(
          /^(\s*)(.+); \/\/ (.+)$/gm,
          (_, indent, code, value) => `${indent}shows(${code}, ${JSON.stringify(value)});`,
        );
        writeFileSync(path("example.mjs"), PRELUDE + checked);
        shell("node example.mjs");
      } else if (language === "sh") {
        for (const line of text.trim().split("\n"))
          if (!/\bnpm (test|run|install|pack)/.test(line)) shell(line);
      } else {
        for (const [, line, printed] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm))
          expect(timeless(shell(line))).toBe(timeless(printed));
      }
    }
  },
);

test("every link between pages leads somewhere", () => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\w -]/gu, "")
        .replaceAll(" ", "-"),
    );
  for (const page of PAGES) {
    const prose = readFileSync(join(ROOT, page), "utf8").replace(/^```.*?^```/gms, "");
    for (const [, file, anchor] of prose.matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
      const target = readFileSync(file ? join(ROOT, page, "..", file) : join(ROOT, page), "utf8");
      if (anchor) expect(anchorsOf(target), `${page}: ${file}#${anchor}`).toContain(anchor);
    }
  }
});
