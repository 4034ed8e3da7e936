// Which threads form each warp, and which parts of an array they touch.

import { useCallback, useMemo } from "preact/hooks";
import type { Size } from "../draw/scene";
import { type Footprint, footprintOf, naturalColumns } from "../scenes/footprint";
import { describeMap, mapScene } from "../scenes/map";
import { clampIndex } from "../state/selection";
import { IndexField } from "../ui/fields";
import { Skipped, type ViewProps } from "./Locator";
import { SceneView } from "./SceneView";

export function MapView({ store, shown }: ViewProps) {
  const footprint = useMemo(() => footprintOf(shown), [shown]);
  return footprint ? (
    <Loaded store={store} shown={shown} footprint={footprint} />
  ) : (
    <Skipped store={store} shown={shown} />
  );
}

function Loaded({ store, shown, footprint }: ViewProps & { footprint: Footprint }) {
  const { array } = footprint;
  const choices = Math.ceil(array.bytes / array.element_bytes) + 1;
  const columns = clampIndex(store.state.value.columns ?? naturalColumns(array), choices);
  const build = useCallback(
    (size: Size) => mapScene(shown, footprint, columns, size),
    [shown, footprint, columns],
  );
  return (
    <SceneView store={store} shown={shown} build={build}>
      <p>
        <strong>{describeMap(footprint, shown.selection.warp, columns)}</strong>{" "}
        <span class="arithmetic">
          Its lanes are in colour, and the rest of the block in grey
          {footprint.otherwise.length > 0 && "; other iterations are faint"}.
        </span>
      </p>
      <IndexField
        label="Row length"
        value={columns}
        length={choices}
        onChange={(value) => store.update({ columns: value })}
      />
    </SceneView>
  );
}
