// A form, and its controls, each with its label.
import type { JSX, RenderableProps } from "preact";

import { preferences } from "../model/preferences";

type Send = (field: (name: string) => string, form: HTMLFormElement) => void;

/** A form whose fields are read by name when it is sent. */
export function Form({ onSend, children }: RenderableProps<{ onSend: Send }>): JSX.Element {
  const send = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    onSend((name) => ((fields.get(name) as string | null) ?? "").trim(), event.currentTarget);
  };
  return <form onSubmit={send}>{children}</form>;
}

export function Field({
  label,
  ...rest
}: { label: string } & JSX.InputHTMLAttributes): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input dir="auto" autocapitalize="off" spellcheck={false} {...rest} />
    </label>
  );
}

/** For several sentences. */
export function TextField({
  label,
  ...rest
}: { label: string } & JSX.TextareaHTMLAttributes): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <textarea dir="auto" rows={3} {...rest} />
    </label>
  );
}

interface Control<Value> {
  label: string;
  value: Value;
  onSet: (value: Value) => void;
}

interface SelectProps extends Control<string> {
  /** Each as its value and its text. */
  options: string[][];
  /** Its label is for a screen reader alone. */
  bare?: boolean;
  /** It has options too long for a third of a phone. */
  wide?: boolean;
}

export function Select({ label, value, options, bare, wide, onSet }: SelectProps): JSX.Element {
  const select = (
    <select
      aria-label={bare ? label : undefined}
      value={value}
      onChange={(event) => onSet(event.currentTarget.value)}
    >
      {options.map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
  if (bare) return select;
  return (
    <label class={wide ? "field wide" : "field"}>
      <span>{label}</span>
      {select}
    </label>
  );
}

type NumberProps = Control<number> & { min: number; max: number; step?: number };

export function NumberField({ value, onSet, ...rest }: NumberProps): JSX.Element {
  const { min, max, step = 1 } = rest;
  const set = ({ currentTarget: field }: JSX.TargetedEvent<HTMLInputElement>) => {
    const rounded = Math.round(field.valueAsNumber / step) * step || min;
    field.valueAsNumber = Math.min(max, Math.max(min, rounded));
    onSet(field.valueAsNumber);
  };
  return <Field type="number" {...rest} defaultValue={value} onChange={set} />;
}

export function Check({ label, value, onSet }: Control<boolean>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={() => onSet(!value)} />
      {label}
    </label>
  );
}

/** A button that turns a preference on and off. */
export function Toggle({ label, of }: { label: string; of: "numbers" | "bestMoves" }): JSX.Element {
  const isOn = preferences.value[of];
  return (
    <button class="slim" aria-pressed={isOn} onClick={() => preferences.update({ [of]: !isOn })}>
      {label}
    </button>
  );
}
