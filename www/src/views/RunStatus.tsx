// A long run's progress with its cancel button, or why a run stopped.

import type { Store } from "../state/store";
import { Prose } from "../ui/text";

export function RunStatus({ store }: { store: Store }) {
  const status = store.session.status.value;
  if (status.kind === "idle") return null;
  if (status.kind === "running") {
    const label = status.exact ? "Running exactly" : "Running";
    return (
      <div class="run-status">
        {label}
        <progress aria-label={label} {...(status.fraction > 0 && { value: status.fraction })} />
        <button type="button" class="button" onClick={() => store.cancel()}>
          Cancel
        </button>
      </div>
    );
  }
  return (
    <div class="run-status stopped" role="alert">
      <span>{status.kind === "failed" ? <Prose text={status.message} /> : "The run was cancelled."}</span>
      <button type="button" class="button" onClick={() => store.session.retry()}>
        Run again
      </button>
    </div>
  );
}
