// Known games, for the page to offer. docs/gallery.md shows each with its first values.

export interface KnownGame {
  readonly name: string;
  readonly game: string;
  readonly rules: string;
  /** The OEIS sequence of its values. */
  readonly oeis?: string;
}

export const GALLERY: readonly KnownGame[] = [
  { name: "Nim", game: "nim", rules: "Take any amount." },
  { name: "One, two or three", game: "1-3", rules: "Take 1, 2 or 3." },
  { name: "Two, five or seven", game: "2,5,7", rules: "Take 2, 5 or 7." },
  {
    name: "Three huge moves",
    game: "1000000,2000001,3000001",
    rules: "Take 1,000,000, 2,000,001 or 3,000,001.",
  },
  { name: "Subtract a square", game: "squares", rules: "Take a square.", oeis: "A014586" },
  { name: "Subtract a prime", game: "primes", rules: "Take a prime.", oeis: "A014589" },
  { name: "One or a prime", game: "1,primes", rules: "Take 1 or a prime." },
  {
    name: "Subtract a Fibonacci number",
    game: "fibonacci",
    rules: "Take a Fibonacci number.",
    oeis: "A014588",
  },
  { name: "Subtract a factorial", game: "factorials", rules: "Take a factorial.", oeis: "A014587" },
  {
    name: "Subtract a triangular number",
    game: "triangular",
    rules: "Take 1, 3, 6, 10, ...",
    oeis: "A019509",
  },
  { name: "Subtract a power of two", game: "powers:2", rules: "Take 1, 2, 4, 8, ..." },
  { name: "A square and one", game: "set:k^2+1", rules: "Take 2, 5, 10, 17, ..." },
  { name: "All but two and three", game: "all-but:2,3", rules: "Take any amount but 2 or 3." },
  {
    name: "Fibonacci nim",
    game: "take:2",
    rules: "Take some but not all, and then at most twice the last move.",
  },
  {
    name: "No more than before",
    game: "take:1",
    rules: "Take some but not all, and then at most the last move.",
  },
  {
    name: "Twice and one",
    game: "take:2x+1",
    rules: "Take some but not all, and then at most twice the last move and one.",
  },
  {
    name: "Kayles",
    game: "kayles",
    rules: "Knock down one pin of a row, or two neighbours.",
    oeis: "A002186",
  },
  {
    name: "Dawson's Chess",
    game: "dawsons-chess",
    rules: "Take a free cell of a row, with its free neighbours.",
    oeis: "A002187",
  },
  {
    name: "Dawson's Kayles",
    game: "dawsons-kayles",
    rules: "Knock down two neighbouring pins of a row.",
  },
  {
    name: "Officers",
    game: "officers",
    rules: "Take one, and leave the rest as one heap or two.",
    oeis: "A046695",
  },
  {
    name: "Treblecross",
    game: "treblecross",
    rules:
      "Take three neighbours from a row. It is the game of making three crosses in a row of two cells fewer.",
    oeis: "A071426",
  },
  {
    name: "Grundy's game",
    game: "grundys-game",
    rules: "Split a heap in two unequal heaps.",
    oeis: "A002188",
  },
  { name: "Lasker's Nim", game: "laskers-nim", rules: "Take any amount, or split a heap in two." },
  { name: "Code 0.3F", game: "0.3F", rules: "Take one, or take two and leave up to three heaps." },
  {
    name: "Code 0.2048",
    game: "0.2048",
    rules: "Take 1 and leave one heap, take 3 and leave two, or take 4 and leave three.",
  },
  { name: "Cut once or twice", game: "cut:1,2", rules: "Split a heap in two or in three." },
  {
    name: "At most half",
    game: "rule:n-k for k in 1..n/2",
    rules: "Take at most half of the heap.",
    oeis: "A025480",
  },
  {
    name: "At least half",
    game: "rule:k for k in 0..n/2",
    rules: "Take at least half of the heap.",
  },
  {
    name: "Take a divisor",
    game: "rule:n-d for d in divisors(n)",
    rules: "Take a divisor of the heap, which may be all of it.",
    oeis: "A001511",
  },
  {
    name: "Take a non-divisor",
    game: "rule:n-k for k in 1..n if n%k != 0",
    rules: "Take an amount that does not divide the heap.",
  },
  {
    name: "Take one, or halve",
    game: "rule:n-1; n/2",
    rules: "Take one, or halve the heap and round down.",
  },
  {
    name: "Take a digit",
    game: "rule:n-d for d in digits(n) if d > 0",
    rules: "Take one of the heap's digits, but not 0.",
  },
  {
    name: "Even, or all of an odd heap",
    game: "rule:n-2k for k in 1..(n-1)/2; 0 if n%2",
    rules: "Take an even amount but not all, or all of an odd heap.",
  },
  {
    name: "Two, five or seven, with a pass",
    game: "pass:2,5,7",
    rules: "Take 2, 5 or 7. Once in the game, a player who could move may pass.",
  },
  {
    name: "Wythoff's game",
    game: "wythoff",
    rules: "Take any amount from one of two heaps, or the same from both.",
    oeis: "A004481",
  },
  {
    name: "Maharaja nim",
    game: "maharaja",
    rules: "As in Wythoff's game, or take 1 from one heap and 2 from the other.",
  },
  {
    name: "Three vectors",
    game: "(1,2),(2,1),(3,3)",
    rules: "From two heaps, take 1 and 2, or 2 and 1, or 3 and 3.",
  },
  {
    name: "Euclid's game",
    game: "rule(a,b): (a-k*b,b) for k in 1..a if 0<k*b<a; (a,b-k*a) for k in 1..b if 0<k*a<b",
    rules: "Take a multiple of the smaller heap from the larger, and leave at least 1.",
  },
  {
    name: "Chomp on three rows",
    game: "rule(a,b,c): (k,min(b,k),min(c,k)) for k in 1..a-1; (a,k,min(c,k)) for k in 0..b-1; (a,b,k) for k in 0..c-1",
    rules: "Shorten a row, and the rows after it to at most that length. The first keeps a square.",
  },
];
