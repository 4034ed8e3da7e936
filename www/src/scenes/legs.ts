// A journey laid out in space and time: a row for each station, and a leg between each two.

import type { AccessRow, Picture, Verdict } from "warplens";
import { hasLane } from "../draw/scene";
import type { Box } from "../draw/surface";
import { shortValue } from "../ui/format";
import { Axis, joinRanges, type Range } from "./axis";
import { longestOf } from "./lanes";
import { type Hop, slot } from "./route";
import type { Journey, Station } from "./stations";

/** The time between two transactions, the time in the air, and the rest between legs. */
export const BEAT = 0.15;
export const FLIGHT = 0.85;
const REST = 0.3;

export interface Row {
  station: Station;
  box: Box;
  axis: Axis;
  /** By value. */
  cells: (Box | null)[];
}

export interface Move {
  /** Which of the values followed, and its place on the lanes' ramp. */
  value: number;
  shade: number;
  text: string;
  /** The longest text of its leg, which sets the size of all. */
  longest: string;
  from: Box;
  to: Box;
  start: number;
}

/** Means over the requests that carry a leg's values. */
export interface LegCost {
  requests: number;
  transactions: number;
  ideal: number;
  verdict: Verdict;
}

export interface Leg extends LegCost {
  index: number;
  access: AccessRow;
  /** The space between its rows. */
  box: Box;
  moves: Move[];
  start: number;
  end: number;
  /** The turns in which its values leave. */
  beats: number;
}

export function layOutRow(station: Station, box: Box): Row {
  const ranges = station.places.flatMap((place): Range[] =>
    place ? [[place.position, place.position + 1]] : [],
  );
  const axis = new Axis(joinRanges(ranges, 0), box.x, box.width, box.width / 32);
  const space = axis.scale > 14 ? 2 : 1;
  const cells = station.places.map(
    (place) => place && { ...box, x: axis.x(place.position) + space / 2, width: axis.scale - space },
  );
  return { station, box, axis, cells };
}

export function planLegs(journey: Journey, rows: Row[]): Leg[] {
  const shades = shadesOf(rows.map(({ station }) => station));
  const legs: Leg[] = [];
  for (const [index, hop] of journey.route.entries()) {
    const [above, below, access] = [rows[index], rows[index + 1], journey.accesses[hop.access]];
    if (!above || !below || !access) break;
    const start = (legs.at(-1)?.end ?? 0) + REST;
    const turns = turnsOf(journey, hop);
    const texts = hop.steps.map((step) => shortValue(step && (journey.trace.value[slot(step)] ?? null)));
    const longest = longestOf(texts);
    const moves = texts.flatMap((text, value) => {
      const [from, to, turn = -1, shade = 0] = [
        above.cells[value],
        below.cells[value],
        turns[value],
        shades[value],
      ];
      return from && to && turn >= 0
        ? [{ value, shade, text, longest, from, to, start: start + turn * BEAT }]
        : [];
    });
    const y = above.box.y + above.box.height;
    const box = { ...above.box, y, height: below.box.y - y };
    const beats = Math.max(0, ...turns) + 1;
    const end = start + (beats - 1) * BEAT + FLIGHT;
    legs.push({ index: hop.access, access, box, moves, start, end, beats, ...costOf(journey, hop) });
  }
  return legs;
}

/** Each number's place among the distinct ones, from 0. Null gets -1. */
function ranks(numbers: (number | null)[]): number[] {
  const order = [...new Set(numbers.filter((number) => number !== null))].sort((a, b) => a - b);
  return numbers.map((number) => (number === null ? -1 : order.indexOf(number)));
}

/** Values are shaded in the order in which they first lie, so that a reversal flips the ramp. */
function shadesOf(stations: Station[]): number[] {
  const startOf = (value: number) =>
    stations.find(({ places }) => places[value])?.places[value]?.position ?? 0;
  const order = ranks(stations[0]?.places.map((_, value) => startOf(value)) ?? []);
  return order.map((rank) => Math.round((rank * 31) / Math.max(1, ...order)));
}

/** When each value leaves. Different requests go side by side, so that time stands for the transactions of one. */
function turnsOf({ pictures }: Journey, { steps }: Hop): number[] {
  const carriers = steps.map((step) => {
    const transactions = step && pictures.get(step.request)?.transactions;
    return step && transactions ? transactions.findLastIndex(({ lanes }) => hasLane(lanes, step.lane)) : null;
  });
  return ranks(carriers);
}

function costOf(journey: Journey, { steps }: Hop): LegCost {
  const pictures = [...new Set(steps.flatMap((step) => (step && journey.pictures.get(step.request)) ?? []))];
  const mean = (count: (picture: Picture) => number) =>
    pictures.reduce((sum, picture) => sum + count(picture), 0) / pictures.length;
  const verdicts = pictures.map(({ verdict }) => verdict);
  return {
    requests: pictures.length,
    transactions: mean(({ cost }) => cost.transactions),
    ideal: mean(({ cost }) => cost.ideal_transactions),
    verdict: (["bad", "wasteful"] as const).find((verdict) => verdicts.includes(verdict)) ?? "ideal",
  };
}
