// Each finding with its cause, and its checked fix or else its advice.

import type { Finding, Fix } from "warplens";
import { Diff } from "../editor/Diff";
import { selectSuccessor } from "../state/focus";
import type { Result } from "../state/session";
import type { Store } from "../state/store";
import { capitalise, count } from "../ui/format";
import { Some } from "../ui/Some";
import { Prose, placeName } from "../ui/text";
import { CostChanges } from "./CostChanges";

export function Findings({ store }: { store: Store }) {
  const result = store.session.result.value;
  if (!result) return null;
  const { findings, complete } = result.report;
  if (findings.length === 0) {
    return (
      <p class="muted">
        {complete
          ? "No access is worth changing on this GPU."
          : "Nothing was found in the part that ran. The rest was not analysed."}
      </p>
    );
  }
  return (
    <Some items={findings} step={10}>
      {(shown) => (
        <ol class="findings">
          {shown.map((finding, index) => (
            <li key={index}>
              <Heading store={store} finding={finding} />
              <p>
                <Prose text={finding.message} />
              </p>
              {store.current.value === result && (
                <Remedy store={store} result={result} finding={finding} fix={store.fixes.value[index]} />
              )}
            </li>
          ))}
        </ol>
      )}
    </Some>
  );
}

function Heading({ store, finding }: { store: Store; finding: Finding }) {
  function show(): void {
    if (finding.access !== null) store.selectWorst(finding.launch, finding.access);
    if (!finding.file) store.revealed.value = { from: finding.from, to: finding.to };
  }
  return (
    <p class="finding-heading">
      <button type="button" class="link" onClick={show}>
        {placeName(finding)}
      </button>
      <strong>{capitalise(finding.cause.replaceAll("-", " "))}</strong>
      {finding.minor && <span class="badge">minor: little time to gain</span>}
      <span class="muted">
        {finding.call && `called from line ${finding.call.line} `}
        {finding.excess_transactions > 0 &&
          `${count(finding.excess_transactions)} transactions above the ideal`}
      </span>
    </p>
  );
}

interface RemedyProps {
  store: Store;
  result: Result;
  finding: Finding;
  fix: Fix | null | undefined;
}

function Remedy({ store, result, finding, fix }: RemedyProps) {
  if (fix === undefined) return <p class="muted">Searching for a fix…</p>;
  if (fix === null) {
    return (
      <p>
        <span class="badge">advice, not checked</span> <Prose text={finding.advice} />
      </p>
    );
  }
  const { source, set } = result.program;
  const launch = result.report.launches[finding.launch];
  const access = launch?.accesses[finding.access ?? -1];
  const apply = () => {
    store.replace(`Applied: ${fix.title}`, {
      source: fix.source,
      set: { ...set, ...Object.fromEntries(fix.set) },
    });
    if (access) selectSuccessor(store, finding.launch, access);
  };
  return (
    <div class="fix">
      <p class="fix-heading">
        <strong>
          <Prose text={fix.title} />
        </strong>
        <button type="button" class="button primary" onClick={apply}>
          Apply the fix
        </button>
      </p>
      <Diff before={source} after={fix.source} />
      <CostChanges
        changes={fix.changes.map((change) => ({ ...change, name: change.space }))}
        exact={launch?.exact ?? false}
      />
      <p class="muted">
        <Prose text={fix.note} />
      </p>
    </div>
  );
}
