// Searches for checked fixes in the background, once the counters are on show and typing has paused.

import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Fix } from "warplens";
import type { Engine } from "../engine/engine";
import type { Result } from "./session";

const PAUSE_MS = 400;
/** Findings past these are seldom read, and each search runs the program several times. */
const MAX_SEARCHES = 8;

/** By finding: its fix, null where none was found, or undefined while the search goes on. */
export type Fixes = (Fix | null | undefined)[];

/** It searches only while something watches it. */
export function fixesOf(engine: Engine, current: ReadonlySignal<Result | null>): ReadonlySignal<Fixes> {
  let stop: (() => void) | undefined;
  let searched: Result | null = null;

  async function search({ job, report }: Result, signal: AbortSignal): Promise<void> {
    const sampled = { ...job, options: { ...job.options, exact: false } };
    for (const [index, finding] of report.findings.entries()) {
      if (fixes.peek()[index] !== undefined) continue;
      const fix = await engine.background
        .call((api) => api.fix(sampled, finding), { signal })
        .catch(() => null);
      if (signal.aborted) return;
      fixes.value = fixes.peek().with(index, fix ?? null);
    }
  }

  function follow() {
    const result = current.value;
    if (result !== searched) {
      fixes.value =
        result?.report.findings.map((_, index) => (index < MAX_SEARCHES ? undefined : null)) ?? [];
    }
    searched = result;
    const abort = new AbortController();
    const timer = setTimeout(() => result && search(result, abort.signal), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }

  const fixes = signal<Fixes>([], {
    watched() {
      stop = effect(follow);
    },
    unwatched: () => stop?.(),
  });
  return fixes;
}
