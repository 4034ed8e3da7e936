// Which threads form each warp, and which parts of an array they touch.

import { useCallback, useMemo } from "preact/hooks";
import type { Size } from "../draw/scene";
import { type Footprint, footprintOf } from "../scenes/footprint";
import { describeMap, mapScene } from "../scenes/map";
import { IndexField } from "../ui/fields";
import { Skipped, type ViewProps } from "./Locator";
import { SceneView } from "./SceneView";

export function MapView({ store, shown }: ViewProps) {
  const { columns } = store.state.value;
  const footprint = useMemo(() => footprintOf(shown, columns), [shown, columns]);
  if (!footprint) return <Skipped store={store} shown={shown} />;
  return <Loaded store={store} shown={shown} footprint={footprint} />;
}

function Loaded({ store, shown, footprint }: ViewProps & { footprint: Footprint }) {
  const { block } = shown.launch;
  const build = useCallback((size: Size) => mapScene(block, footprint, size), [block, footprint]);
  return (
    <SceneView store={store} shown={shown} build={build}>
      <p>
        <strong>{describeMap(footprint)}</strong>{" "}
        <span class="arithmetic">
          The warp is in colour, and the others in grey
          {footprint.otherwise.length > 0 && "; other iterations are faint"}.
        </span>
      </p>
      <IndexField
        label="Row length"
        value={footprint.columns}
        length={footprint.elements + 1}
        onChange={(value) => store.update({ columns: value })}
      />
    </SceneView>
  );
}
