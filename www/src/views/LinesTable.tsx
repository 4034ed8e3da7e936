// The counters by line. Where a line holds several accesses of one kind, each has a row under the line's total.

import type { AccessRow, Cost, LaunchReport, LineRow } from "warplens";
import type { Store } from "../state/store";
import { count, duration, launchTitle, nounFor, percent } from "../ui/format";
import { Some } from "../ui/Some";
import { Count, Prose, Scroller, VerdictMark } from "../ui/text";

const COLUMNS = {
  requests: "Requests",
  transactions: "Transactions",
  ideal_transactions: "Ideal",
  bytes_used: "Bytes used",
  bytes_moved: "Bytes moved",
} as const;

/** A program of many launches shows the selected one and its neighbours. */
const MAX_LAUNCHES = 6;
const ROWS_AT_A_TIME = 40;

export function LinesTable({ store }: { store: Store }) {
  const streamed = store.session.streamed.value;
  const partial = streamed.length > 0;
  const launches = partial ? streamed : (store.session.result.value?.report.launches ?? []);
  if (launches.length === 0) return <p class="muted">There are no counters yet.</p>;
  const first = Math.max(
    0,
    Math.min(partial ? Infinity : store.launchIndex.value - 1, launches.length - MAX_LAUNCHES),
  );
  const listed = launches.slice(first, first + MAX_LAUNCHES);
  return (
    <>
      {partial && <p class="muted">The program has not finished. These are its slow launches so far.</p>}
      {listed.map((launch, index) => (
        <Launch key={first + index} store={store} launch={launch} index={partial ? null : first + index} />
      ))}
      {listed.length < launches.length && (
        <p class="muted">
          These are launches {first + 1} to {first + listed.length} of {count(launches.length)}. Choose
          another above the picture.
        </p>
      )}
    </>
  );
}

interface LaunchProps {
  store: Store;
  launch: LaunchReport;
  /** Null while the run goes on, and nothing in it can be selected. */
  index: number | null;
}

function Launch(props: LaunchProps) {
  const { launch } = props;
  return (
    <div class="launch">
      <p>
        <code class="launch-title">{launchTitle(launch)}</code> <span class="muted">{summary(launch)}</span>
      </p>
      <Some items={launch.lines} step={ROWS_AT_A_TIME}>
        {(lines) => lines.length > 0 && <Table {...props} lines={lines} />}
      </Some>
      <Remarks launch={launch} />
    </div>
  );
}

function Table({ lines, ...props }: LaunchProps & { lines: LineRow[] }) {
  return (
    <Scroller label={`Counters of ${launchTitle(props.launch)}`}>
      <table class="figures lines">
        <thead>
          <tr>
            <th>Line</th>
            <th class="words">Access</th>
            {Object.values(COLUMNS).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => (
            <Line key={`${line.file} ${line.line} ${line.space} ${line.op}`} {...props} line={line} />
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function summary({ efficiency, limit, estimated_us, exact, lines }: LaunchReport): string {
  const time = estimated_us === null ? "" : `, at an estimated ${duration(estimated_us)}`;
  return [
    exact ? "" : "Estimated from a sample.",
    lines.length === 0 ? "No memory access." : "",
    efficiency === null ? "" : `${percent(efficiency)} of the global bytes moved are used.`,
    limit.name && `Limited by ${limit.name}${time}.`,
  ].join(" ");
}

function standsOn(line: LineRow, access: AccessRow): boolean {
  const at = access.charged ?? access;
  return (
    at.line === line.line &&
    (at.file ?? null) === line.file &&
    access.space === line.space &&
    access.op === line.op
  );
}

function Line({ line, ...props }: LaunchProps & { line: LineRow }) {
  const accesses = [...props.launch.accesses.entries()].filter(([, access]) => standsOn(line, access));
  const place = line.file ? `${line.file}:${line.line}` : String(line.line);
  const alone = accesses.length === 1;
  return (
    <>
      {!alone && (
        <tr>
          <th scope="row">{place}</th>
          <td class="words muted">
            {line.space} {nounFor(2, line.op)}, together
          </td>
          <Figures cost={line} exact={props.launch.exact} />
        </tr>
      )}
      {accesses.map(([at, access]) => (
        <Access key={at} {...props} access={access} at={at} place={alone ? place : null} />
      ))}
    </>
  );
}

function Access({
  store,
  launch,
  index,
  access,
  at,
  place,
}: LaunchProps & { access: AccessRow; at: number; place: string | null }) {
  const inLaunch = index === store.launchIndex.value;
  const selected = inLaunch && store.selection.value?.access === at;
  function choose(): void {
    if (index === null) return;
    store.play(index, at);
    if (!access.file) store.revealed.value = { from: access.from, to: access.to };
  }
  return (
    <tr class={`${selected ? "selected" : ""} ${place ? "" : "part"}`}>
      {place ? <th scope="row">{place}</th> : <td />}
      <td class="words">
        <button
          type="button"
          class="row-button"
          aria-pressed={selected}
          disabled={index === null}
          onClick={choose}
        >
          <VerdictMark verdict={access.verdict} /> <code>{access.text}</code>{" "}
          <span class="muted">
            {access.space} {access.op}
            {access.call && ` from line ${access.call.line}`}
          </span>
        </button>
      </td>
      <Figures cost={access} exact={launch.exact} access={access} />
    </tr>
  );
}

function Figures({ cost, exact, access }: { cost: Cost; exact: boolean; access?: AccessRow }) {
  return (Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).map((key) => {
    const judged = key === "transactions" ? access : undefined;
    return (
      <td
        key={key}
        class={judged && judged.verdict !== "ideal" ? judged.verdict : ""}
        title={judged && nounFor(cost[key], judged.unit)}
      >
        <Count value={cost[key]} exact={exact} />
      </td>
    );
  });
}

function Remarks({ launch: { remarks } }: { launch: LaunchReport }) {
  if (remarks.length === 0) return null;
  return (
    <details class="remarks">
      <summary>What the compiler did to the accesses ({remarks.length})</summary>
      <Some items={remarks} step={ROWS_AT_A_TIME}>
        {(shown) => (
          <ul>
            {shown.map((remark, index) => (
              <li key={index}>
                Line {remark.line}, <code>{remark.text}</code>: <Prose text={remark.message} verbatim />
              </li>
            ))}
          </ul>
        )}
      </Some>
    </details>
  );
}
