// Labelled controls.

import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Outline, Side } from "../engine/protocol.ts";
import { brief } from "./words.tsx";

export interface Binding<T> {
  value: T;
  onChange: (value: T) => void;
}

type Labelled<T> = Binding<T> & { label: string };

/** What is typed here is notation, which a phone must not correct. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

export function sides(players: Outline["players"]): [Side, string][] {
  return [
    ["left", players.left],
    ["right", players.right],
  ];
}

type FieldProps = Labelled<string> & { placeholder?: string; isWide?: boolean };

export function Field({ label, value, onChange, placeholder, isWide }: FieldProps): VNode {
  return (
    <label class={isWide ? "field wide" : "field"}>
      {label}
      <input
        {...VERBATIM}
        value={value}
        placeholder={placeholder}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

type SelectProps<T> = Labelled<T> & { options: [value: T, name: string][] };

export function Select<T extends string>({
  label,
  options,
  value,
  onChange,
}: SelectProps<T>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Checkbox({
  label,
  title,
  value,
  onChange,
}: Labelled<boolean> & { title?: string }): VNode {
  return (
    <label class="checkbox" title={title}>
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface StepperProps extends Labelled<string> {
  /** What holds while it is blank. */
  standing: string;
  /** The number to step from, where the value is no plain number. */
  worth?: string;
  isSigned?: boolean;
  isDisabled?: boolean;
}

/** A value to type or to step through. */
export function Stepper({ label, value, onChange, standing, ...props }: StepperProps): VNode {
  const id = useId();
  const current = (props.worth ?? value).trim() || standing;
  const number = /^-?\d{1,1000}$/.test(current) ? BigInt(current) : undefined;
  const button = (name: string, sign: string, step: bigint): VNode => (
    <button
      type="button"
      aria-label={`${name} ${label}`}
      disabled={
        props.isDisabled || number === undefined || (number === 0n && step < 0n && !props.isSigned)
      }
      onClick={() => onChange(String((number ?? 0n) + step))}
    >
      {sign}
    </button>
  );
  return (
    <div class="stepper">
      <label for={id}>{label}</label>
      {button("Lower", "−", -1n)}
      <input
        {...VERBATIM}
        id={id}
        value={value}
        placeholder={brief(standing)}
        disabled={props.isDisabled}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {button("Raise", "+", 1n)}
    </div>
  );
}
