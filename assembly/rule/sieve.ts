// The divisors of a segment of heaps. They come in pairs, so a square's root is there twice.
//
//   | for each heap, and one more: the address of its divisors | the divisors, as u32s |

export const SEGMENT: u32 = 1 << 13;
const DIVISORS: u32 = 4 * SEGMENT + 64;
/** Below 2^30, the heaps of a segment have under 12 pairs each, on average. */
export const SIEVE_BYTES: u32 = DIVISORS + 8 * 12 * SEGMENT;

/** What a divisor is multiplied by for its first heap from `first` on that is its square or more. */
function firstPartner(divisor: u32, first: u32): u32 {
  return max(divisor, (first + divisor - 1) / divisor);
}

export function sieveDivisors(sieve: usize, first: u32): void {
  memory.fill(sieve, 0, DIVISORS);
  const root = u32(sqrt(f64(first + SEGMENT)));
  for (let divisor: u32 = 1; divisor <= root; divisor++) {
    for (let at = firstPartner(divisor, first) * divisor - first; at < SEGMENT; at += divisor)
      store<u32>(sieve + 4 * at, load<u32>(sieve + 4 * at) + 8);
  }
  let end = sieve + DIVISORS;
  for (let at: u32 = 0; at <= SEGMENT; at++) {
    end += load<u32>(sieve + 4 * at);
    store<u32>(sieve + 4 * at, end);
  }
  assert(end <= sieve + SIEVE_BYTES);
  for (let divisor: u32 = 1; divisor <= root; divisor++) {
    const partner = firstPartner(divisor, first);
    let pair = (u64(partner) << 32) | divisor;
    for (let at = partner * divisor - first; at < SEGMENT; at += divisor) {
      const slot = load<u32>(sieve + 4 * at) - 8;
      store<u32>(sieve + 4 * at, slot);
      store<u64>(slot, pair);
      pair += u64(1) << 32;
    }
  }
}
