// The selected request, lane by lane.

import { Locator, Skipped, type ViewProps } from "./Locator";
import { RequestFigure } from "./RequestFigure";

export function WarpView({ store, shown }: ViewProps) {
  if (!shown.picture) return <Skipped store={store} shown={shown} />;
  return (
    <RequestFigure stage={store.stage} picture={shown.picture}>
      <Locator store={store} shown={shown} />
    </RequestFigure>
  );
}
