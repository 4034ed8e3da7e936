// A warp's values travelling from array to array. They leave one transaction at a time.

import type { AccessRow, Verdict } from "warplens";
import { ease, type Frame, hasLane, progress, type Scene, type Size, type Spot } from "../draw/scene";
import {
  alongWire,
  type Box,
  bottom,
  centre,
  fitText,
  grow,
  type Surface,
  textWidth,
  top,
} from "../draw/surface";
import { accessName, count, plural, shortValue, VERDICT_MARKS } from "../ui/format";
import { Axis, joinRanges } from "./axis";
import { drawCellLabel, laneColour } from "./lanes";
import { drawCaption, MARGIN, NARROW, PAD } from "./margin";
import { type Hop, slot } from "./route";
import { type Journey, type Station, stationsOf } from "./stations";

/** The time between two transactions, the time in the air, and the rest between hops. */
const BEAT = 0.15;
const FLIGHT = 0.85;
const REST = 0.3;
const ROW = 22;
const MIN_GAP = 44;
const EDGE = 18;
const SIGN_SIZE = 11.5;

interface Row {
  station: Station;
  y: number;
  axis: Axis;
  /** By value. */
  cells: (Box | null)[];
}

interface Move {
  /** Which of the values followed, and its place on the lanes' ramp. */
  value: number;
  shade: number;
  text: string;
  from: Box;
  to: Box;
  start: number;
}

interface Leg {
  index: number;
  access: AccessRow;
  moves: Move[];
  y: number;
  start: number;
  /** The turns in which its values leave, and the requests that carry them. */
  beats: number;
  requests: number;
  /** Means over those requests. */
  transactions: number;
  ideal: number;
  verdict: Verdict;
}

export function journeyScene(journey: Journey, size: Size): Scene {
  const stations = stationsOf(journey);
  const margin = size.width < NARROW ? 46 : MARGIN;
  const [left, width] = [PAD + margin, size.width - 2 * PAD - margin];
  const pitch = Math.max(ROW + MIN_GAP, (size.height - ROW - 2 * EDGE) / journey.route.length);
  const rows = stations.map((station, index) => layOutRow(station, left, width, EDGE + index * pitch));
  const shades = shadesOf(stations);
  const legs: Leg[] = [];
  journey.route.forEach((hop, index) => {
    const [from, to, before] = [rows[index], rows[index + 1], legs.at(-1)];
    const leg = from && to && planLeg(journey, hop, [from, to], shades, (before ? endOf(before) : 0) + REST);
    if (leg) legs.push(leg);
  });
  const stops = legs.map(endOf);

  function draw(surface: Surface, frame: Frame): void {
    const shown = frame.concealed ? { ...frame, time: 0 } : frame;
    for (const leg of legs) drawWires(surface, shown, leg);
    rows.forEach((row, index) => {
      drawRow(surface, shown, row, margin);
      if (index === 0 || index === legs.length)
        drawEnds(surface, shown, row, index === 0 ? row.y - 9 : row.y + ROW + 10);
    });
    for (const move of legs[0]?.moves ?? []) drawValue(surface, shown, move, move.from);
    for (const leg of legs) drawSigns(surface, shown, leg, left, width, leg.index === journey.selected);
    for (const leg of legs) drawMoves(surface, shown, leg);
  }

  return {
    width: size.width,
    height: 2 * EDGE + ROW + pitch * legs.length,
    duration: stops.at(-1) ?? 0,
    stops,
    description: `One warp's values travel from ${stations[0]?.name} to ${stations.at(-1)?.name}. ${legs.map(describeLeg).join(" ")}`,
    spots: [...legs.map((leg) => legSpot(leg, left, width)), ...valueSpots(rows)],
    draw,
  };
}

function layOutRow(station: Station, left: number, width: number, y: number): Row {
  const positions = station.places.flatMap((place) => (place ? [place.position] : []));
  const axis = new Axis(
    joinRanges(
      positions.map((at) => [at, at + 1]),
      0,
    ),
    left,
    width,
    width / 32,
  );
  const space = axis.scale > 14 ? 2 : 1;
  const cells = station.places.map(
    (place) => place && { x: axis.x(place.position) + space / 2, y, width: axis.scale - space, height: ROW },
  );
  return { station, y, axis, cells };
}

