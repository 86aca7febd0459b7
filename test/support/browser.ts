// Real browsers, and a server for a folder of static files.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";
import { lacks, run, scratch } from "./programs.js";

const executablePath = run("sh", [
  "-c",
  "command -v chromium || command -v chromium-browser",
]).stdout?.trim();
export const lacksChromium = lacks(executablePath, "Chromium on the PATH");

const TYPES = { ".js": "text/javascript", ".css": "text/css", ".html": "text/html" };

/** Serves until the test ends, and returns its origin. `home` stands in for index.html, and `onPost` gets posted JSON. */
export async function serve(
  folder,
  { isolated = false, home = undefined, onPost = undefined } = {},
) {
  const server = createServer((request, response) => {
    const { url, method } = request;
    if (method === "POST") json(request).then(onPost);
    const path = join(
      folder,
      url === "/" ? "index.html" : new URL(url, "http://localhost").pathname,
    );
    if (isolated) {
      response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
      response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    }
    response.setHeader("Content-Type", TYPES[extname(path)] ?? "text/plain");
    if (url === "/" && home) response.end(home);
    else if (existsSync(path)) response.end(readFileSync(path));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

let browser = null;
afterAll(() => browser?.close());

/** A page that ends with the test. */
export async function newPage(options) {
  // The first flag gives WebGPU its software adapter.
  const args = ["--enable-unsafe-webgpu", "--disable-gpu", "--disable-quic"];
  browser ??= await chromium.launch({ executablePath, args });
  const page = await browser.newPage(options);
  page.setDefaultTimeout(60_000);
  onTestFinished(() => page.close());
  return page;
}

/** Starts a browser, in a process group and a home folder that end with the test. */
function launch(argsIn) {
  const folder = scratch()();
  const [program, ...args] = argsIn(folder);
  const env = { ...process.env, HOME: folder };
  const child = spawn(program, args, { env, detached: true, stdio: "ignore" });
  onTestFinished(async () => {
    process.kill(-child.pid);
    await once(child, "exit");
  });
}

const miniBrowser = () =>
  run("sh", ["-c", "ls /usr/lib/*/webkit2gtk-*/MiniBrowser"]).stdout.split("\n")[0];
const LAUNCHERS = {
  Chromium: async (url) => (await newPage()).goto(url),
  Firefox: (url) => launch((folder) => ["firefox-esr", "--headless", "--profile", folder, url]),
  WebKit: (url) => launch(() => ["xvfb-run", "-a", miniBrowser(), url]),
};

/** Each opens a URL. `npm test` runs Chromium, and `npm run test:browsers` the others too. */
export const BROWSERS = Object.entries(LAUNCHERS).slice(0, process.env.MODE === "browsers" ? 3 : 1);
