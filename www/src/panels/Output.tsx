// What the program printed, and the program that was run where the input had to be completed.

import type { Store } from "../state/store";
import { count } from "../ui/format";
import { Scroller } from "../ui/text";

/** Laying out more than this would hold the page up. */
const MAX_SHOWN = 40_000;

export function Output({ store }: { store: Store }) {
  const result = store.session.result.value;
  if (!result) return null;
  const { stdout, stderr, exit_status, completed_source } = result.report;
  return (
    <div class="stack">
      {stdout === null ? (
        <p>
          The output is withheld, because work was skipped and it could be wrong.{" "}
          <button type="button" class="link" onClick={() => store.runExactly()}>
            Run exactly
          </button>
        </p>
      ) : stdout ? (
        <Printed label="Standard output" text={stdout} />
      ) : (
        <p class="muted">The program printed nothing.</p>
      )}
      {stderr && <Printed label="Standard error" text={stderr} />}
      {exit_status !== null && <p class="muted">It ended with status {exit_status}.</p>}
      {completed_source !== null && (
        <>
          <Printed label="The program that was run" text={completed_source} />
          <p>
            <button
              type="button"
              class="button"
              onClick={() =>
                store.replace("Opened the completed program", { source: completed_source, set: undefined })
              }
            >
              Edit this program
            </button>
          </p>
        </>
      )}
    </div>
  );
}

function Printed({ label, text }: { label: string; text: string }) {
  return (
    <div>
      <p class="muted">
        {label}
        {text.length > MAX_SHOWN && `: the first ${count(MAX_SHOWN)} of ${count(text.length)} characters`}
      </p>
      <Scroller label={label}>
        <pre>{text.slice(0, MAX_SHOWN)}</pre>
      </Scroller>
    </div>
  );
}
