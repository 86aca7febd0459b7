import type { Way } from "../help.js";

export const WAYS_TO_WRITE_A_GAME: readonly Way[] = [
  ["2,5,7", "A move takes one of these amounts."],
  ["1-4,9", "A range stands for every amount in it."],
  ["3,5,8,1000000000001", "An amount may be as great as 2^53."],
  ["squares", "An infinite set. Others are cubes, triangular, fibonacci, factorials and primes."],
  ["set:k^2+1", "The amounts that a formula gives at k = 1, 2, and so on."],
  ["all-but:2,3", "Any amount but these."],
  ["sink:2,5,7", "A move may take more than the heap has."],
  ["take:2", "A move takes at most so many times the last one."],
  ["kayles", "A known game, by its name. The gallery has more."],
  ["0.137", "An octal code. Its digits say how many heaps may be left after taking 1, 2, 3."],
  ["rule:n-d for d in divisors(n)", "Any game on one heap n, by the heaps that a move may leave."],
  ["rule:[k,n-k] for k in 1..n if k<n/2", "Square brackets leave several heaps."],
  ["(1,2),(2,1)", "On two or three heaps: what a move takes from each."],
  ["rule(a,b): (a-k,b) for k in 1..a; (a,b-1)", "Any game on two or three heaps."],
  ["mock-turtles", "A game of turning coins."],
  ["pass:2,5,7", "Once in the game, a player may pass."],
];