/** Values are shaded in the order in which they first lie, so that a reversal flips the ramp. */
function shadesOf(stations: Station[]): number[] {
  const starts = (stations[0]?.places ?? []).map(
    (_, value) => stations.find(({ places }) => places[value])?.places[value]?.position ?? 0,
  );
  const order = [...new Set(starts)].sort((a, b) => a - b);
  return starts.map((start) => Math.round((order.indexOf(start) * 31) / Math.max(1, order.length - 1)));
}

function planLeg(
  journey: Journey,
  hop: Hop,
  [from, to]: [Row, Row],
  shades: number[],
  start: number,
): Leg | undefined {
  const access = journey.accesses[hop.access];
  const requests = [...new Set(hop.steps.flatMap((step) => (step ? [step.request] : [])))].sort(
    (a, b) => a - b,
  );
  const pictures = requests.flatMap((request) => journey.pictures.get(request) ?? []);
  if (!access || pictures.length === 0) return undefined;
  // Requests of different warps go side by side, so that time stands for the transactions of one.
  const turns = hop.steps.map((step) => {
    const transactions = (step && journey.pictures.get(step.request)?.transactions) ?? [];
    return step ? transactions.findLastIndex(({ lanes }) => hasLane(lanes, step.lane)) : -1;
  });
  const order = [...new Set(turns.filter((turn) => turn >= 0))].sort((a, b) => a - b);
  const moves = hop.steps.flatMap((step, value) => {
    const [source, destination] = [from.cells[value], to.cells[value]];
    if (!step || !source || !destination) return [];
    const text = shortValue(journey.trace.value[slot(step)] ?? null);
    const wait = order.indexOf(turns[value] ?? 0) * BEAT;
    return [{ value, shade: shades[value] ?? 0, text, from: source, to: destination, start: start + wait }];
  });
  const mean = (key: "transactions" | "ideal_transactions") =>
    pictures.reduce((sum, { cost }) => sum + cost[key], 0) / pictures.length;
  const verdict: Verdict =
    (["bad", "wasteful"] as const).find((kind) => pictures.some((own) => own.verdict === kind)) ?? "ideal";
  const y = (from.y + ROW + to.y) / 2;
  const figures = { transactions: mean("transactions"), ideal: mean("ideal_transactions"), verdict };
  return {
    index: hop.access,
    access,
    moves,
    y,
    start,
    beats: order.length,
    requests: requests.length,
    ...figures,
  };
}

function endOf({ start, beats }: Leg): number {
  return start + (beats - 1) * BEAT + FLIGHT;
}

function drawRow(
  surface: Surface,
  { palette }: Frame,
  { station, y, axis, cells }: Row,
  margin: number,
): void {
  const paint = station.isMemory ? { fill: palette.sunken } : { stroke: palette.rule, radius: 7 };
  for (const cell of cells) if (cell) surface.rect(station.isMemory ? cell : grow(cell, -0.5), paint);
  axis.drawBreaks(surface, y, ROW, palette.rule);
  drawCaption(surface, palette, { y: y + ROW / 2, text: station.name, detail: station.detail }, margin);
}

/** Names the first and last element of an array's row. */
function drawEnds(surface: Surface, { palette }: Frame, { station, axis }: Row, y: number): void {
  const places = station.places.filter((place) => place !== null).sort((a, b) => a.position - b.position);
  const [first, last] = [places[0], places.at(-1)];
  if (!station.isMemory || !first || !last) return;
  const style = { fill: palette.muted, size: 10.5, mono: true };
  const [start, end] = [axis.x(first.position), axis.x(last.position) + axis.scale];
  surface.text(first.name, [start, y], style);
  if (end - start > textWidth(first.name + last.name, 11))
    surface.text(last.name, [end, y], { ...style, anchor: "end" });
}

function drawWires(surface: Surface, { palette, time, focus, litAccess }: Frame, leg: Leg): void {
  for (const move of leg.moves) {
    const done = progress(time, move.start, FLIGHT);
    const lit = focus?.lanes
      ? hasLane(focus.lanes, move.value)
      : litAccess === leg.index || focus?.access === leg.index;
    const opacity = lit ? 1 : focus?.lanes ? 0.08 : done < 1e-3 ? 0.14 : done < 1 ? 0.8 : 0.45;
    const stroke = laneColour(palette, move.shade).fill;
    surface.wire(bottom(move.from), top(move.to), { stroke, opacity, strokeWidth: lit ? 2 : 1.2 });
  }
}

