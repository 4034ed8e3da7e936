// A scene of the selected access, with a caption and the controls under it.

import type { ComponentChildren } from "preact";
import type { Scene, Size } from "../draw/scene";
import { Figure } from "./Figure";
import { Locator, type ViewProps } from "./Locator";
import { Transport } from "./Transport";

interface Props extends ViewProps {
  build: (size: Size) => Scene;
  /** The caption. */
  children: ComponentChildren;
}

export function SceneView({ store, shown, build, children }: Props) {
  const { stage } = store;
  return (
    <>
      <Figure stage={stage} build={build} onSelect={({ select }) => select && store.select(select)} />
      <div class="caption">{!stage.concealed.value && children}</div>
      <div class="controls">
        {stage.player.timeline.value.duration > 0 && <Transport player={stage.player} />}
        <Locator store={store} shown={shown} />
      </div>
    </>
  );
}
