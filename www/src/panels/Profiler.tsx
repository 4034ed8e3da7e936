// The selected launch's totals under the names that each era's profiler gave them.

import { useState } from "preact/hooks";
import type { Counter, Gpu, Report } from "warplens";
import type { Store } from "../state/store";
import { capability, count, shortName } from "../ui/format";
import { useResource } from "../ui/hooks";
import { Count, Prose, Scroller } from "../ui/text";

/** One GPU for each set of names. */
const ERAS = ["g80", "gt200", "fermi", "kepler", "h100"];

export function Profiler({ store }: { store: Store }) {
  const own = store.session.result.value?.report.gpu;
  const [choice, choose] = useState<{ id: string; beside: string | undefined }>();
  const gpus = [...new Set([...ERAS, own])].flatMap((id) => store.engine.card(id) ?? []);
  // A change of GPU brings its own names back.
  const era = gpus.find(({ id }) => id === (choice && choice.beside === own ? choice.id : own));
  return (
    <div class="stack">
      <div class="row" role="toolbar" aria-label="Era">
        {gpus
          .toSorted((a, b) => a.cc - b.cc)
          .map((gpu) => (
            <button
              key={gpu.id}
              type="button"
              class="chip"
              aria-pressed={gpu === era}
              onClick={() => choose({ id: gpu.id, beside: own })}
            >
              {shortName(gpu)}
            </button>
          ))}
      </div>
      {era && <Era key={era.id} store={store} gpu={era} />}
    </div>
  );
}

function Era({ store, gpu }: { store: Store; gpu: Gpu }) {
  const {
    value: report,
    pending,
    error,
  } = useResource(store, (signal) => {
    const result = store.session.result.value;
    if (!result) return undefined;
    if (result.report.gpu === gpu.id) return Promise.resolve(result.report);
    return store.engine.analyze(
      { ...result.program, gpu: gpu.id, cache: undefined, banks: undefined },
      signal,
    );
  });
  const launch = report && counterpart(store, report);
  const refusal = report?.diagnostics.find(
    ({ severity, code }) => severity === "error" || code.includes("launch"),
  )?.message;
  const profilers = [...new Set(launch?.counters.map(({ profiler }) => profiler))].join(" and ");
  return (
    <div class={pending ? "stale" : ""} aria-busy={pending}>
      <p>
        <strong>{shortName(gpu)}</strong>{" "}
        <span class="muted">
          cc {capability(gpu)}
          {profilers && ` · ${profilers}`}
        </span>
      </p>
      {launch ? (
        <Counters name={shortName(gpu)} counters={launch.counters} exact={launch.exact} />
      ) : (
        <p class="muted">
          <Prose
            text={pending ? "Running…" : (error ?? refusal ?? "This launch does not happen on this GPU.")}
          />
        </p>
      )}
    </div>
  );
}

/** Another GPU may refuse a launch or fold launches otherwise, so the selected one is found by its kernel and shape. */
function counterpart(store: Store, report: Report) {
  const selected = store.launch.value;
  const key = (launch = selected) =>
    JSON.stringify([launch?.kernel, launch?.template_arguments, launch?.grid, launch?.block]);
  return [report.launches[store.launchIndex.value], ...report.launches].find(
    (launch) => launch && key(launch) === key(),
  );
}

function Counters({ name, counters, exact }: { name: string; counters: Counter[]; exact: boolean }) {
  const partial = counters.some(({ watched }) => watched !== null);
  return (
    <Scroller label={`Counters on ${name}`}>
      <table class="figures counters">
        <thead>
          <tr>
            <th class="words">Counter</th>
            <th>Whole launch</th>
            {partial && <th title="This profiler watched only a part of the chip">Profiler shows</th>}
          </tr>
        </thead>
        <tbody>
          {counters.map((counter) => (
            <tr key={counter.profiler + counter.name}>
              <th scope="row" class="words">
                <code>{counter.name}</code> {!counter.confirmed && <span class="badge">unconfirmed</span>}
                <div class="muted">
                  <Prose text={counter.meaning} />
                </div>
              </th>
              <td>
                <Count value={counter.value} exact={exact} />
              </td>
              {partial && <td>{counter.watched !== null && `≈ ${count(counter.watched)}`}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
