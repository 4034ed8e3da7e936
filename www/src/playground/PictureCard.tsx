// The picture of the selected access, in whichever view is chosen.

import type { ComponentType } from "preact";
import { VIEWS, type View } from "../state/state";
import type { Store } from "../state/store";
import { Tabs } from "../ui/Tabs";
import { AccessList } from "../views/AccessList";
import { GenerationsView } from "../views/GenerationsView";
import { IterationsView } from "../views/IterationsView";
import { JourneyView } from "../views/JourneyView";
import type { ViewProps } from "../views/Locator";
import { MapView } from "../views/MapView";
import { WarpView } from "../views/WarpView";

const TITLES: Record<View, string> = {
  warp: "Warp",
  journey: "Journey",
  map: "Map",
  iterations: "Iterations",
  generations: "Every GPU",
};

const COMPONENTS: Record<View, ComponentType<ViewProps>> = {
  warp: WarpView,
  journey: JourneyView,
  map: MapView,
  iterations: IterationsView,
  generations: GenerationsView,
};

export function PictureCard({ store }: { store: Store }) {
  const [view, shown] = [store.view.value, store.session.shown.value];
  const Component = COMPONENTS[view];
  const waiting = !store.session.result.value || store.selection.value;
  return (
    <div class={`card picture ${store.outdated.value ? "outdated" : ""}`}>
      <Tabs
        label="Views"
        names={VIEWS}
        titles={TITLES}
        current={view}
        onChange={(name) => store.update({ view: name })}
      >
        <AccessList store={store} />
        {shown ? (
          <Component store={store} shown={shown} />
        ) : (
          <p class="figure empty">{!waiting && <Nothing store={store} />}</p>
        )}
      </Tabs>
    </div>
  );
}

function Nothing({ store }: { store: Store }) {
  const launch = store.launch.value;
  if (!launch) return <span>The picture appears when a kernel runs.</span>;
  if (launch.remarks.length === 0) return <span>This launch makes no memory access.</span>;
  return (
    <span>
      The compiler leaves this kernel no memory access.{" "}
      <button type="button" class="link" onClick={() => store.update({ asWritten: true })}>
        Show its accesses as written
      </button>
    </span>
  );
}
