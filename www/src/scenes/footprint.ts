// The elements of one array that a block's threads touch with one access.

import type { ArrayInfo } from "warplens";
import { lanesOf } from "../draw/scene";
import { clampIndex } from "../state/selection";
import type { Shown } from "../state/session";

export interface Touch {
  warp: number;
  lane: number;
  /** The first element touched, and how many. */
  element: number;
  length: number;
}

export interface Footprint {
  array: ArrayInfo;
  elements: number;
  /** The length of a row in elements, or 0 where the array is taken as flat. */
  columns: number;
  /** The selected warp. */
  warp: number;
  /** In the selected iteration: the block's touches, and that warp's among them. */
  now: Touch[];
  own: Touch[];
  /** In the trace's other iterations, or an even sample of them. */
  otherwise: Touch[];
}

/** Past this many, the other iterations are thinned out. */
const MAX_OTHER_REQUESTS = 256;

/** The array is that of the selected request's first active lane. Without `columns`, its rows are those that the engine saw. */
export function footprintOf(
  { trace, selection, access, request }: Shown,
  columns?: number,
): Footprint | null {
  const anchor = request >= 0 ? request : trace.access.indexOf(selection.access);
  const index = trace.array[anchor * 32 + (lanesOf(trace.mask[anchor] ?? 0)[0] ?? 0)];
  const array = index === undefined ? undefined : trace.arrays[index];
  if (!array) return null;
  const size = array.element_bytes;
  const touchesOf = (other: number): Touch[] =>
    lanesOf(trace.mask[other] ?? 0)
      .filter((lane) => trace.array[other * 32 + lane] === index)
      .map((lane) => ({
        warp: trace.warp[other] ?? 0,
        lane,
        element: Math.floor((trace.offset[other * 32 + lane] ?? 0) / size),
        length: Math.max(1, Math.floor(access.width / size)),
      }));
  const requests = [...trace.access.keys()].filter((other) => trace.access[other] === selection.access);
  const isNow = (other: number) => trace.iteration[other] === selection.iteration;
  const step = Math.ceil(requests.length / MAX_OTHER_REQUESTS);
  const now = requests.filter(isNow).flatMap(touchesOf);
  const elements = Math.max(1, Math.ceil(array.bytes / size));
  return {
    array,
    elements,
    columns: clampIndex(columns ?? (array.row_bytes ?? 0) / size, elements + 1),
    warp: selection.warp,
    now,
    own: now.filter(({ warp }) => warp === selection.warp),
    otherwise: requests.filter((other, count) => count % step === 0 && !isNow(other)).flatMap(touchesOf),
  };
}
