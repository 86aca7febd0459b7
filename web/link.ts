// The page's one state: the view that shows, and each view's fields. The URL is a copy of it.

import { effect, signal } from "@preact/signals";

/** A field's text. A box that is ticked has "on". */
export type Fields = Readonly<Record<string, string>>;

/** The fields of each view's form, and what they hold where a link leaves them out. */
export const FORMS = {
  table: { game: "0.156", count: "20000", outcomes: "", misere: "" },
  search: {
    kind: "formulas",
    family: "a,b,a+b",
    ranges: "a=1..120; b=a+1..200",
    size: "4",
    max: "24",
    octal: "2",
    where: "",
    sort: "",
    groupBy: "",
    limit: "1e5",
    outcomes: "",
    fit: "",
    gpu: "",
  },
  play: { sum: "nim@5 + kayles@9 + take:2@12 + 2,5,7@20", misere: "" },
  benchmark: {},
} satisfies Record<string, Fields>;

export type View = keyof typeof FORMS;

interface State {
  readonly view: View;
  readonly fields: Readonly<Record<View, Fields>>;
}

const VERSION = "2";

export const splitRanges = (text = ""): string[] =>
  text.split(/[;,\s]+(?=\w+\s*=)|;/).filter((range) => range.trim() !== "");

/** Plain numbers and names mean what they always did, and need no migration to be fetched. */
const mayHaveChanged = (fields: Fields): boolean =>
  Object.values(fields).some((text) =>
    /[/(^|&!%:<>]|\d,\d{3}|\b(or|and|treblecross)\b/i.test(text),
  );

/** A link that names no field leaves its view as it was. */
async function stateAt(hash: string, { fields }: Pick<State, "fields">): Promise<State> {
  const { view: name = "", v, ...given } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const view = Object.hasOwn(FORMS, name) ? (name as View) : "table";
  let own: Fields = Object.keys(given).length > 0 ? { ...FORMS[view], ...given } : fields[view];
  if (v === undefined && mayHaveChanged(given)) {
    const { migrateLink } = await import("../src/io/migrations.js");
    own = migrateLink(own, splitRanges(own.ranges));
  }
  return { view, fields: { ...fields, [view]: own } };
}

const FIRST_VISIT = { ...FORMS, table: { ...FORMS.table, game: "1-3", count: "100" } };

export const state = signal(await stateAt(location.hash, { fields: FIRST_VISIT }));

export function linkTo(view: View, fields: Fields): string {
  const usual: Fields = FORMS[view];
  const kept = Object.entries(fields).filter(([name, text]) => text !== "" || usual[name]);
  return `#${new URLSearchParams([["view", view], ["v", VERSION], ...kept])}`;
}

/** Those of a view's fields that its form has: the input of its result. */
export function inputOf(view: View, fields: Fields): Fields {
  return Object.fromEntries(Object.keys(FORMS[view]).map((name) => [name, fields[name]]));
}

const currentLink = (): string => linkTo(state.value.view, state.value.fields[state.value.view]);

/** Safari allows 100 changes of the URL in 30 seconds. So only a burst is written at once, and then one at a time. */
const BURST = 30;
const WRITE_MS = 500;
let busyUntil = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function writeUrl(): void {
  clearTimeout(timer);
  if (currentLink() === location.hash) return;
  busyUntil = Math.max(busyUntil, performance.now()) + WRITE_MS;
  history.replaceState(history.state, "", currentLink());
}

effect(() => {
  clearTimeout(timer);
  const wait = busyUntil - performance.now() - BURST * WRITE_MS;
  if (currentLink() === location.hash) return;
  if (wait > 0) timer = setTimeout(writeUrl, wait);
  else writeUrl();
});

addEventListener("hashchange", async () => {
  const { hash } = location;
  const next = await stateAt(hash, state.value);
  if (location.hash !== hash) return;
  const { view } = state.value;
  const scroll = history.state?.scroll ?? (next.view === view ? scrollY : 0);
  state.value = next;
  // By then the view has been drawn again.
  setTimeout(() => scrollTo(0, scroll));
});

/** Back then returns to the same place on the page. */
function leave(): void {
  writeUrl();
  history.replaceState({ scroll: scrollY }, "");
}

history.scrollRestoration = "manual";
// Before the reader turns to the address bar, or follows a link.
addEventListener("blur", writeUrl);
addEventListener("click", ({ target }) => (target as Element).closest("a") && leave(), true);

function show(view: View, own: Fields): void {
  state.value = { view, fields: { ...state.value.fields, [view]: own } };
}

/** Shows a view with these fields, as a step that Back undoes. */
export function go(view: View, given: Fields): void {
  leave();
  if (view !== state.value.view) scrollTo(0, 0);
  const own = { ...FORMS[view], ...given };
  if (linkTo(view, own) !== location.hash) history.pushState(null, "", linkTo(view, own));
  show(view, own);
}

/** Changes some fields of the view that shows, and adds no step. */
export function amend(changes: Fields): void {
  const { view, fields } = state.value;
  show(view, { ...fields[view], ...changes });
}