/** Values that have landed go first, so that those in the air pass over them. */
function drawMoves(surface: Surface, frame: Frame, { moves }: Leg): void {
  for (const move of moves)
    if (progress(frame.time, move.start, FLIGHT) === 1) drawValue(surface, frame, move, move.to);
  for (const move of moves) {
    const done = progress(frame.time, move.start, FLIGHT);
    if (done < 1e-3 || done === 1) continue;
    const [x, y] = alongWire(centre(move.from), centre(move.to), ease(done));
    const box = { ...move.to, x: x - move.to.width / 2, y: y - ROW / 2 };
    surface.rect(grow(box, 1), { fill: frame.palette.surface, radius: 5 });
    drawValue(surface, frame, move, box);
  }
}

function drawValue(
  surface: Surface,
  { palette, focus }: Frame,
  { value, shade, text }: Move,
  box: Box,
): void {
  const colour = laneColour(palette, shade);
  const radius = Math.min(4, box.width / 4);
  surface.rect(box, { fill: colour.fill, radius });
  drawCellLabel(surface, text, box, colour.text);
  if (hasLane(focus?.lanes ?? 0, value)) surface.rect(box, { stroke: palette.ink, strokeWidth: 2, radius });
}

/** The access at a hop's left, and its count at the right. */
function drawSigns(
  surface: Surface,
  frame: Frame,
  leg: Leg,
  left: number,
  width: number,
  selected: boolean,
): void {
  const { palette } = frame;
  const sign = (x: number, length: number) => ({ x, y: leg.y - 10, width: length, height: 20 });
  const share = Math.min(1, Math.max(0, Math.ceil((frame.time - leg.start) / BEAT)) / leg.beats);
  const sofar = share < 1 ? Math.floor(leg.transactions * share) : leg.transactions;
  const verdict = share === 1 || sofar > leg.ideal ? leg.verdict : null;
  const excess = verdict && verdict !== "ideal" && width > 400 ? `, ideal ${count(leg.ideal)}` : "";
  const tally = `${verdict ? `${VERDICT_MARKS[verdict]} ` : ""}${plural(sofar, leg.access.unit)}${leg.requests > 1 ? " each" : ""}${excess}`;
  const tallyWidth = textWidth(tally, SIGN_SIZE - 2) + 22;
  if (!frame.concealed) {
    const box = sign(left + width - tallyWidth, tallyWidth);
    const fill = verdict ? palette[verdict] : palette.muted;
    surface.rect(box, {
      fill: verdict ? palette[`${verdict}-soft`] : palette.surface,
      stroke: verdict ? fill : palette.line,
      radius: 10,
    });
    surface.text(tally, centre(box), { fill, size: SIGN_SIZE, bold: true, anchor: "middle" });
  }
  const text = fitText(
    `${width > 400 ? `${leg.access.op} ` : ""}${leg.access.text}`,
    SIGN_SIZE,
    width - Math.max(136, tallyWidth) - 18,
  );
  const box = sign(left, textWidth(text, SIGN_SIZE) + 14);
  surface.rect(box, { fill: palette.surface, stroke: selected ? palette.ink : palette.rule, radius: 5 });
  surface.text(text, centre(box), { fill: palette.ink, size: SIGN_SIZE, mono: true, anchor: "middle" });
}

function describeLeg({ access, transactions, ideal }: Leg): string {
  return `The ${accessName(access)} takes ${plural(transactions, access.unit)} a warp, and the ideal is ${count(ideal)}.`;
}

function legSpot(leg: Leg, x: number, width: number): Spot {
  const box = { x, y: leg.y - MIN_GAP / 2, width, height: MIN_GAP };
  return { box, text: describeLeg(leg), access: leg.index, select: { access: leg.index } };
}

function valueSpots(rows: Row[]): Spot[] {
  const path = (value: number) =>
    rows.flatMap(({ station }) => station.places[value]?.name ?? []).join(" → ");
  return rows.flatMap(({ cells }) =>
    cells.flatMap((box, value) => (box ? [{ box: grow(box, 1), lanes: 1 << value, text: path(value) }] : [])),
  );
}
