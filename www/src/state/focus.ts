// Names accesses in words ("global store out"), for text that is written before there is a report.

import { effect, untracked } from "@preact/signals";
import type { AccessRow, Report } from "warplens";
import { excess } from "./selection";
import type { Selection, State } from "./state";
import type { Store } from "./store";

export interface Focus extends Partial<Pick<Selection, "block" | "warp" | "iteration">> {
  /** Any of a space, an operation, an array's name, `line=N` and `launch=N`. An access must fit them all. */
  words: string[];
}

export interface Match {
  launch: number;
  access: number;
  row: AccessRow;
}

/** The selections that a focus made, as against the reader. */
const automatic = new WeakSet<object>();

export function wordsOf(text: string | undefined): string[] {
  return text?.split(/\s+/).filter(Boolean) ?? [];
}

export function findAccesses(report: Report, words: string[]): Match[] {
  return report.launches
    .flatMap(({ accesses }, launch) => accesses.map((row, access) => ({ launch, access, row })))
    .filter(({ launch, row }) => {
      const names = [...namesOf(row), `line=${row.line}`, `launch=${launch + 1}`];
      return words.every((word) => names.includes(word));
    });
}

/** Keeps the costliest access that fits selected, through edits, until the reader selects another. */
export function follow(store: Store, focus: () => Focus): () => void {
  return effect(() => {
    const report = store.current.value?.report;
    const wish = store.state.value.selection;
    const { words, ...position } = focus();
    if (!report || (wish && !automatic.has(wish))) return;
    const matches = words.length > 0 ? findAccesses(report, words) : [];
    const selection = { ...costliest(matches), ...position };
    if (JSON.stringify(selection) === JSON.stringify(wish ?? {})) return;
    automatic.add(selection);
    untracked(() => store.update({ selection }));
  });
}

/** Once a rewritten program has run, selects what has become of an access of the one before. */
export function selectSuccessor(store: Store, launch: number, row: AccessRow): void {
  effect(function (this: { dispose(): void }) {
    const report = store.current.value?.report;
    if (!report) return;
    this.dispose();
    const selection = costliest(findAccesses(report, [...namesOf(row), `launch=${launch + 1}`]));
    if (selection) untracked(() => store.update({ selection }));
  });
}

/** A state without what `follow` would choose again. */
export function chosenState(state: State): State {
  return state.selection && automatic.has(state.selection) ? { ...state, selection: undefined } : state;
}

function namesOf(row: AccessRow): string[] {
  return [row.space, row.op, ...(/[A-Za-z_]\w*/.exec(row.text) ?? [])];
}

function costliest(matches: Match[]): Partial<Selection> | undefined {
  const [match] = matches.toSorted((a, b) => excess(b.row) - excess(a.row));
  return match && { launch: match.launch, access: match.access };
}
