// The values of the selected request, followed from where they are read to where they are written.

import { useCallback } from "preact/hooks";
import type { Size } from "../draw/scene";
import type { Engine } from "../engine/engine";
import { journeyScene } from "../scenes/journey";
import { findRoute } from "../scenes/route";
import type { Journey } from "../scenes/stations";
import type { Shown } from "../state/session";
import { useResource } from "../ui/hooks";
import { Skipped, type ViewProps } from "./Locator";
import { SceneView } from "./SceneView";

async function loadJourney(engine: Engine, shown: Shown, signal: AbortSignal): Promise<Journey> {
  const { trace, launch, result, query } = shown;
  const route = findRoute(trace, launch.accesses, shown.request);
  const requests = new Set(
    route.flatMap(({ steps }) => steps.flatMap((step) => (step ? [step.request] : []))),
  );
  const pictures = await engine.foreground.call(
    (api) =>
      Promise.all(
        [...requests].map(
          async (request) => [request, await api.picture(result.job, query, request)] as const,
        ),
      ),
    { signal },
  );
  return {
    route,
    trace,
    accesses: launch.accesses,
    pictures: new Map(pictures),
    selected: shown.selection.access,
  };
}

export function JourneyView({ store, shown }: ViewProps) {
  const { value: journey, error } = useResource(store, (signal) => {
    const latest = store.session.shown.value;
    return latest?.picture ? loadJourney(store.engine, latest, signal) : undefined;
  });
  if (!shown.picture) return <Skipped store={store} shown={shown} />;
  if (!journey) return <p class="figure empty">{error}</p>;
  return <Loaded store={store} shown={shown} journey={journey} />;
}

function Loaded({ store, shown, journey }: ViewProps & { journey: Journey }) {
  const build = useCallback((size: Size) => journeyScene(journey, size), [journey]);
  return (
    <SceneView store={store} shown={shown} build={build}>
      <p>
        <code>{shown.access.text}</code>: <strong>{shown.picture?.pattern}</strong>{" "}
        <span class="arithmetic">{shown.picture?.arithmetic}</span>
      </p>
    </SceneView>
  );
}
