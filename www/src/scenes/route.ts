// Follows the values of one request through a block's trace: back to where they were read, and on to where they end.
//
// A trace has no data flow. In memory, a store is joined to the loads of its address. In a thread, a load is
// joined to a store of the same value, or failing that to the nearest store, and the hop is marked as computed.

import type { AccessRow } from "warplens";
import { hasLane, lanesOf } from "../draw/scene";
import type { BlockTrace } from "../engine/engine";

/** One lane of one request. */
export interface Step {
  request: number;
  lane: number;
}

export interface Hop {
  access: number;
  /** By value followed: how it makes this hop. Null where it does not. */
  steps: (Step | null)[];
  /** For a store: whether it writes something other than what the hop before it loaded. */
  computed: boolean;
}

export type Columns = Pick<BlockTrace, "access" | "warp" | "mask" | "array" | "offset" | "value">;
type Kind = Pick<AccessRow, "op" | "width">;

/** A reduction would go on for dozens of hops. */
const MAX_HOPS = 6;
const MAX_HOPS_BACK = 3;
/** How many requests away the next hop is looked for. It keeps the search within a frame or two. */
const REACH = 4096;

interface Candidate extends Step {
  same: boolean;
}

/** Loads and stores take turns in the result. */
export function findRoute(trace: Columns, accesses: readonly Kind[], request: number): Hop[] {
  const steps = lanesOf(trace.mask[request] ?? 0).map((lane) => ({ request, lane }));
  let first: Hop = { access: trace.access[request] ?? 0, steps, computed: false };
  let last = first;
  const route = [first];
  const follower = new Follower(trace, accesses);
  while (route.length <= MAX_HOPS_BACK) {
    const found = follower.next(first, -1);
    if (!found) break;
    first.computed = !found.copied;
    first = { ...found.hop, computed: false };
    route.unshift(first);
  }
  while (route.length < MAX_HOPS) {
    const found = follower.next(last, 1);
    if (!found) break;
    last = { ...found.hop, computed: !found.copied };
    route.push(last);
  }
  return route;
}

/** The index of a step in the columns that have an entry for each lane. */
export function slot({ request, lane }: Step): number {
  return request * 32 + lane;
}

class Follower {
  readonly #trace: Columns;
  readonly #accesses: readonly Kind[];

  constructor(trace: Columns, accesses: readonly Kind[]) {
    this.#trace = trace;
    this.#accesses = accesses;
  }

  /** The hop before or after one: the access that carries the most of its values unchanged, or else the nearest. */
  next(hop: Hop, direction: 1 | -1): { hop: Omit<Hop, "computed">; copied: boolean } | null {
    const inThread = (this.#accesses[hop.access]?.op === "load") === (direction === 1);
    const found = hop.steps.map((step) => {
      if (!step) return new Map<number, Candidate>();
      return inThread ? this.#inThread(step, direction) : this.#inMemory(step, direction);
    });
    const score = (access: number) => found.filter((byAccess) => byAccess.get(access)?.same).length;
    const [access] = [...new Set(found.flatMap((byAccess) => [...byAccess.keys()]))].sort(
      (a, b) => score(b) - score(a),
    );
    if (access === undefined) return null;
    const steps = found.map((byAccess) => byAccess.get(access) ?? null);
    return { hop: { access, steps }, copied: steps.every((step) => !step || step.same) };
  }

  /** For each access of the other kind, this thread's nearest use of it with the same value, or just its nearest. */
  #inThread(step: Step, direction: number): Map<number, Candidate> {
    const { access, warp, mask, value } = this.#trace;
    const found = new Map<number, Candidate>();
    for (let request = step.request + direction; this.#inReach(request, step); request += direction) {
      if (warp[request] !== warp[step.request] || !hasLane(mask[request] ?? 0, step.lane)) continue;
      if (this.#loads(request) === this.#loads(step.request)) continue;
      const same = value[request * 32 + step.lane] === value[slot(step)];
      const known = found.get(access[request] ?? 0);
      if (!known || (same && !known.same))
        found.set(access[request] ?? 0, { request, lane: step.lane, same });
    }
    return found;
  }

  /** The store that wrote a load's word, or each access's first load of a stored word before it is overwritten. */
  #inMemory(step: Step, direction: number): Map<number, Candidate> {
    const { access } = this.#trace;
    const found = new Map<number, Candidate>();
    for (let request = step.request + direction; this.#inReach(request, step); request += direction) {
      const loads = this.#loads(request);
      const wanted = loads !== this.#loads(step.request) && !found.has(access[request] ?? 0);
      const lane = wanted || !loads ? this.#laneTouching(request, step) : -1;
      if (lane < 0) continue;
      if (wanted) found.set(access[request] ?? 0, { request, lane, same: true });
      if (!loads) break;
    }
    return found;
  }

  #inReach(request: number, step: Step): boolean {
    return request >= 0 && request < this.#trace.access.length && Math.abs(request - step.request) <= REACH;
  }

  #laneTouching(request: number, step: Step): number {
    const { mask, array, offset } = this.#trace;
    // Most requests are of another array, which any one of their lanes shows.
    if (array[request * 32 + 31 - Math.clz32(mask[request] ?? 1)] !== array[slot(step)]) return -1;
    const start = offset[slot(step)] ?? 0;
    const [end, width] = [start + this.#width(step.request), this.#width(request)];
    for (let lane = 0, index = request * 32; lane < 32; lane++, index++) {
      const at = offset[index] ?? 0;
      if (
        at < end &&
        start < at + width &&
        array[index] === array[slot(step)] &&
        hasLane(mask[request] ?? 0, lane)
      )
        return lane;
    }
    return -1;
  }

  #loads(request: number): boolean {
    return this.#accesses[this.#trace.access[request] ?? 0]?.op === "load";
  }

  #width(request: number): number {
    return this.#accesses[this.#trace.access[request] ?? 0]?.width ?? 1;
  }
}
