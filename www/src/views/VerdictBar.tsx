// The one verdict, with a word on generations that differ and on figures that are estimates.

import type { Report } from "warplens";
import { volume } from "../state/selection";
import type { Store } from "../state/store";
import { count, shortName, VERDICT_MARKS } from "../ui/format";
import { Prose, VerdictMark } from "../ui/text";
import { type Dissent, dissents, noVerdict, type Setting, summarise } from "./verdict";

/** More of them than this would crowd the line. The view of every GPU has them all. */
const MAX_DISSENTS = 3;

const WAITING = {
  idle: "Starting…",
  running: "Running the program…",
  cancelled: "There is no result.",
  failed: "There is no result.",
};

interface Props extends Omit<Setting, "chosen"> {
  store: Store;
  /** Opens the findings. Absent where they are not on the page. */
  onExplain?: (() => void) | undefined;
}

export function VerdictBar({ store, onExplain, ...setting }: Props) {
  if (store.stage.concealed.value) return null;
  const blank = store.blank.value;
  const report = blank ? undefined : store.session.latest.value?.report;
  const { tone, headline, caveats, accesses } = report
    ? summarise(report, nameOf(store, report.gpu), { ...setting, chosen: store.state.value.selection })
    : noVerdict(blank ? "Paste some CUDA to begin." : WAITING[store.session.status.value.kind]);
  const others = dissents(accesses);
  const stale = store.outdated.value;
  return (
    <div class={`verdict ${tone}`}>
      <span class="verdict-mark" aria-hidden="true">
        {tone !== "open" ? VERDICT_MARKS[tone] : report ? "!" : "…"}
      </span>
      <div>
        <p class="headline" role="status">
          <Prose text={headline} />
        </p>
        <p class="elsewhere">
          {stale && "The picture and the figures are from the last program that ran. "}
          {caveats.length > 0 && <strong>{caveats.join(" ")} </strong>}
          {others.length > 0 && "Other GPUs differ: "}
          {others.slice(0, MAX_DISSENTS).map((dissent) => (
            <DissentLink key={dissent.gpus[0]} store={store} dissent={dissent} />
          ))}
          {others.length === 0 && accesses.length > 0 && "Every generation gives the same verdict."}
        </p>
        {report && <Estimates store={store} report={report} />}
      </div>
      {onExplain && tone !== "open" && Boolean(report?.findings.length) && (
        <button type="button" class="button" onClick={onExplain}>
          {store.fixes.value.some(Boolean) ? "See the fix" : "See why"}
        </button>
      )}
    </div>
  );
}

function nameOf(store: Store, id: string): string {
  const gpu = store.engine.card(id);
  return gpu ? shortName(gpu) : id.toUpperCase();
}

function DissentLink({ store, dissent: { gpus, verdict, cost } }: { store: Store; dissent: Dissent }) {
  const [first = "", ...rest] = gpus;
  const last = rest.at(-1);
  return (
    <span class="dissent">
      <VerdictMark verdict={verdict} /> {cost} on{" "}
      <button
        type="button"
        class="link"
        title={`Switch to ${nameOf(store, first)}`}
        onClick={() => store.setGpu(first)}
      >
        {nameOf(store, first)}
      </button>
      {last && ` ${rest.length > 1 ? "to" : "and"} ${nameOf(store, last)}`}
    </span>
  );
}

function Estimates({ store, report }: { store: Store; report: Report }) {
  const sampled = report.launches.filter(({ exact }) => !exact);
  if (sampled.length === 0) return null;
  const run = sampled.reduce((sum, launch) => sum + launch.blocks_run, 0);
  const all = sampled.reduce((sum, launch) => sum + volume(launch.grid), 0);
  return (
    <p class="elsewhere">
      Figures marked ≈ are estimates{run < all && `, from ${count(run)} of ${count(all)} blocks`}.{" "}
      {!store.session.latest.value?.job.options.exact && (
        <button type="button" class="link" onClick={() => store.runExactly()}>
          Run exactly
        </button>
      )}
    </p>
  );
}
