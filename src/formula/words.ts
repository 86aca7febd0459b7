// Formulas and loops in words, to show how they were read.

import type { Loop, Loops } from "./loops.js";
import { LEVELS, recordOf } from "./operators.js";
import { lastStepRounded } from "./rounding.js";
import { levelOf, operandsOf, operatorOf, spellTerm, type Term } from "./term.js";

export function termInWords(term: Term, isTest = false): string {
  const operator = operatorOf(term);
  const [a, b] = operandsOf(term);
  const isLogic = operator === "&&" || operator === "||";
  const inner = (operand: Term, index: number): string => {
    const text = termInWords(operand, isLogic || (operator === "?" && index === 0));
    const isChained = operatorOf(operand) === operator && isLogic;
    const isClear = isLogic && levelOf(operatorOf(operand)) > LEVELS.and;
    return recordOf(operatorOf(operand)).words && !isChained && !isClear ? `(${text})` : text;
  };
  if (["==", "!="].includes(operator) && b === 0 && operatorOf(a) === "%") {
    const [whole, part] = operandsOf(a).map(inner);
    return `${part} ${operator === "==" ? "divides" : "does not divide"} ${whole}`;
  }
  const [first, second, third] = operandsOf(term).map(inner);
  const words = recordOf(operator).words?.(first, second, third) ?? spellTerm(term);
  return isTest && !recordOf(operator).isTruth ? `${words} is not 0` : words;
}

function loopInWords({ name, source, terms, set }: Loop): string {
  const words = terms.map((term) => termInWords(source === "range" ? term : lastStepRounded(term)));
  const [first, second, third] = words;
  if (source === "range") return `any ${name} from ${first} to ${second}`;
  if (source === "steps")
    return `any ${name} from ${first}, in steps of ${third}, short of ${second}`;
  if (source === "list") return `any ${name} among ${words.join(", ")}`;
  if (set) return `any ${name} among the ${set.replace(":", " of ")}`;
  return `any ${source.slice(0, -1)} ${name} of ${first}`;
}

/** What follows the thing that the loops give. */
export function loopsInWords({ loops, test }: Loops): string {
  const names = loops.length > 0 ? `, for ${loops.map(loopInWords).join(", and ")}` : "";
  return test === undefined ? names : `${names}, if ${termInWords(test, true)}`;
}
