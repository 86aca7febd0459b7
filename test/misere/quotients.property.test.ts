// Genera, quotients and their certificates, against a plain search of misere play.

import fc from "fast-check";
import { expect, test } from "vitest";
import { certify, checkCertificate, genus, misere, outcomes, solve } from "../../src/index.js";
import { octalOptions, octalTable } from "../reference/games.js";
import { misereValues } from "../reference/misere.js";
import { holds } from "../support/games.js";
import { range } from "../support/sets.js";

const codes = fc
  .tuple(
    fc.constantFrom(0, 0, 0, 4),
    fc.array(fc.noBias(fc.nat(7)), { minLength: 1, maxLength: 3 }),
  )
  .map(([first, digits]) => `${first}.${digits.join("")}`);
const LAST = 9;
const heaps = fc.noBias(fc.integer({ min: 1, max: LAST }));

/** A component is GAME@HEAP. */
const valueOfSum = misereValues((component) => {
  const [game, heap] = component.split("@");
  if (game === "nim") return range(0, heap - 1).map((left) => [`nim@${left}`]);
  return octalOptions(game, Number(heap)).map((parts) => parts.map((part) => `${game}@${part}`));
});

/** From the names alone: each is a word in the generators. */
function multiplier({ elements, generators, products }) {
  return (start, name) => {
    let place = elements.indexOf(start);
    for (const [, letter, power = 1] of name.matchAll(/([a-z])(?:\^(\d+))?/g))
      for (let times = 0; times < power; times++)
        place = products[place][generators.indexOf(letter)];
    return elements[place];
  };
}

test("a partial quotient decides sums as a search does, and no two of its elements are alike", () =>
  holds(
    [codes, fc.array(fc.array(heaps, { maxLength: 3 }), { minLength: 8 })],
    40,
    async (code, sums) => {
      const found = await misere(code, { to: LAST });
      const times = multiplier(found);
      for (const sum of sums) {
        const product = sum.map((heap) => found.pretending[heap]).reduce(times, "1");
        expect(found.losing.includes(product)).toBe(
          valueOfSum(sum.map((heap) => `${code}@${heap}`)) === 0,
        );
      }
      const partners = found.elements.map((element) =>
        found.elements.filter((other) => found.losing.includes(times(element, other))).join(),
      );
      expect(new Set(partners).size).toBe(found.order);
      for (const relation of found.relations) {
        const [left, right] = relation.split(" = ");
        expect(times("1", left)).toBe(right);
      }
    },
  ));

test("a sum of several games has the search's winning moves", () =>
  holds(
    [fc.array(fc.tuple(codes, heaps), { minLength: 1, maxLength: 2 }), fc.nat(4)],
    40,
    async (parts, nim) => {
      const sum = [...parts.map((part) => part.join("@")), `nim@${nim}`];
      const found = await solve(sum, { misere: true });
      expect(found.outcome).toBe(valueOfSum(sum) === 0 ? "P" : "N");
      const expected = parts.flatMap(([code, heap], component) =>
        octalOptions(code, heap)
          .filter(
            (left) =>
              valueOfSum(sum.toSpliced(component, 1, ...left.map((part) => `${code}@${part}`))) ===
              0,
          )
          .map((left) => `${component}:${left}`),
      );
      const listed = found.moves.filter(({ component }) => component < parts.length);
      expect(listed.map(({ component, to }) => `${component}:${to}`)).toEqual(expected);
    },
  ));

test("a genus is the misere values beside Nim heaps of 2", () =>
  holds([codes], 25, async (code) => {
    const count = 13;
    const found = await genus(code, count);
    const values = octalTable(code, count);
    const losing = [];
    for (const [heap, spelt] of found.genus.entries()) {
      const [value, rest] = spelt.split("^");
      const exponents = (rest.startsWith("(") ? rest.match(/\d+/g) : [...rest]).map(Number);
      while (exponents.length < 6) exponents.push(exponents.at(-2));
      const beside = (twos) => valueOfSum([`${code}@${heap}`, ...Array(twos).fill("nim@2")]);
      expect([Number(value), ...exponents.slice(0, 6)]).toEqual([
        values[heap],
        ...range(0, 5).map(beside),
      ]);
      if (exponents[0] === 0) losing.push(heap);
    }
    expect([...(await outcomes(`misere:${code}`, count))]).toEqual(losing);
  }));

const certificates = Promise.all(
  [misere("0.123"), misere("0.34"), misere("kayles", { to: 13 })].map(async (found) =>
    certify(await found),
  ),
);

test("a certificate with any one entry changed is refused", () =>
  holds(
    [fc.nat(2), fc.noBias(fc.nat(1e4)), fc.noBias(fc.nat(30))],
    300,
    async (which, place, step) => {
      const text = JSON.stringify((await certificates)[which]);
      const entries = [...text.matchAll(/\d+/g)].filter(
        ({ index }) => index > text.indexOf("generators"),
      );
      const { index, 0: entry } = entries[place % entries.length];
      const other = step < entry ? step : step + 1;
      const changed = text.slice(0, index) + other + text.slice(index + entry.length);
      expect((await checkCertificate(changed)).ok).toBe(false);
    },
  ));
