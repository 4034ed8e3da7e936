// A broken axis: the stretches of memory that matter, side by side at one scale.

import type { Surface } from "../draw/surface";

export type Range = readonly [start: number, end: number];

export interface Stretch {
  start: number;
  end: number;
  x: number;
}

/** Sorts ranges, and joins those that are at most `slack` apart. */
export function joinRanges(ranges: readonly Range[], slack: number): Range[] {
  const joined: [number, number][] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start - last[1] <= slack) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

export function totalLength(ranges: readonly Range[]): number {
  return ranges.reduce((sum, [start, end]) => sum + end - start, 0);
}

export class Axis {
  readonly stretches: Stretch[];
  /** Pixels for each unit. */
  readonly scale: number;
  readonly #gap: number;

  /** `ranges` are sorted and apart. Where `maxScale` leaves room to spare, they are centred. */
  constructor(ranges: readonly Range[], left: number, width: number, maxScale = Infinity) {
    const breaks = Math.max(0, ranges.length - 1);
    this.#gap = Math.min(22, (width * 0.22) / Math.max(1, breaks));
    const room = width - breaks * this.#gap;
    this.scale = Math.min(maxScale, room / Math.max(1, totalLength(ranges)));
    let x = left + (room - totalLength(ranges) * this.scale) / 2;
    this.stretches = ranges.map(([start, end]) => {
      const stretch = { start, end, x };
      x += (end - start) * this.scale + this.#gap;
      return stretch;
    });
  }

  x(at: number): number {
    const stretch = this.stretches.findLast(({ start }) => start <= at) ?? this.stretches[0];
    return stretch ? stretch.x + (Math.min(at, stretch.end) - stretch.start) * this.scale : 0;
  }

  /** Marks each place where memory is left out. */
  drawBreaks(surface: Surface, y: number, height: number, stroke: string): void {
    const lean = Math.min(2.5, this.#gap / 4);
    for (const { x } of this.stretches.slice(1)) {
      for (const offset of this.#gap > 12 ? [-2, 2] : [0]) {
        const middle = x - this.#gap / 2 + offset;
        surface.path(
          [
            [middle + lean, y + height * 0.2],
            [middle - lean, y + height * 0.8],
          ],
          { stroke },
        );
      }
    }
  }
}
