// A game's rules in words are how a user sees which game was understood.

import { expect, test } from "vitest";
import { describeGame } from "../../src/index.js";

test.each([
  [
    "rule:n-k for k in 1..sqrt(n) if isprime(k)",
    "take k, for any k from 1 to the square root of n, if k is a prime.",
  ],
  [
    "rule:n-2^k for k in range(0,9,2)",
    "take 2 to the power k, for any k from 0, in steps of 2, short of 9.",
  ],
  ["rule:n//2 if n%3!=0", "leave a heap of n divided by 2, rounded down, if 3 does not divide n."],
  ["rule:n-d for d in digits(n)", "take d, for any digit d of n."],
  ["rule:min(n-1,3)", "leave a heap of the lesser of (n minus 1) and 3."],
  ["rule:n-k for k in powers(3)", "take k, for any k among the powers of 3."],
  ["rule:n-k for k in [2,5] if n>4 or n%2==0", "among 2, 5, if n is above 4 or 2 divides n."],
  ["take:x^2", "at most x to the power 2, where x is the one before."],
  ["take:3/2", "at most 3/2 times the one before, rounded down."],
  ["0.3F", "take 1, leaving 0 or 1 heaps; or take 2, leaving 0 or 1 or 2 or 3 heaps."],
  ["pass:1,2", "Once, either player may pass instead"],
  ["5000000-9000000", 'an amount in the set "5000000-9000000".'],
])("%s", (game, words) => {
  expect(describeGame(game)).toContain(words);
});
