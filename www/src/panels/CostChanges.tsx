// Counters before and after a change.

import type { Cost } from "warplens";
import { capitalise, times } from "../ui/format";
import { Count, Scroller } from "../ui/text";

type Counted = Pick<Cost, "requests" | "transactions" | "bytes_moved">;

export interface CostChange {
  name: string;
  before: Counted;
  after: Counted;
}

const MEASURES = { transactions: "transactions", requests: "requests", bytes_moved: "bytes moved" } as const;

export function CostChanges({ changes, exact }: { changes: CostChange[]; exact: boolean }) {
  const rows = changes.flatMap(({ name, before, after }) =>
    (Object.keys(MEASURES) as (keyof Counted)[])
      .filter(
        (key) => key === "transactions" || (before[key] !== after[key] && before[key] > 0 && after[key] > 0),
      )
      .map((key) => ({
        name: `${capitalise(name)} ${MEASURES[key]}`,
        before: before[key],
        after: after[key],
      })),
  );
  return (
    <Scroller label="Counters before and after">
      <table class="figures changes">
        <thead>
          <tr>
            <th class="words">Counter</th>
            <th>Before</th>
            <th>After</th>
            <th>Change</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, before, after }) => (
            <tr key={name}>
              <th scope="row" class="words">
                {name}
              </th>
              <td>
                <Count value={before} exact={exact} />
              </td>
              <td>
                <Count value={after} exact={exact} />
              </td>
              <td class={after < before ? "ideal" : ""}>{describe(before, after)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function describe(before: number, after: number): string {
  if (before === after) return "same";
  if (before === 0 || after === 0) return before === 0 ? "new" : "gone";
  return after < before ? `${times(before / after)} fewer` : `${times(after / before)} more`;
}
