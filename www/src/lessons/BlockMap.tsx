// A block's threads in their own two dimensions, with the selected warp's lanes numbered.

import type { Store } from "../state/store";
import { shape } from "../ui/format";

const CELL = 16;
const MARGIN = 20;
const LANES = 32;

export function BlockMap({ store }: { store: Store }) {
  const shown = store.session.shown.value;
  if (!shown) return null;
  const [columns, rows] = shown.launch.block;
  const { warp } = shown.selection;
  const colours = store.stage.palette.value.lanes;
  const [width, height] = [Math.max(columns * CELL, 90) + MARGIN, Math.max(rows * CELL, 90) + MARGIN];
  const warps = Math.ceil((columns * rows) / LANES);

  const cells = Array.from({ length: columns * rows }, (_, thread) => {
    const [own, lane] = [Math.floor(thread / LANES), thread % LANES];
    const [x, y] = [MARGIN + (thread % columns) * CELL, MARGIN + Math.floor(thread / columns) * CELL];
    const colour = own === warp ? colours[lane] : undefined;
    return (
      <g key={thread}>
        <rect
          x={x}
          y={y}
          width={CELL - 1}
          height={CELL - 1}
          rx={2}
          class={own % 2 ? "odd" : "even"}
          style={{ fill: colour?.fill }}
        />
        {colour && (
          <text x={x + CELL / 2 - 0.5} y={y + 11} class="lane" style={{ fill: colour.text }}>
            {lane}
          </text>
        )}
      </g>
    );
  });

  return (
    <figure class="block-map">
      <svg
        role="img"
        aria-label={`Warp ${warp} in a block of ${shape(shown.launch.block)} threads`}
        width={width}
        viewBox={`0 0 ${width} ${height}`}
      >
        <text x={MARGIN} y={12}>
          threadIdx.x →
        </text>
        <text transform={`translate(4 ${MARGIN}) rotate(90)`}>threadIdx.y →</text>
        {cells}
      </svg>
      <figcaption>
        <p>
          The block's {shape(shown.launch.block)} threads. Each band is a warp, and the numbers are warp{" "}
          {warp}'s lanes.
        </p>
        {warps > 1 && (
          <div class="slider">
            Warp
            <input
              type="range"
              aria-label="Warp in the block"
              max={warps - 1}
              value={warp}
              onInput={({ currentTarget }) => store.select({ warp: currentTarget.valueAsNumber })}
            />
            <b>{warp}</b>
          </div>
        )}
      </figcaption>
    </figure>
  );
}
