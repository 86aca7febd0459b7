import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { build } from "esbuild";
import { decode } from "fast-png";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { picture, table } from "../../src/index.js";
import { LOSING_COLOUR } from "../../web/picture/colours.js";
import { BROWSERS, lacksChromium, newPage, serve } from "../support/browser.js";
import { grundy, ROOT, run, scratch } from "../support/programs.js";
import { SCENARIOS } from "./scenarios.js";

const PHONE = { width: 320, height: 640 };

/** The page at a link. The test fails if it throws, or asks anything of another origin. */
async function open(hash, { isolated = false, before = "", ...options } = {}) {
  const [origin, page, faults] = [
    await serve(join(ROOT, "build/web"), { isolated }),
    await newPage(options),
    [],
  ];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => !request.url().includes(origin) && faults.push(request.url()));
  onTestFinished(() => expect(faults).toEqual([]));
  await page.addInitScript(before);
  await page.goto(`${origin}/#${hash}`);
  return page;
}

const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download;
}

async function downloaded(page, name) {
  const download = await save(page, name);
  expect(download.suggestedFilename()).not.toContain("nim");
  return readFileSync(await download.path());
}

/** Set SCREENSHOTS to a folder, to look at each view. */
async function snap(page, name) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

describe.skipIf(lacksChromium)("the page", () => {
  beforeAll(async () => {
    expect(run("npm", ["run", "web:build"], { cwd: ROOT }).status).toBe(0);
    const entryPoints = [join(ROOT, "test/web/scenarios.js")];
    await build({ entryPoints, bundle: true, format: "esm", outdir: join(ROOT, "build/web") });
  });

  describe.each(BROWSERS)("in %s", (_, visit) => {
    test.each(Object.keys(SCENARIOS))("%s", async (name) => {
      const home = `<body><script type="module">import { report } from "/scenarios.js"; report(${JSON.stringify(name)});</script>`;
      const posted = await new Promise((onPost, reject) => {
        serve(join(ROOT, "build/web"), { home, onPost }).then(visit).catch(reject);
      });
      expect(posted).toEqual({});
    });
  });

  test("a first visit shows a known game, and fetches no other view", async () => {
    const page = await open("");
    await sees(page, "Proven: preperiod 0, period 4.");
    expect(await page.title()).toBe("One, two or three · grundy");
    const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").length);
    await sees(page, "The repeating block");
    const before = await fetched();
    const names = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
    expect(names.join()).not.toMatch(/workerSource|gpuBackEnd/);
    await page.getByRole("link", { name: "Play" }).click();
    await sees(page, "Your move");
    expect(await fetched()).toBeGreaterThan(before);
  });

  test("a long table is cancelled, and its file says how far it came", async () => {
    const page = await open("view=table&game=misere:take:x^2&count=3e7&outcomes=on");
    await sees(page, "These are the first");
    await press(page, "Cancel");
    await sees(page, "Cancelled.");
    expect(await page.getByRole("button", { name: "CSV", exact: true }).count()).toBe(0);
    const download = await save(page, /^CSV of the first/);
    const rows = readFileSync(await download.path(), "utf8").split("\n").length - 2;
    expect(download.suggestedFilename()).toContain(`first-${rows}-of-`);
  });

  test("a long download shows its progress, and is cancelled from another view", async () => {
    const page = await open("view=table&game=2,5,7&count=5e7");
    await sees(page, "50,000,000 heaps in");
    await press(page, "CSV");
    await page.locator("#downloads progress[value]").waitFor();
    await page.getByRole("link", { name: "Play" }).click();
    await page.locator("#other-work").getByRole("button").first().click();
    await page.locator("#other-work").waitFor({ state: "hidden" });
  });

  test("ticking Misère in Play keeps a sum that is typed and not submitted", async () => {
    const page = await open("view=play&sum=nim@2");
    const sum = page.getByLabel("A sum of positions");
    await sum.fill("nim@1 + nim@1");
    await page.getByLabel("Misère").check();
    await page.waitForURL(/sum=nim%402&misere=on/);
    expect(await sum.inputValue()).toBe("nim@1 + nim@1");
  });

  test("shows a proven period, and saves what the command would", async () => {
    const page = await open("view=table&game=0.156", { viewport: { width: 1100, height: 900 } });
    await sees(page, "Proven: preperiod 3,479, period 349.");
    await sees(page, "The repeating block");
    await page.getByLabel("Game", { exact: true }).fill("nim");
    for (const [name, format] of [
      ["CSV", "csv"],
      ["b-file", "bfile"],
    ])
      expect(String(await downloaded(page, name))).toBe(
        grundy("table", "0.156", 20000, "--format", format).stdout,
      );
    await page.locator("#plot[aria-busy=false]").waitFor();
    const { data } = decode(await downloaded(page, "PNG"));
    expect(Buffer.from(data).includes(Buffer.of(...LOSING_COLOUR, 255))).toBe(true);
  });

  test.each([true, false])(
    "zooms ten million heaps by keyboard, and its link restores them (isolated: %s)",
    async (isolated) => {
      const page = await open("view=table&game=fibonacci&count=1e7", { isolated });
      await sees(page, "10,000,000 heaps in");
      await sees(page, "The set is infinite");
      await page.getByRole("button", { name: "Zoom in" }).first().press("Enter");
      await page.getByLabel("Heaps to a row").fill("89");
      await sees(page, "Heaps 3,750,000 to 6,249,999");
      await page.reload();
      await sees(page, "Heaps 3,750,000 to 6,249,999");
      expect(await page.getByLabel("Heaps to a row").inputValue()).toBe("89");
    },
  );

  test("a tap on the heat map opens that game, and the download has every row", async () => {
    const page = await open("view=search", { viewport: PHONE, hasTouch: true, isMobile: true });
    await sees(page, "16,740 games");
    const rows = String(await downloaded(page, "CSV")).split("\n");
    const best = await page.locator("#records a").first().textContent();
    expect([rows.length, rows[1].split(",")[0]]).toEqual([16_742, best.replaceAll(",", " ")]);
    const { width, height } = await page.locator("#heat").boundingBox();
    const position = { x: ((150.5 - 2) * width) / 199, y: ((60.5 - 1) * height) / 120 };
    await page.locator("#heat").tap({ position });
    await page.locator("h2", { hasText: "60,150,210" }).waitFor();
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.goBack();
    await page.waitForFunction(() => scrollY > 500);
  });

  test("the plot zooms and moves by dragging, and a click chooses a heap", async () => {
    const page = await open("view=table&game=kayles&count=100");
    await sees(page, "Proven");
    const plot = page.locator("#plot");
    const { width } = await plot.boundingBox();
    const at = (heap, of) => ({ x: ((heap + 0.5) * width) / of, y: 99 });
    await page.keyboard.down("Shift");
    await plot.dragTo(plot, { sourcePosition: at(20, 100), targetPosition: at(39, 100) });
    await page.keyboard.up("Shift");
    await sees(page, "Heaps 20 to 39");
    await plot.click({ position: at(7, 20) });
    await page.getByRole("heading", { name: "Heap 27 has value 8" }).waitFor();
    await page.mouse.wheel(0, 200);
    await page.waitForFunction(() => scrollY > 0);
    await plot.dragTo(plot, { sourcePosition: at(15, 20), targetPosition: at(5, 20) });
    await sees(page, "Heaps 30 to 49");
  });

  test("a game is played by keyboard", async () => {
    const page = await open("view=play&sum=nim@1+nim@3");
    await sees(page, "Your move");
    await page.getByLabel("A move in nim@3").focus();
    for (const key of ["ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.locator("select:focus").waitFor();
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await sees(page, "so you win");
    expect(await page.evaluate(() => document.activeElement.id)).toBe("heaps");
    for (const key of ["Tab", "Enter", "Enter", "Enter"]) await page.keyboard.press(key);
    await page.getByLabel("A move in nim@3").waitFor();
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Undo");
  });

  test("works in a browser whose language is C", async () => {
    const before = 'Object.defineProperty(navigator, "language", { value: "C" })';
    await sees(await open("", { before }), "Proven: preperiod 0");
  });

  test.each([
    ["table", "table&game=kayles&count=200&heap=9", "The mex of"],
    ["far", "table&game=1,12,123,1234,12345,123456,234567&count=3e5&heap=234567", "The mex of"],
    ["board", "table&game=wythoff&count=100&heap=(30,70)", "a winning move"],
    ["huge", "table&game=1000000,2000001,3000001&count=100", "for each value of its counter"],
    ["misere", "table&game=0.123&count=60&misere=on&heap=9", "has 20 elements"],
    ["search", "search&limit=3000", "games:"],
    ["fit", "search&family=3,5,8,c&ranges=c=9..200&fit=on&values=on", "at the top"],
    [
      "play",
      "play&sum=kayles@9+ruler@HTHH+wythoff@(4,16)+2,5,7@1e100&hints=on&first=engine",
      "Your move",
    ],
    ["benchmark", "benchmark", "must agree"],
  ])("%s fits a phone, and axe finds no serious fault, light or dark", async (name, view, text) => {
    const page = await open(`view=${view}`, { viewport: PHONE, before: axe.source });
    await sees(page, text);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate("axe.run()");
      const faults = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect(faults.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
      await snap(page, `${name}-${colorScheme}`);
      await page.setViewportSize({ width: 1100, height: 900 });
    }
  });
});

test("a raster of whole periods is stripes, and a scatter has a dot for each heap", async () => {
  const { width, height, data } = picture(await table("2,5,7", 22 * 900), { width: 22 });
  const row = (y) => data.subarray(4 * width * y, 4 * width * (y + 1));
  expect([width, height, row(899)]).toEqual([22, 900, row(0)]);
  expect(new Set(new Uint32Array(data.buffer)).size).toBe(4);
  const dots = picture([0, 2, 1], { style: "scatter", width: 3, height: 3 }).data.filter(
    (_, index) => index % 4 === 3,
  );
  expect([...dots].map(Math.sign)).toEqual([0, 1, 0, 0, 0, 1, 1, 0, 0]);
  expect(
    grundy("table", "1,2", "1e9", "--plot", scratch()("big.png"), "--style", "raster").status,
  ).toBe(2);
});
