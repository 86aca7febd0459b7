/** Each kind of term, read off a table from one heap on. */
export function referenceTerms(values, from, value) {
  const heaps = [...values.keys()].slice(from);
  const firsts = [];
  while (values.includes(firsts.length, from)) firsts.push(values.indexOf(firsts.length, from));
  return {
    values: values.slice(from),
    losing: heaps.filter((heap) => values[heap] === 0),
    winning: heaps.filter((heap) => values[heap] > 0),
    [`value=${value}`]: heaps.filter((heap) => values[heap] === value),
    "first-heaps": firsts,
  };
}
