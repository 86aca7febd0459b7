// A search whose family and question are drawn together, as one object.

import { search } from "../../src/index.js";
import { FAMILY_FIELDS } from "../../src/search/plan.js";

/** The two arguments of a search. */
export function splitSearch(fields, options = {}) {
  if (Symbol.iterator in Object(fields)) return [fields, options];
  const entries = Object.entries(fields);
  const family = entries.filter(([name]) => FAMILY_FIELDS.includes(name));
  const question = entries.filter(([name]) => !FAMILY_FIELDS.includes(name));
  return [Object.fromEntries(family), { ...Object.fromEntries(question), ...options }];
}

export const searchFor = (fields, options) => search(...splitSearch(fields, options));
