// A view's form. What is typed is a draft, and becomes the view's input when it is submitted.

import type { Signal } from "@preact/signals";
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { draftOf } from "./draft.js";
import type { Job } from "./job.js";
import { amend, type Fields, go, inputOf, state, type View } from "./link.js";

interface FormState {
  readonly view: View;
  readonly draft: Signal<Fields>;
  readonly job: Job<unknown>;
}

const FormContext = createContext(undefined as unknown as FormState);

export const useDraft = (): Signal<Fields> => useContext(FormContext).draft;

const draftIn = (view: View): Signal<Fields> =>
  draftOf(view, inputOf(view, state.value.fields[view]));

interface FormProps {
  readonly view: View;
  readonly job: Job<unknown>;
  /** Hears of each input, even one that is the same as before. */
  readonly onSubmit: (input: Fields) => void;
  readonly action: string;
  /** Fields beside the form's own that a new input keeps. */
  readonly kept?: Fields;
  readonly children: ComponentChildren;
}

export function Form({ view, job, onSubmit, action, kept, children }: FormProps): JSX.Element {
  const draft = draftIn(view);
  function submit(event: Event): void {
    event.preventDefault();
    const typed = Object.entries(draft.value).map(([name, text]) => [name, text.trim()]);
    const input = Object.fromEntries(typed);
    onSubmit(input);
    go(view, { ...kept, ...input });
  }
  return (
    <form class="inputs" onSubmit={submit}>
      <FormContext.Provider value={{ view, draft, job }}>{children}</FormContext.Provider>
      <button type="submit" class="main">
        {action}
      </button>
    </form>
  );
}

interface FieldProps {
  readonly name: string;
  readonly label: string;
  readonly wide?: boolean;
  readonly placeholder?: string;
  readonly list?: string;
}

export function TextField({ name, label, wide, placeholder, list }: FieldProps): JSX.Element {
  const { view, draft, job } = useContext(FormContext);
  const id = `${view}-${name}`;
  const fault = job.fault.value;
  const message = fault?.control === name ? fault.message : "";
  return (
    <div class={wide ? "field wide" : "field"}>
      <label for={id}>{label}</label>
      <input
        id={id}
        name={name}
        list={list}
        placeholder={placeholder}
        value={draft.value[name]}
        onInput={({ currentTarget }) => {
          draft.value = { ...draft.value, [name]: currentTarget.value };
        }}
        spellcheck={false}
        autocapitalize="off"
        aria-invalid={message !== ""}
        aria-describedby={`${id}-error`}
      />
      <span id={`${id}-error`} class="error" role="alert">
        {message}
      </span>
    </div>
  );
}

interface TickProps {
  readonly name: string;
  readonly label: string;
  readonly fields: Fields;
  readonly onChange: (changes: Fields) => void;
}

export function Tick({ name, label, fields, onChange }: TickProps): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        checked={Boolean(fields[name])}
        onChange={({ currentTarget }) => onChange({ [name]: currentTarget.checked ? "on" : "" })}
      />
      {label}
    </label>
  );
}

interface TickFieldProps extends FieldProps {
  /** It needs no submitting. What is typed in the other fields stays a draft. */
  readonly appliesAtOnce?: boolean;
}

export function TickField({ name, label, appliesAtOnce }: TickFieldProps): JSX.Element {
  const { view, draft } = useContext(FormContext);
  function change(changes: Fields): void {
    const typed = { ...draft.value, ...changes };
    if (appliesAtOnce) amend(changes);
    draftIn(view).value = typed;
  }
  return <Tick name={name} label={label} fields={draft.value} onChange={change} />;
}

interface StepProps {
  readonly isOff: boolean;
  readonly onStep: () => void;
  readonly children: ComponentChildren;
}

/** A button that may be pressed until it no longer applies. It then keeps the focus, as a disabled one would not. */
export function Step({ isOff, onStep, children }: StepProps): JSX.Element {
  return (
    <button type="button" aria-disabled={isOff} onClick={isOff ? undefined : onStep}>
      {children}
    </button>
  );
}
