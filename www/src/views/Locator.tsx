// Chooses the block, the warp and the loop iteration on show.

import { iterationsOf, volume } from "../state/selection";
import type { Shown } from "../state/session";
import type { Store } from "../state/store";
import { IndexField } from "../ui/fields";

export interface ViewProps {
  store: Store;
  shown: Shown;
}

export function Locator({ store, shown }: ViewProps) {
  const { selection, launch, access, trace } = shown;
  const { worst } = access;
  const lengths = {
    block: volume(launch.grid),
    warp: trace.warps,
    iteration: iterationsOf(trace, selection),
  };
  const atWorst =
    worst.block === selection.block &&
    worst.warp === selection.warp &&
    worst.iteration === selection.iteration;
  const field = (key: keyof typeof lengths, label: string) => (
    <IndexField
      label={label}
      value={selection[key]}
      length={Math.max(1, lengths[key])}
      onChange={(value) => store.select({ [key]: value })}
    />
  );
  return (
    <div class="locator">
      {field("block", "Block")}
      {launch.grid[0] < lengths.block && (
        <span class="muted">= ({trace.block_index.slice(0, launch.grid[2] > 1 ? 3 : 2).join(", ")})</span>
      )}
      {field("warp", "Warp")}
      {lengths.iteration > 1 && field("iteration", "Iteration")}
      <button
        type="button"
        class="button quiet"
        title="Jump to the request that is furthest above its ideal"
        aria-disabled={atWorst}
        onClick={() => store.selectWorst(selection.launch, selection.access)}
      >
        Worst
      </button>
    </div>
  );
}

/** Stands in for a picture where the selected warp made no such request. */
export function Skipped({ store, shown }: ViewProps) {
  const { selection, access, trace } = shown;
  return (
    <>
      <p class="figure empty">
        <span>
          Warp {selection.warp} of block {selection.block}{" "}
          {trace.complete ? "never reaches" : "was not replayed as far as"} <code>{access.text}</code>.
        </span>
      </p>
      <div class="controls">
        <Locator store={store} shown={shown} />
      </div>
    </>
  );
}
