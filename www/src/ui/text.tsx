// Small pieces of text that many views share.

import type { ComponentChildren } from "preact";
import type { Location, Verdict } from "warplens";
import { capitalise, count, VERDICT_MARKS } from "./format";

/** A message from the engine, with its `quoted` parts set as code. Unless verbatim, it starts with a capital. */
export function Prose({ text, verbatim = false }: { text: string; verbatim?: boolean }) {
  return (
    <>
      {(verbatim ? text : capitalise(text))
        .split(/`([^`]+)`/)
        .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

export function VerdictMark({ verdict }: { verdict: Verdict }) {
  return (
    <span class={`mark ${verdict}`} role="img" aria-label={verdict}>
      {VERDICT_MARKS[verdict]}
    </span>
  );
}

/** A count, with "≈" in front where it is an estimate. */
export function Count({ value, exact = true }: { value: number; exact?: boolean }) {
  return <>{`${exact ? "" : "≈ "}${count(value)}`}</>;
}

export function placeName({ file, line }: { file?: Location["file"] | null; line: number }): string {
  return file ? `${file}:${line}` : `Line ${line}`;
}

/** A box that scrolls where its content is too large, from the keyboard too. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
    // biome-ignore lint/a11y/useSemanticElements: it groups no form fields
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
