// Form fields that keep what is being typed while the store changes around them.

import type { InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { count } from "./format";

interface TextProps
  extends Pick<InputHTMLAttributes, "id" | "aria-label" | "placeholder" | "aria-describedby"> {
  value: string;
  /** Called on Enter, or on leaving the field. */
  onCommit: (value: string) => void;
}

export function TextField({ value, onCommit, ...rest }: TextProps) {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      {...rest}
      class="field"
      type="text"
      spellcheck={false}
      autocomplete="off"
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => {
        onCommit(event.currentTarget.value);
        setDraft(null);
      }}
    />
  );
}

interface IndexProps {
  label: string;
  value: number;
  /** How many there are to choose from. */
  length: number;
  onChange: (value: number) => void;
}

/** A whole number from 0. It takes effect as it is typed. */
export function IndexField({ label, value, length, onChange }: IndexProps) {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <label class="index-field" title={`0 to ${count(length - 1)}`}>
      {label}
      <input
        class="field"
        type="number"
        min={0}
        max={length - 1}
        style={{ width: `${String(length - 1).length + 4.5}ch` }}
        value={draft ?? value}
        onInput={({ currentTarget }) => {
          setDraft(currentTarget.value);
          if (currentTarget.valueAsNumber >= 0)
            onChange(Math.min(Math.floor(currentTarget.valueAsNumber), length - 1));
        }}
        onBlur={() => setDraft(null)}
      />
    </label>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  choices: Record<Value, string>;
  onChange: (value: Value) => void;
}

/** A menu whose label is for assistive technology alone, as its choices explain themselves. */
export function Choice<Value extends string>({ label, value, choices, onChange }: ChoiceProps<Value>) {
  return (
    <select
      class="field"
      aria-label={label}
      title={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
    >
      {Object.entries<string>(choices).map(([choice, title]) => (
        <option key={choice} value={choice}>
          {title}
        </option>
      ))}
    </select>
  );
}
