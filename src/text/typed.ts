// Text as people type or paste it.

const RAISED = /[⁰¹²³⁴-⁾ⁱⁿʰʲʳʷʸˡ-ˣᴬ-ᵡᶜᶠᶻ]+/gu;
/** Flattening these would join their digits to a number: fractions, circled digits, the base in 101₂. */
const KEPT = /((?<=\p{L})[₀-₉]+)|\p{No}|[^\p{No}]+/gu;

/** What `plainText` must see together: a run of superscripts, a letter with its subscript, or else one character. */
export const TYPED_UNIT = new RegExp(`${RAISED.source}|\\p{L}[₀-₉]+|.`, "gsu");

/** Wide and styled characters become plain ones, and a superscript becomes a power. */
export function plainText(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text
    .replace(RAISED, (raised) => {
      const exponent = raised.normalize("NFKC");
      return /^\d+$/.test(exponent) ? `^${exponent}` : `^(${exponent})`;
    })
    .replace(KEPT, (part, index?: string) =>
      index === undefined && /\p{No}/u.test(part) ? part : part.normalize("NFKC"),
    );
}

/** Without the quotes and spaces round it. */
export function unquote(text: string): string {
  const bare = text.trim();
  return /^["'`‘“].*["'`’”]$/s.test(bare) ? bare.slice(1, -1).trim() : bare;
}
