// The manual as HTML, for the page to link to.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const HEAD = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>The manual of grundy</title>
<style>
  body { max-width: 56rem; margin: auto; padding: 1rem; font: 16px/1.5 system-ui, sans-serif; }
  pre, table { display: block; overflow-x: auto; border-collapse: collapse; }
  th, td { padding: 0.3rem 0.6rem; text-align: left; border-bottom: 1px solid gray; }
</style>
`;

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === "link" && !token.href.includes(":"))
      token.href = token.href.replace(/\.md\b/, ".html");
  },
});

/** Returns the folder that has `manual/` in it. */
export function writeManual() {
  const folder = join(ROOT, "build/public");
  rmSync(folder, { recursive: true, force: true });
  const docs = readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`);
  for (const path of ["README.md", "CHANGELOG.md", ...docs]) {
    const target = join(folder, "manual", path.replace(/\.md$/, ".html"));
    const source = readFileSync(join(ROOT, path));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, path.endsWith(".md") ? HEAD + markdown.parse(String(source)) : source);
  }
  return folder;
}
