// A form's controls, each with its label.
import type { JSX } from "preact";

export function Select({
  label,
  value,
  options,
  onPick,
}: {
  label: string;
  value: string;
  options: [string, string][];
  onPick: (value: string) => void;
}): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function NumberField({
  label,
  value,
  least,
  most,
  step = 1,
  onSet,
}: {
  label: string;
  value: number;
  least: number;
  most: number;
  step?: number;
  onSet: (value: number) => void;
}): JSX.Element {
  const set = (field: HTMLInputElement) => {
    field.valueAsNumber = Math.min(
      most,
      Math.max(least, Math.round(field.valueAsNumber / step) * step || least),
    );
    onSet(field.valueAsNumber);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={least}
        max={most}
        step={step}
        defaultValue={value}
        onChange={(event) => set(event.currentTarget)}
      />
    </label>
  );
}

export function Check({
  label,
  checked,
  onSet,
}: {
  label: string;
  checked: boolean;
  onSet: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onSet(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
