// Pins a baseline, and compares the present program with it.

import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Report } from "warplens";
import { Diff } from "../editor/Diff";
import type { Store } from "../state/store";
import { times } from "../ui/format";
import { useResource } from "../ui/hooks";
import { type CostChange, CostChanges } from "./CostChanges";

/** Times closer than this are within the model's error. */
const SAME_TIME = 1.1;

export function Compare({ store }: { store: Store }) {
  const pinned = useMemo(() => computed(() => store.state.value.baseline), [store]);
  const { value: before, error } = useResource(
    store,
    (signal) => pinned.value && store.engine.analyze(pinned.value, signal),
  );
  const [baseline, result] = [pinned.value, store.session.result.value];
  return (
    <div class="stack">
      <p class="row">
        <button type="button" class="button" onClick={() => store.update({ baseline: store.program.value })}>
          {baseline ? "Pin this version instead" : "Pin this version"}
        </button>
        {baseline ? (
          <button type="button" class="button quiet" onClick={() => store.update({ baseline: undefined })}>
            Unpin
          </button>
        ) : (
          <span class="muted">Then edit the code or change the GPU, and the difference shows here.</span>
        )}
      </p>
      {error && <p class="bad">{error}</p>}
      {baseline && before && result && (
        <>
          <CostChanges
            changes={changesBetween(before, result.report)}
            exact={[...before.launches, ...result.report.launches].every(({ exact }) => exact)}
          />
          <p>{outlook(before, result.report)}</p>
          {baseline.source !== result.program.source && (
            <Diff before={baseline.source} after={result.program.source} />
          )}
        </>
      )}
    </div>
  );
}

/** The whole programs' totals, for each kind of access. */
function changesBetween(before: Report, after: Report): CostChange[] {
  const changes = new Map<string, CostChange>();
  const zero = () => ({ requests: 0, transactions: 0, bytes_moved: 0 });
  for (const [side, report] of [
    ["before", before],
    ["after", after],
  ] as const) {
    for (const { lines, repeats } of report.launches) {
      for (const line of lines) {
        const name = `${line.space} ${line.op}`;
        const change = changes.get(name) ?? { name, before: zero(), after: zero() };
        changes.set(name, change);
        for (const key of ["requests", "transactions", "bytes_moved"] as const)
          change[side][key] += line[key] * repeats;
      }
    }
  }
  return [...changes.values()];
}

function outlook(before: Report, after: Report): string {
  if (!before.complete || !after.complete)
    return "One of the two was not analysed in full, so these totals are partial.";
  if (before.gpu !== after.gpu)
    return `The baseline ran on ${before.gpu} and this on ${after.gpu}, so their transactions may differ in size.`;
  const time = ({ launches }: Report) =>
    launches.reduce((sum, { limit, repeats }) => sum + limit.relative_time * repeats, 0);
  const ratio = time(before) / time(after);
  if (!Number.isFinite(ratio) || ratio === 0) return "";
  if (Math.max(ratio, 1 / ratio) < SAME_TIME) return "The time model expects about the same time.";
  const rounded = Number(Math.max(ratio, 1 / ratio).toPrecision(2));
  return `The time model expects this version to be roughly ${times(rounded)} ${ratio > 1 ? "faster" : "slower"}.`;
}
