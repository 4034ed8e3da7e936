// One request: its animation, its two sentences, and the same facts as a table.

import type { ComponentChildren } from "preact";
import { useCallback, useState } from "preact/hooks";
import type { Picture } from "warplens";
import { hasLane, type Size } from "../draw/scene";
import { requestScene } from "../scenes/request";
import type { Stage } from "../state/stage";
import { capitalise, coordinates, shortValue } from "../ui/format";
import { Scroller } from "../ui/text";
import { Figure } from "./Figure";
import { Transport } from "./Transport";

interface Props {
  stage: Stage;
  picture: Picture;
  /** More controls, beside the transport. */
  children?: ComponentChildren;
}

export function RequestFigure({ stage, picture, children }: Props) {
  const build = useCallback((size: Size) => requestScene(picture, size), [picture]);
  const [asText, setAsText] = useState(false);
  const concealed = stage.concealed.value;
  return (
    <>
      <Figure stage={stage} build={build} />
      <div class="caption">
        <p>
          <strong>{picture.pattern}</strong>{" "}
          {!concealed && <span class="arithmetic">{picture.arithmetic}</span>}
        </p>
        {!concealed && (
          <button type="button" class="link" aria-expanded={asText} onClick={() => setAsText(!asText)}>
            As a table
          </button>
        )}
      </div>
      {asText && !concealed && <LaneTable picture={picture} />}
      <div class="controls">
        <Transport player={stage.player} />
        {children}
      </div>
    </>
  );
}

function LaneTable({ picture }: { picture: Picture }) {
  const servedBy = (lane: number) =>
    picture.transactions.flatMap(({ lanes }, index) => (hasLane(lanes, lane) ? [index + 1] : []));
  return (
    <Scroller label="The request, lane by lane">
      <table class="figures">
        <thead>
          <tr>
            <th>Lane</th>
            <th>Thread</th>
            <th class="words">Element</th>
            <th>Value</th>
            <th>{capitalise(picture.unit)}</th>
          </tr>
        </thead>
        <tbody>
          {picture.lanes.map(({ thread, target }, lane) => (
            <tr key={lane}>
              <th scope="row">{lane}</th>
              <td>{thread && coordinates(thread)}</td>
              <td class="words">
                {target ? <code>{target.label}</code> : "idle"}
                {target?.out_of_bounds && " (out of bounds)"}
              </td>
              <td>{target && shortValue(target.value)}</td>
              <td>{servedBy(lane).join(", ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
