// A row of tabs over one panel. The arrow keys move between them.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<Name extends string> {
  label: string;
  names: readonly Name[];
  titles: Record<Name, ComponentChildren>;
  current: Name;
  onChange: (name: Name) => void;
  children: ComponentChildren;
}

export function Tabs<Name extends string>({
  label,
  names,
  titles,
  current,
  onChange,
  children,
}: Props<Name>) {
  const id = useId();
  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const at = names.indexOf(current);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    onChange(names.at(index) ?? current);
    [...event.currentTarget.querySelectorAll("button")].at(index)?.focus();
  }
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`${id}-${name}`}
            aria-controls={id}
            aria-selected={name === current}
            tabIndex={name === current ? 0 : -1}
            onClick={() => onChange(name)}
          >
            {titles[name]}
          </button>
        ))}
      </div>
      <div class="tab-panel" role="tabpanel" id={id} aria-labelledby={`${id}-${current}`}>
        {children}
      </div>
    </>
  );
}
