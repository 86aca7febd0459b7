// The package as users get it: packed, and installed in an empty folder.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { lacksChromium, newPage, serve } from "../support/browser.js";
import { lacks, ROOT, run } from "../support/programs.js";

const folder = mkdtempSync(join(tmpdir(), "grundy-package-"));
const [source, user, tarball] = ["source", "user", "grundy-wasm.tgz"].map((name) =>
  join(folder, name),
);
const tool = (name) => join(ROOT, "node_modules/.bin", name);

function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = run(program, args, { cwd, timeout: 240_000 });
  expect(status, stdout + stderr).toBe(0);
  return stdout.trim();
}

function install(into, what) {
  mkdirSync(into);
  writeFileSync(join(into, "package.json"), '{ "type": "module" }');
  succeed(into, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", what);
}

/** A table that is long enough for workers, and a search. */
const JOB =
  'Promise.all([table("squares", 1e6), search({ size: 3, max: 60 })]).then(([values, { games }]) => values.reduce((a, b) => a + b, 0) + " " + games)';
const ANSWER = "56447314 34220";

// Packing builds, so it runs on a copy: other tests are using dist/.
beforeAll(() => {
  mkdirSync(source);
  succeed(
    ROOT,
    "sh",
    "-c",
    'tar c --exclude=./.git --exclude=./node_modules --exclude=./dist --exclude=./build . | tar x -C "$0"',
    source,
  );
  succeed(source, "ln", "-s", join(ROOT, "node_modules"));
  succeed(source, "sh", "-c", 'npm pack && mv *.tgz "$0" && rm node_modules', tarball);
  install(user, tarball);
}, 300_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("it runs from import, require and the command, with no build tool and no Redis client", () => {
  const node = (type, program) =>
    succeed(user, process.execPath, `--input-type=${type}`, "-e", program);
  expect(
    node("module", `import { search, table } from "grundy-wasm"; console.log(await ${JOB})`),
  ).toBe(ANSWER);
  expect(
    node("commonjs", `const { search, table } = require("grundy-wasm"); ${JOB}.then(console.log)`),
  ).toBe(ANSWER);
  expect(succeed(user, "npx", "--no-install", "grundy", "value", "kayles@1e30")).toBe("1");
  expect(succeed(user, "ls", "node_modules")).not.toMatch(
    /assemblyscript|esbuild|typescript|vite|bullmq|ioredis/,
  );
  const { status, stderr } = run(
    "npx",
    ["--no-install", "grundy", "worker", "--redis", "redis://127.0.0.1:1"],
    { cwd: user },
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/npm install bullmq@6 ioredis@6/)]);
});

test("a strict TypeScript program for Node, with no DOM library, compiles and runs", () => {
  writeFileSync(
    join(user, "main.ts"),
    `import { misere, period, prove, search, solve, table } from "grundy-wasm";
     import { graph } from "grundy-wasm/graphs";
     const heap: bigint = (await solve(["nim@2"])).moves[0].from;
     const place: bigint | string = (await solve([(await graph("a b")).at("a")])).moves[0].from;
     const found = await period("2,4,7", { show: true });
     const cycle: number[] = found.proven && found.pattern === undefined ? found.cycle : [];
     const length: number | bigint = found.proven ? found.period : 0;
     const law = await prove("1,2,c");
     const formula: string = law.proven ? law.period : "";
     const quotient = await misere("0.123");
     const repeat: number = quotient.proven ? quotient.period : 0;
     export type Others = [typeof import("grundy-wasm/node"), typeof import("grundy-wasm/cluster")];
     // @ts-expect-error: the types are real.
     const wrong: string = await table("1", 1);
     const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);
     console.log(sum(await table("squares", 1e6)), (await search({ size: 3, max: 60 })).games, heap, place);`,
  );
  succeed(
    user,
    tool("tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--lib",
    "es2023",
    "--typeRoots",
    join(ROOT, "node_modules/@types"),
    "--types",
    "node",
    "main.ts",
  );
  expect(succeed(user, process.execPath, "main.js")).toBe(`${ANSWER} 2n a`);
});

test.skipIf(lacksChromium).each([
  ["a Vite build", "grundy-wasm"],
  ["no bundler", "/node_modules/grundy-wasm/dist/index.js"],
])("it runs in Chromium from %s", async (_, specifier) => {
  const script = `import { search, table } from "${specifier}"; ${JOB}.then((answer) => { document.body.append(answer); });`;
  writeFileSync(join(user, "index.html"), `<script type="module">${script}</script><body></body>`);
  const isBundled = specifier === "grundy-wasm";
  if (isBundled) expect(succeed(user, tool("vite"), "build")).not.toMatch(/externalized/);
  const page = await newPage();
  await page.goto(await serve(isBundled ? join(user, "dist") : user));
  expect(await page.getByText(/^\d+ \d+$/).textContent()).toBe(ANSWER);
});

test("the library bundles for a browser with nothing of Node, in under 350 KB gzipped", async () => {
  const contents = 'export * from "grundy-wasm"; export * from "grundy-wasm/graphs";';
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: user },
    bundle: true,
    format: "esm",
    platform: "browser",
    write: false,
    splitting: true,
    minify: true,
    outdir: "out",
  });
  const bundle = Buffer.concat(outputFiles.map(({ contents }) => contents));
  expect(gzipSync(bundle).length).toBeLessThan(350_000);
});

test("publint and are-the-types-wrong pass", () => {
  succeed(user, tool("publint"), "run", tarball, "--strict");
  succeed(user, tool("attw"), tarball, "--profile", "esm-only");
  expect(readFileSync(join(user, "node_modules/grundy-wasm/dist/THIRD-PARTY.txt"), "utf8")).toMatch(
    /comlink[\s\S]*commander/,
  );
});

test.skipIf(lacks(run("git", ["--version"]).status === 0, "git"))(
  "it installs from a git URL",
  () => {
    succeed(
      source,
      "sh",
      "-c",
      "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test",
    );
    install(join(folder, "cloner"), `git+file://${source}`);
    expect(
      succeed(join(folder, "cloner"), "npx", "--no-install", "grundy", "value", "2,5,7@1e100"),
    ).toBe("1");
  },
  300_000,
);
