import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { expect, test, vi } from "vitest";
import { ListEncoder } from "../../src/io/text.js";
import { referenceValues } from "../reference/subtraction.js";
import { CLI, grundy, grundyJson, lacks, run, scratch, start } from "../support/programs.js";
import { range } from "../support/sets.js";

const values = [...referenceValues(range(1, 300), 12_345)];
const rows = (separator) => values.map((value, heap) => `${heap}${separator}${value}\n`).join("");

test.each([
  ["a.txt", "text", `${values.join("\n")}\n`],
  ["plain", "text", `${values.join("\n")}\n`],
  ["a.b", "bfile", rows(" ")],
  ["b014586.txt", "bfile", rows(" ")],
  ["A.CSV", "csv", `heap,value\n${rows(",")}`],
])("%s is written as %s", (name, format, text) => {
  const path = scratch();
  expect(grundy("table", "1-300", 12_345, "--out", path(name))).toMatchObject({
    status: 0,
    stdout: "",
  });
  expect(readFileSync(path(name), "utf8")).toBe(text);
  expect(readdirSync(path())).toEqual([name]);
  expect(grundy("table", "1-300", 12_345, "--format", format).stdout).toBe(text);
});

test("numbers of every length are written exactly", () => {
  const numbers = [
    0,
    2 ** 31 - 1,
    2 ** 31,
    2 ** 53 - 1,
    ...range(1, 15).flatMap((power) => [10 ** power - 1, 10 ** power]),
  ];
  expect(Buffer.from(new ListEncoder("lines").encode(Float64Array.from(numbers))).toString()).toBe(
    `${numbers.join("\n")}\n`,
  );
});

const python = ["/usr/bin/python3", "python3"].find(
  (program) => run(program, ["-c", "import numpy"]).status === 0,
);

test.skipIf(lacks(python, "Python with numpy")).each([
  [3, 100, "uint8"],
  [3, 0, "uint8"],
  [300, 3e6, "uint16"],
  [66_000, 70_000, "uint32"],
])("numpy reads the table of 1-%i to %i as %s, from a file or a pipe", (last, count, type) => {
  const path = scratch();
  grundy("table", `1-${last}`, count, "--out", path("a.npy"));
  writeFileSync(
    path("b.npy"),
    run(process.execPath, [CLI, "table", `1-${last}`, count, "--format", "npy"], {
      encoding: "buffer",
    }).stdout,
  );
  const check = `import numpy, sys\na = numpy.load(sys.argv[1])\nprint(a.dtype, numpy.array_equal(a, numpy.arange(${count}) % ${last + 1}))`;
  for (const name of ["a.npy", "b.npy"])
    expect(run(python, ["-c", check, path(name)]).stdout).toBe(`${type} True\n`);
});

test.each(["a.csv", "a.bin"])("%s is replaced only with --force, and through a link", (name) => {
  const path = scratch();
  writeFileSync(path("real"), "precious");
  symlinkSync(path("real"), path(name));
  expect(grundy("table", "1", 5, "--out", path(name))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(grundy("table", "0", 5, "--out", path(name), "--force").status).toBe(2);
  expect(readFileSync(path("real"), "utf8")).toBe("precious");
  expect(grundy("table", "1", 5, "--out", path(name), "--force").status).toBe(0);
  expect(readFileSync(path("real"), "utf8")).toMatch(/^(heap|GRUNDY)/);
  expect(lstatSync(path(name)).isSymbolicLink()).toBe(true);
});

test.each(["SIGINT", "SIGKILL"])(
  "after %s the old file is still there, and no half of a new one",
  async (signal) => {
    const path = scratch();
    writeFileSync(path("a.txt"), "old");
    const { child, ended } = start("table", "squares", "1e9", "--out", path("a.txt"), "--force");
    await vi.waitUntil(() => existsSync(path("a.txt.lock/partial")), { timeout: 60_000 });
    child.kill(signal);
    await ended;
    expect(readFileSync(path("a.txt"), "utf8")).toBe("old");
    if (signal === "SIGKILL") grundy("table", "1", 2, "--out", path("a.txt"), "--force");
    expect(readdirSync(path())).toEqual(["a.txt"]);
  },
);

test("--games writes a file for each line", () => {
  const path = scratch();
  writeFileSync(path("games.csv"), '\uFEFFgame\r\n"2,5,7"\r\n\r\n# infinite\r\nSquares\r\n');
  const batch = ["table", "--games", path("games.csv"), 3e5, "--out", path("out")];
  const { files } = grundyJson(...batch, "--checksum");
  expect(files.map(({ game }) => game)).toEqual(["2,5,7", "squares"]);
  for (const { game, file, checksum } of files) {
    expect(readFileSync(file, "utf8") === grundy("table", game, 3e5).stdout).toBe(true);
    expect(checksum).toBe(grundyJson("table", game, 3e5, "--checksum").checksum);
  }
  expect(grundy(...batch).status).toBe(2);
  writeFileSync(path("games.csv"), "1,2\nsqares\n");
  expect(grundy(...batch, "--force").stderr).toMatch(/line 2.*"squares"/);
});

test("--games --resume extends what is there, and starts the rest", () => {
  const path = scratch();
  writeFileSync(path("games"), "cubes\n");
  grundy("table", "--games", path("games"), 2e4, "--out", path("out"), "--resume");
  writeFileSync(path("games"), "cubes\n1-300\n");
  const { files } = grundyJson(
    "table",
    "--games",
    path("games"),
    5e4,
    "--out",
    path("out"),
    "--resume",
  );
  expect(files.length).toBe(2);
  for (const { game, file } of files) {
    grundy("table", game, 5e4, "--out", path("one.bin"), "--force");
    expect(readFileSync(file).equals(readFileSync(path("one.bin")))).toBe(true);
  }
});
