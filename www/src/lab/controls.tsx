// The form controls that the pattern lab and the address box share.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Pattern } from "../links/link";

interface RadiosProps<T> {
  label: string;
  value: T;
  choices: readonly T[];
  name?: (choice: T) => string;
  onChange: (choice: T) => void;
}

export function Radios<T extends string | number>({
  label,
  value,
  choices,
  name = String,
  onChange,
}: RadiosProps<T>) {
  const group = useId();
  return (
    <fieldset class="radios">
      <legend>{label}</legend>
      <div>
        {choices.map((choice) => (
          <label key={choice}>
            <input type="radio" name={group} checked={choice === value} onChange={() => onChange(choice)} />
            {name(choice)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

type Kind = Pick<Pattern, "space" | "op">;

export function KindChoices({ space, op, onChange }: Kind & { onChange: (change: Partial<Kind>) => void }) {
  return (
    <>
      <Radios
        label="Memory"
        value={space}
        choices={["global", "shared"] as const}
        onChange={(space) => onChange({ space })}
      />
      <Radios
        label="Access"
        value={op}
        choices={["load", "store"] as const}
        onChange={(op) => onChange({ op })}
      />
    </>
  );
}

interface WholeProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

/** A field that reports only whole numbers within its bounds. */
export function Whole({ label, value, min, max, onChange }: WholeProps) {
  return (
    <input
      class="field whole"
      type="number"
      aria-label={label}
      required
      value={value}
      min={min}
      max={max}
      onInput={({ currentTarget }) => currentTarget.validity.valid && onChange(currentTarget.valueAsNumber)}
    />
  );
}

export function Fault({ children }: { children: ComponentChildren }) {
  return (
    <p class="fault" role="alert">
      {children}
    </p>
  );
}

/** The lab's two ways in. */
export function LabTabs({ current }: { current: "pattern" | "addresses" }) {
  return (
    <nav class="lab-tabs" aria-label="Pattern lab">
      <a href="#lab" aria-current={current === "pattern" && "page"}>
        Index expression
      </a>
      <a href="#addresses" aria-current={current === "addresses" && "page"}>
        Address list
      </a>
    </nav>
  );
}
