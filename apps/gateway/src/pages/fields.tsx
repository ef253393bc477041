import { type Child, useContext } from "hono/jsx";
import { Notice } from "./content.tsx";
import { FormContext, messageOf, useElementId } from "./rendering.ts";

interface Labelled {
  name: string;
  label: string;
  hint?: Child;
}

export interface Choice {
  value: string;
  label: Child;
  hint?: Child;
  disabled?: boolean;
}

/** What every field shares: what was typed in it, and its hint and error with the attributes that point at them. */
function useField({ name, hint }: Labelled) {
  const id = useElementId();
  const refusal = useContext(FormContext);
  const error = refusal?.problem.field === name ? messageOf(refusal) : undefined;
  if (refusal && error) refusal.shown = true;
  const describedBy = [error && `${id}-error`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return {
    id,
    typed: refusal?.typed,
    aria: { "aria-invalid": error ? ("true" as const) : undefined, "aria-describedby": describedBy || undefined },
    notes: [
      error && (
        <p class="error" id={`${id}-error`}>
          {error}
        </p>
      ),
      hint && (
        <p class="hint" id={`${id}-hint`}>
          {hint}
        </p>
      ),
    ],
  };
}

interface FieldProps extends Labelled {
  value?: string | number | null;
  /** What is typed in a `password` is never written back into a page. */
  type?: "text" | "password" | "number" | "date" | "search";
  /** For a box in which a secret may land by mistake: what was typed is written back only if it matches. */
  keep?: RegExp;
  placeholder?: string;
  required?: boolean;
  /** Makes it a text area. */
  rows?: number;
  /** Makes it a drop-down list. */
  options?: Pick<Choice, "value" | "label">[];
  /** Offered while typing. */
  suggestions?: string[];
  /** Where to ask for more of them, with `?typed=`. With `many` it takes a list, and they are for its last entry. */
  picker?: string;
  many?: boolean;
}

export function Field(props: FieldProps) {
  const {
    name,
    type = "text",
    placeholder,
    required,
    rows,
    options,
    picker,
    suggestions = picker ? [] : undefined,
  } = props;
  const { id, typed, aria, notes } = useField(props);
  const text = typed?.get(name) ?? String(props.value ?? "");
  const value = type === "password" || (typed && props.keep?.test(text) === false) ? undefined : text;
  const shared = { id, name, required, class: "control", ...aria };
  const list = suggestions && `${id}-list`;
  const exact = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {options ? (
        <select {...shared}>
          {options.map((option) => (
            <option value={option.value} selected={option.value === value}>
              {option.label}
            </option>
          ))}
        </select>
      ) : rows ? (
        // A parser drops a text area's first line break, so give it one to drop.
        <textarea {...shared} rows={rows} placeholder={placeholder}>{`\n${value ?? ""}`}</textarea>
      ) : (
        <input {...shared} {...exact} type={type} value={value} placeholder={placeholder} list={list} />
      )}
      {suggestions && (
        <datalist id={list} data-picker={picker} data-many={props.many}>
          {suggestions.map((suggestion) => (
            <option value={suggestion} />
          ))}
        </datalist>
      )}
      {notes}
    </div>
  );
}

/** Submits "on" when ticked. */
export function Checkbox(props: Labelled & { checked?: boolean }) {
  const { typed, aria, notes } = useField({ ...props, hint: undefined });
  const checked = typed ? typed.get(props.name) !== "" : props.checked;
  return (
    <div class="field">
      <label class="choice">
        <input type="checkbox" name={props.name} checked={checked} {...aria} />
        <Caption {...props} />
      </label>
      {notes}
    </div>
  );
}

function Caption({ label, hint }: Pick<Choice, "label" | "hint">) {
  return (
    <span>
      {label}
      {hint && <span class="hint">{hint}</span>}
    </span>
  );
}

/** Radio cards, or checkbox cards when `value` is a list. `across` sets short ones side by side. */
export function Choices(props: Labelled & { options: Choice[]; value: string | string[]; across?: boolean }) {
  const { typed, aria, notes } = useField(props);
  const chosen = typed?.all(props.name) ?? [props.value].flat();
  return (
    <fieldset class="field" aria-describedby={aria["aria-describedby"]}>
      <legend>{props.label}</legend>
      <div class={props.across ? "choices across" : "choices"}>
        {props.options.map((option) => (
          <label class="choice boxed">
            <input
              type={Array.isArray(props.value) ? "checkbox" : "radio"}
              name={props.name}
              value={option.value}
              checked={chosen.includes(option.value)}
              disabled={option.disabled}
            />
            <Caption {...option} />
          </label>
        ))}
      </div>
      {notes}
    </fieldset>
  );
}

/** A checkbox that appears once its form has been refused with a Problem for this field, under that Problem's words. */
export function Confirmation({ name, label }: Labelled) {
  const refusal = useContext(FormContext);
  // One that was ticked holds while the form asks about something else.
  if (refusal?.problem.field !== name)
    return refusal?.problem.code === "unconfirmed" ? <Kept name={name} value="" /> : null;
  refusal.shown = true;
  return (
    <>
      <Notice tone="warn" title="Not saved yet">
        {messageOf(refusal)}
      </Notice>
      <label class="choice">
        <input type="checkbox" name={name} required autofocus />
        <Caption label={label} />
      </label>
    </>
  );
}

/** A hidden value that a refused form keeps as it was sent. */
export function Kept({ name, value }: { name: string; value: string }) {
  return <input type="hidden" name={name} value={useContext(FormContext)?.typed.get(name) ?? value} />;
}
