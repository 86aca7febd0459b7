import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { rename } from "node:fs/promises";
import { hostname } from "node:os";
import { expect, onTestFinished, test, vi } from "vitest";
import { lock } from "../../src/io/lock.js";
import { replaceFile } from "../../src/io/replace.js";
import { CLI, grundy, run, scratch, start } from "../support/programs.js";

vi.mock("node:fs/promises", async (real) => {
  const module = await real();
  return { ...module, rename: vi.fn(module.rename) };
});

const until = (check) => vi.waitUntil(check, { timeout: 60_000 });

test.each([
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s frees the lock, and leaves a search that resumes", async (signal, code) => {
  const path = scratch();
  const { child, ended } = start("search", "--max", 40, "--checkpoint", path("saved"));
  await until(() => existsSync(path("saved")));
  child.kill(signal);
  expect(await ended).toEqual([code, null]);
  expect(readdirSync(path())).toEqual(["saved"]);
});

test.each([
  ["another host", "writer-7@elsewhere@0-0"],
  ["a container with this pid and host name", `writer-${process.pid}@${hostname()}@0-0`],
])("a lock from %s holds while it beats, and no longer", async (_, name) => {
  const path = scratch();
  mkdirSync(path("a.lock"));
  const beat = () => writeFileSync(path(`a.lock/${name}`), ".");
  beat();
  const timer = setInterval(beat, 50);
  onTestFinished(() => clearInterval(timer));
  await expect(lock(path("a"))).rejects.toThrow(/Another writer/);
  clearInterval(timer);
  const lately = Date.now() / 1000 - 14;
  utimesSync(path(`a.lock/${name}`), lately, lately);
  await (await lock(path("a"))).release();
  expect(readdirSync(path())).toEqual([]);
});

test("a writer beats, and stops once its lock is taken", async () => {
  const path = scratch();
  const held = await lock(path("a"));
  await expect(lock(path("a"))).rejects.toThrow(/Another writer/);
  await held.confirm();
  rmSync(path("a.lock"), { recursive: true });
  await until(() =>
    held.confirm().then(
      () => false,
      (error) => /removed/.test(error.message),
    ),
  );
  await held.release();
});

test.each([
  "table 1 5 --out ~a.txt",
  "period 1 --out ~a.json",
  "search --max 3 --checkpoint ~a.json",
])("%s --force keeps the file's mode", (command) => {
  const args = command.split(" ");
  const path = scratch()(args.pop().slice(1));
  writeFileSync(path, "old");
  chmodSync(path, 0o600);
  expect(grundy(...args, path, "--force").status).toBe(0);
  expect(readFileSync(path, "utf8")).not.toBe("old");
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("a rename that is refused while a file is open is tried again", async () => {
  const path = scratch()("a");
  const busy = Object.assign(new Error("EPERM"), { code: "EPERM" });
  rename.mockRejectedValueOnce(busy).mockRejectedValueOnce(busy);
  await replaceFile(path, "new");
  expect(readFileSync(path, "utf8")).toBe("new");
});

test.skipIf(!existsSync("/dev/full"))("a run goes on without its stderr", () => {
  const full = openSync("/dev/full", "w");
  onTestFinished(() => closeSync(full));
  const result = run(process.execPath, [CLI, "value", "2,5,7@7", "--explain"], {
    stdio: ["pipe", "pipe", full],
  });
  expect(result).toMatchObject({ status: 0, stdout: "3\n" });
});
