// The selected access's cost in each loop iteration and each warp.

import { useCallback } from "preact/hooks";
import type { Size } from "../draw/scene";
import { iterationsScene } from "../scenes/iterations";
import { iterationsOf } from "../state/selection";
import type { ViewProps } from "./Locator";
import { SceneView } from "./SceneView";

export function IterationsView({ store, shown }: ViewProps) {
  const build = useCallback((size: Size) => iterationsScene(shown, size), [shown]);
  return (
    <SceneView store={store} shown={shown} build={build}>
      <p class="arithmetic">
        {iterationsOf(shown.trace, shown.selection) === 1 && "This warp makes the access only once. "}
        The solid part of a bar is the ideal, and the hatched part is the excess. Choose a bar to select its
        request.
      </p>
    </SceneView>
  );
}
