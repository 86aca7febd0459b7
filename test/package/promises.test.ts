// What users' programs rest on. A name or a field may be added here, and never taken away.

import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { grundyJson, scratch } from "../support/programs.js";

test.each([
  [
    "index",
    "InputError RunError WorkerError capTable certify chart checkCertificate count countByHistogram createPool describeGame describeMove explain gamesOf genus mex misere nimProduct nimSum optionsOf outcomes parseCount parseGame parsePosition parseSum period picture playMove positionInTable prove search solve spellPosition statistics stream table tables terms traitsOfGame value verify wholeTable",
  ],
  ["node", "TableFileError checkTable openTable"],
  ["graphs", "checkHomomorphism coinGame graph linearGame linearGameOf quotient toDot"],
  ["cluster", "searchCluster startWorker"],
])("the names that %s exports", async (entry, names) => {
  const exported = await import(new URL(`../../dist/${entry}.js`, import.meta.url).href);
  expect(Object.keys(exported).sort().join(" ")).toBe(names);
});

/** The fields in order, with those of a list's first object. */
function shapeOf(value) {
  if (Array.isArray(value))
    return typeof value[0] === "object" && !Array.isArray(value[0]) ? `[${shapeOf(value[0])}]` : "";
  if (typeof value !== "object" || value === null) return "";
  return `{${Object.entries(value)
    .map(([name, field]) => name + shapeOf(field))
    .join(" ")}}`;
}

const SEARCH =
  "games unresolved matched periodSum preperiodSum top[{game moves preperiod period}] records[{max game moves preperiod period}] histogram[{period games}] unresolvedGames[{game moves}] seconds";

test("the fields of --json", () => {
  const path = scratch();
  writeFileSync(path("games.txt"), "1,2\n");
  writeFileSync(path("graph.txt"), "a b\n");
  writeFileSync(path("wrong.txt"), "0\n0\n");
  const commands = {
    "table 1,2 9": "values",
    "table 1,2 9 --stats --mod 2 --checksum --out ~t.bin --plot ~t.png":
      "count max sum zeros histogram firstHeaps residues checksum file plot seconds",
    "table kayles 9 --stats":
      "count max sum zeros histogram firstHeaps mask maskParity rareHeaps lastRareHeap seconds",
    "table take:2 3 --caps": "rows",
    "table --games ~games.txt 9 --out ~all --checksum":
      "count files[{index game file checksum}] seconds",
    "outcomes 1,2 9": "losing",
    "outcomes 1,2 9 --stats --mod 2": "count zeros residues seconds",
    "value 1,2@9": "value",
    "period 1,2 --out ~proof.json":
      "game outcomes proven provable preperiod period saltus limit reason observed seconds",
    "period powers:2 --limit 99":
      "game outcomes proven provable preperiod period saltus limit reason observed{preperiod period saltus} seconds",
    "check ~proof.json": "ok reason game outcomes preperiod period saltus seconds",
    "prove 1,4,c --show --out ~law.json":
      "family outcomes parameter start proven preperiod period modulus pieces[{remainders preperiod period coefficients{preperiod period}}] from exceptions[{at preperiod period}] unproven blocks[{modulus remainder from block}] seconds",
    "check ~law.json": "ok reason game outcomes parameter from preperiod period saltus seconds",
    "check ~wrong.txt --game 1": "ok game count checked wrong{heap stored expected} seconds",
    "search --size 2 --max 5 --limit 9 --shard 1/1 --out ~rows.csv": `${SEARCH} shard{format version search index of top sum}`,
    "merge ~rows.csv": SEARCH,
    "solve take:2@4": "values nimSum outcome moves[{component from to cap}] truncated",
    "verify nim@3 nim@2": "ok sums positions mismatches examples seconds",
    "graph ~graph.txt":
      "positions classes values{a b} outcomes{a b} lengths{a b} layers{a b} winningMoves{a b}",
  };
  for (const [command, fields] of Object.entries(commands)) {
    const words = command
      .split(" ")
      .map((word) => (word.startsWith("~") ? path(word.slice(1)) : word));
    expect(shapeOf(grundyJson(...words)), command).toBe(`{${fields}}`);
  }
});
