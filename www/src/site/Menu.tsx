// A button with a panel under it. The browser's popover closes it on Escape or a click elsewhere.

import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  current?: boolean;
  primary?: boolean;
  /** Called only while the menu is open. */
  children: () => ComponentChildren;
}

const GUTTER = 8;

export function Menu({ label, current, primary, children }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<{ top: string; left: string } | null>(null);
  const toggle = ({ newState }: ToggleEvent) => {
    const box = newState === "open" && button.current?.getBoundingClientRect();
    const furthest = `100vw - var(--menu-width) - ${GUTTER}px`;
    setPlace(box ? { top: `${box.bottom + GUTTER}px`, left: `min(${box.left}px, ${furthest})` } : null);
  };
  const closeOnLink = ({ target, currentTarget }: Event) => {
    if ((target as Element).closest("a")) (currentTarget as HTMLElement).hidePopover();
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        class={primary ? "button primary" : "tab"}
        popovertarget={id}
        aria-current={current}
      >
        {label}
        <span class="caret" />
      </button>
      <div
        id={id}
        class="menu"
        popover="auto"
        style={place ?? {}}
        onBeforeToggle={toggle}
        onClickCapture={closeOnLink}
      >
        {place && children()}
      </div>
    </>
  );
}
