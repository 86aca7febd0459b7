/** The preperiod and period that a law gives a member, from its coefficients and exceptions. */
export function figuresAt({ exceptions, pieces, modulus }, at) {
  const exception = exceptions.find((member) => member.at === at);
  if (exception) return [exception.preperiod, exception.period];
  const rest = ((at % modulus) + modulus) % modulus;
  const { coefficients } = pieces.find(({ remainders }) => remainders.includes(rest));
  return [coefficients.preperiod, coefficients.period].map((polynomial) => {
    const terms = polynomial.map((coefficient, power) => {
      const [above, below = 1] = String(coefficient).split("/");
      return (above * at ** power) / below;
    });
    return Math.round(terms.reduce((sum, term) => sum + term, 0)) + 0;
  });
}

/** The text of a family whose moves are each a slope and an offset, and the moves of its members. */
export function linearFamily(play, moves) {
  return {
    family: play + moves.map(([slope, offset]) => `${slope}*s+(${offset})`),
    movesAt: (s) => [...new Set(moves.map(([slope, offset]) => slope * s + offset))],
  };
}
