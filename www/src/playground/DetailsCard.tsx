// The figures and findings under the picture.

import type { ComponentType } from "preact";
import { Compare } from "../panels/Compare";
import { Findings } from "../panels/Findings";
import { Output } from "../panels/Output";
import { Profiler } from "../panels/Profiler";
import { PANELS, type Panel } from "../state/state";
import type { Store } from "../state/store";
import { Tabs } from "../ui/Tabs";
import { LinesTable } from "../views/LinesTable";

const COMPONENTS: Record<Panel, ComponentType<{ store: Store }>> = {
  lines: LinesTable,
  findings: Findings,
  profiler: Profiler,
  compare: Compare,
  output: Output,
};

export function DetailsCard({ store }: { store: Store }) {
  const panel = store.panel.value;
  const Component = COMPONENTS[panel];
  const findings = store.session.result.value?.report.findings.length ?? 0;
  const titles = {
    lines: "By line",
    findings: <>Findings {findings > 0 && <span class="badge">{findings}</span>}</>,
    profiler: "Profiler names",
    compare: "Compare",
    output: "Output",
  };
  return (
    <div class={`card details ${store.outdated.value ? "outdated" : ""}`}>
      <Tabs
        label="Details"
        names={PANELS}
        titles={titles}
        current={panel}
        onChange={(name) => store.update({ panel: name })}
      >
        <Component store={store} />
      </Tabs>
    </div>
  );
}
