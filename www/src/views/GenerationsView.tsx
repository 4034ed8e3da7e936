// The selected request on every generation, side by side.

import type { GenerationRow, Gpu, Picture } from "warplens";
import type { Store } from "../state/store";
import { capability, plural, shortName } from "../ui/format";
import { useResource } from "../ui/hooks";
import { Count, VerdictMark } from "../ui/text";
import { Locator, Skipped, type ViewProps } from "./Locator";
import { StillFigure } from "./StillFigure";

export function GenerationsView({ store, shown }: ViewProps) {
  const { value: pictures, error } = useResource(store, (signal) => {
    const latest = store.session.shown.value;
    if (!latest?.picture) return undefined;
    const { result, query, request, access } = latest;
    return store.engine.foreground.call(
      (api) => Promise.all(access.generations.map(({ gpu }) => api.picture(result.job, query, request, gpu))),
      { signal },
    );
  });
  if (!shown.picture) return <Skipped store={store} shown={shown} />;
  if (!pictures) return <p class="figure empty">{error}</p>;
  return (
    <>
      <ul class="generations">
        {pictures.map((picture) => {
          const gpu = store.engine.card(picture.gpu);
          const row = shown.access.generations.find((own) => own.gpu === picture.gpu);
          return (
            gpu && row && <Generation key={gpu.id} store={store} gpu={gpu} picture={picture} row={row} />
          );
        })}
      </ul>
      <div class="controls">
        <p class="muted">The same addresses, under each generation's rules.</p>
        <Locator store={store} shown={shown} />
      </div>
    </>
  );
}

function Generation({
  store,
  gpu,
  picture,
  row,
}: {
  store: Store;
  gpu: Gpu;
  picture: Picture;
  row: GenerationRow;
}) {
  const current = store.session.result.value?.report.gpu === gpu.id;
  return (
    <li class={current ? "current" : ""}>
      <p>
        <button type="button" class="link" aria-current={current} onClick={() => store.setGpu(gpu.id)}>
          {shortName(gpu)}
        </button>
        <span class="muted">
          {capability(gpu)} · {gpu.checked ? "checked on hardware" : "from documents"}
        </span>
      </p>
      <StillFigure stage={store.stage} picture={picture} />
      {!store.stage.concealed.value && (
        <p>
          <strong>
            <VerdictMark verdict={picture.verdict} /> {plural(picture.cost.transactions, picture.unit)}
          </strong>
          <span class="muted">
            <Count value={row.transactions} exact={row.exact} /> in all
          </span>
        </p>
      )}
    </li>
  );
}
