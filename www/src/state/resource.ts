// A value that the engine works out from signals, and works out again when they change.

import { effect, type ReadonlySignal, signal } from "@preact/signals";

export interface Resource<T> {
  /** The latest answer. It stays while the next one is worked out. */
  value: T | undefined;
  pending: boolean;
  error?: string | undefined;
}

/**
 * It works only while something watches it. `load` is run again when a signal that it read before its
 * first `await` changes, and the earlier call is aborted.
 */
export function resource<T>(
  load: (signal: AbortSignal) => Promise<T> | undefined,
): ReadonlySignal<Resource<T>> {
  let stop: (() => void) | undefined;
  const follow = () => {
    const abort = new AbortController();
    const settle = (next: Resource<T>) => {
      if (!abort.signal.aborted) state.value = next;
    };
    const answer = load(abort.signal);
    queueMicrotask(() => settle({ value: answer && state.peek().value, pending: answer !== undefined }));
    answer?.then(
      (value) => settle({ value, pending: false }),
      (error: Error) => settle({ value: undefined, pending: false, error: error.message }),
    );
    return () => abort.abort();
  };
  const state = signal<Resource<T>>(
    { value: undefined, pending: true },
    {
      watched() {
        stop = effect(follow);
      },
      unwatched: () => stop?.(),
    },
  );
  return state;
}
