// What the reader has typed and not yet submitted. It outlives a redraw and a change of view.

import { type Signal, signal } from "@preact/signals";
import type { Fields } from "./link.js";

const drafts = new Map<string, { readonly from: string; readonly draft: Signal<Fields> }>();

/** It starts afresh when the fields that it was made from change. */
export function draftOf(form: string, fields: Fields): Signal<Fields> {
  const from = JSON.stringify(fields);
  const known = drafts.get(form);
  if (known?.from === from) return known.draft;
  const draft = signal(fields);
  drafts.set(form, { from, draft });
  return draft;
}
