// Plots an access's efficiency against one constant. A click on the plot sets the constant.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Report } from "warplens";
import { findAccesses } from "../state/focus";
import { count, percent } from "../ui/format";
import { useRoom } from "../ui/hooks";

interface Props {
  name: string;
  values: number[];
  value: number;
  /** The words that choose the access. */
  words: string[];
  /** The plot is worked out again when this changes. */
  inputs: string;
  analyze: (value: number, signal: AbortSignal) => Promise<Report>;
  onPick: (value: number) => void;
}

interface Curve {
  /** In percent, by value. Undefined where the value makes no program. */
  points: (number | undefined)[];
  shared: boolean;
}

const HEIGHT = 104;
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 14, 10, 24];

export function Sweep({ name, values, value, words, inputs, analyze, onPick }: Props) {
  const [{ points, shared, of }, setCurve] = useState<Curve & { of?: string }>({ points: [], shared: false });
  const stale = of !== inputs;
  const box = useRef<HTMLElement>(null);
  const width = useRoom(box)?.width ?? 320;

  useEffect(() => {
    const abort = new AbortController();
    const reports = values.map((value) => analyze(value, abort.signal).catch(() => undefined));
    Promise.all(reports).then(
      (reports) => abort.signal.aborted || setCurve({ ...curveOf(reports, words), of: inputs }),
    );
    return () => abort.abort();
  }, [inputs]);

  const pitch = (width - LEFT - RIGHT) / values.length;
  const x = (index: number) => LEFT + (index + 0.5) * pitch;
  const y = (share: number) => TOP + (1 - share / 100) * (HEIGHT - TOP - BOTTOM);
  const current = values.indexOf(value);
  const here = stale ? undefined : points[current];
  const labelEvery = 2 ** Math.ceil(Math.log2(Math.max(1, 40 / pitch)));
  const measure = shared ? "Ideal over actual wavefronts" : "Share of moved bytes used";
  const pick = ({ offsetX, buttons }: PointerEvent) => {
    const picked = values[Math.floor((offsetX - LEFT) / pitch)];
    if (buttons === 1 && picked !== undefined && picked !== value) onPick(picked);
  };
  const inWords = values.flatMap((value, index) => {
    const share = points[index];
    return share === undefined ? [] : `${value}: ${percent(share)}`;
  });

  return (
    <figure class="sweep" aria-busy={stale} ref={box}>
      <figcaption>
        <span>
          {measure}, by <code>{name}</code>
        </span>
        {here !== undefined && <b>{`${percent(here)} at ${count(value)}`}</b>}
      </figcaption>
      <svg
        role="img"
        aria-label={`${measure}, by ${name}. ${inWords.join("; ")}`}
        height={HEIGHT}
        onPointerDown={pick}
        onPointerMove={pick}
      >
        {[0, 50, 100].map((share) => (
          <g key={share}>
            <line x1={LEFT} x2={width - RIGHT} y1={y(share)} y2={y(share)} />
            <text x={LEFT - 6} y={y(share) + 4} text-anchor="end">{`${share}%`}</text>
          </g>
        ))}
        {values.map((value, index) => {
          const top = y(points[index] ?? 0);
          return (
            <g key={value}>
              <rect
                class={index === current ? "current" : undefined}
                x={x(index) - 0.36 * pitch}
                y={top}
                width={0.72 * pitch}
                height={y(0) - top}
              />
              {index % labelEvery === 0 && (
                <text x={x(index)} y={HEIGHT - 6} text-anchor="middle">
                  {value}
                </text>
              )}
            </g>
          );
        })}
        {here !== undefined && <circle cx={x(current)} cy={y(here)} r={4} />}
      </svg>
    </figure>
  );
}

/** A broadcast uses few of a wavefront's bytes and yet is ideal, so shared memory is measured in wavefronts. */
function curveOf(reports: (Report | undefined)[], words: string[]): Curve {
  const accesses = reports.map((report) => (report ? findAccesses(report, words).map(({ row }) => row) : []));
  const shared = accesses.flat().some(({ space }) => space === "shared");
  const [part, whole] = shared
    ? (["ideal_transactions", "transactions"] as const)
    : (["bytes_used", "bytes_moved"] as const);
  const points = accesses.map((rows) => {
    const total = (field: typeof part | typeof whole) => rows.reduce((sum, row) => sum + row[field], 0);
    return total(whole) > 0 ? (100 * total(part)) / total(whole) : undefined;
  });
  return { points, shared };
}
