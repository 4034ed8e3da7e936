// The elements of one array that a block's threads touch with one access.

import type { ArrayInfo } from "warplens";
import { lanesOf } from "../draw/scene";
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
  /** In the selected iteration. */
  now: Touch[];
  /** In the trace's other iterations, or an even sample of them. */
  otherwise: Touch[];
}

/** Past this many, the other iterations are thinned out. */
const MAX_OTHER_REQUESTS = 256;

/** The array is the one that the selected request's first active lane touches. */
export function footprintOf({ trace, selection, access, request }: Shown): Footprint | null {
  const anchor = request >= 0 ? request : trace.access.indexOf(selection.access);
  const index = trace.array[anchor * 32 + (lanesOf(trace.mask[anchor] ?? 0)[0] ?? 0)];
  const array = index === undefined ? undefined : trace.arrays[index];
  if (!array) return null;
  const footprint: Footprint = { array, now: [], otherwise: [] };
  const length = Math.max(1, Math.floor(access.width / array.element_bytes));
  const requests = [...trace.access.keys()].filter((other) => trace.access[other] === selection.access);
  const step = Math.ceil(requests.length / MAX_OTHER_REQUESTS);
  requests.forEach((other, count) => {
    const now = trace.iteration[other] === selection.iteration;
    if (!now && count % step > 0) return;
    const list = now ? footprint.now : footprint.otherwise;
    for (let lane = 0, mask = trace.mask[other] ?? 0; mask !== 0; lane++, mask >>>= 1) {
      if (!(mask & 1) || trace.array[other * 32 + lane] !== index) continue;
      const element = Math.floor((trace.offset[other * 32 + lane] ?? 0) / array.element_bytes);
      list.push({ warp: trace.warp[other] ?? 0, lane, element, length });
    }
  });
  return footprint;
}

/** The row length in elements that the engine saw, or 0 for a flat array. */
export function naturalColumns({ row_bytes, element_bytes }: ArrayInfo): number {
  return Math.round((row_bytes ?? 0) / element_bytes);
}
