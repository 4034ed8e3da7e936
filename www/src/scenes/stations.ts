// The rows of a journey: the arrays and threads that its values rest in between hops.

import type { AccessRow, Picture } from "warplens";
import type { BlockTrace } from "../engine/engine";
import { type Hop, type Step, slot } from "./route";

/** A route with all that is needed to draw it. */
export interface Journey {
  route: Hop[];
  trace: BlockTrace;
  accesses: AccessRow[];
  /** The access that the route was followed from. */
  selected: number;
  /** By request. */
  pictures: Map<number, Picture>;
}

/** Where one value rests. Neighbouring elements, or threads, have neighbouring positions. */
export interface Place {
  position: number;
  name: string;
}

export interface Station {
  name: string;
  detail: string;
  isMemory: boolean;
  /** By value followed. */
  places: (Place | null)[];
}

/** Keeps the positions of different arrays apart. */
const ARRAY_SPACING = 2 ** 40;

/** One more than there are hops. */
export function stationsOf(journey: Journey): Station[] {
  const { route, accesses } = journey;
  return Array.from({ length: route.length + 1 }, (_, index) => {
    const [arriving, leaving] = [route[index - 1], route[index]];
    const hop = arriving ?? leaving;
    const steps = hop?.steps.map((step, value) => step ?? leaving?.steps[value] ?? null) ?? [];
    const access = accesses[hop?.access ?? 0];
    const isMemory = (access?.op === "load") !== (arriving !== undefined);
    return isMemory
      ? memoryStation(journey, steps, access?.width ?? 1)
      : threadStation(journey, steps, leaving?.computed);
  });
}

function memoryStation({ trace, pictures }: Journey, steps: (Step | null)[], width: number): Station {
  const places = steps.map((step) => {
    if (!step) return null;
    const position =
      (trace.array[slot(step)] ?? 0) * ARRAY_SPACING + Math.floor((trace.offset[slot(step)] ?? 0) / width);
    return { position, name: pictures.get(step.request)?.lanes[step.lane]?.target?.label ?? "" };
  });
  const first = steps.find((step) => step !== null);
  const array = first && trace.arrays[trace.array[slot(first)] ?? 0];
  return { name: array?.name ?? "", detail: array?.space ?? "", isMemory: true, places };
}

function threadStation({ trace }: Journey, steps: (Step | null)[], computes = false): Station {
  const places = steps.map((step) => {
    const warp = (step && trace.warp[step.request]) ?? 0;
    return step && { position: warp * 32 + step.lane, name: `lane ${step.lane} of warp ${warp}` };
  });
  const warps = [...new Set(steps.flatMap((step) => (step ? [trace.warp[step.request]] : [])))];
  const name = warps.length === 1 ? `warp ${warps[0]}` : `${warps.length} warps`;
  return { name, detail: computes ? "new values" : "lanes", isMemory: false, places };
}
