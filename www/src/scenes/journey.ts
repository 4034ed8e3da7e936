// A warp's values travelling from array to array. They leave one transaction at a time.

import {
  ease,
  type Frame,
  hasLane,
  progress,
  type Scene,
  type Size,
  type Spot,
  underWay,
} from "../draw/scene";
import { alongWire, type Box, bottom, centre, grow, type Surface, textWidth, top } from "../draw/surface";
import { accessName, count, plural } from "../ui/format";
import { drawCellLabel, laneColour } from "./lanes";
import { FLIGHT, type Leg, layOutRow, type Move, planLegs, type Row } from "./legs";
import { drawCaption, MARGIN, NARROW, PAD } from "./margin";
import { drawSigns } from "./signs";
import { type Journey, stationsOf } from "./stations";

const ROW = 22;
const MIN_GAP = 44;
/** Room above the first row and below the last, for the names of elements. */
const EDGE = 18;
const NARROW_MARGIN = 46;

export function journeyScene(journey: Journey, size: Size): Scene {
  const margin = size.width < NARROW ? NARROW_MARGIN : MARGIN;
  const track = { x: PAD + margin, width: size.width - 2 * PAD - margin, height: ROW };
  const pitch = Math.max(ROW + MIN_GAP, (size.height - ROW - 2 * EDGE) / journey.route.length);
  const rows = stationsOf(journey).map((station, index) =>
    layOutRow(station, { ...track, y: EDGE + index * pitch }),
  );
  const legs = planLegs(journey, rows);
  const [first, last] = [rows[0], rows.at(-1)];
  const stops = legs.map(({ end }) => end);

  function draw(surface: Surface, given: Frame): void {
    const frame = given.concealed ? { ...given, time: 0 } : given;
    for (const leg of legs) drawWires(surface, frame, leg);
    for (const row of rows) drawRow(surface, frame, row, margin);
    if (first) drawEnds(surface, frame, first, first.box.y - EDGE / 2);
    if (last) drawEnds(surface, frame, last, last.box.y + ROW + EDGE / 2 + 1);
    for (const move of legs[0]?.moves ?? []) drawValue(surface, frame, move, move.from);
    for (const leg of legs) drawSigns(surface, frame, leg, leg.index === journey.selected);
    for (const leg of legs) drawMoves(surface, frame, leg);
  }

  const opening = `One warp's values travel from ${first?.station.name} to ${last?.station.name}.`;
  return {
    width: size.width,
    height: 2 * EDGE + ROW + pitch * legs.length,
    duration: stops.at(-1) ?? 0,
    stops,
    description: [opening, ...legs.map(describeLeg)].join(" "),
    spots: [...legs.map(legSpot), ...valueSpots(rows)],
    draw,
  };
}

function drawRow(surface: Surface, { palette }: Frame, row: Row, margin: number): void {
  const { station, box } = row;
  for (const cell of row.cells.filter((own) => own !== null)) {
    if (station.isMemory) surface.rect(cell, { fill: palette.sunken });
    else surface.rect(grow(cell, -0.5), { stroke: palette.rule, radius: 7 });
  }
  row.axis.drawBreaks(surface, box.y, ROW, palette.rule);
  drawCaption(surface, palette, { y: box.y + ROW / 2, text: station.name, detail: station.detail }, margin);
}

/** Names the first and last element of an array's row. */
function drawEnds(surface: Surface, { palette }: Frame, { station, axis }: Row, y: number): void {
  const places = station.places.filter((place) => place !== null).sort((a, b) => a.position - b.position);
  const [first, last] = [places[0], places.at(-1)];
  if (!station.isMemory || !first || !last) return;
  const style = { fill: palette.muted, size: 10.5, mono: true };
  const [start, end] = [axis.x(first.position), axis.x(last.position) + axis.scale];
  surface.text(first.name, [start, y], style);
  const bothFit = end - start > textWidth(`${first.name} ${last.name}`, style.size);
  if (bothFit) surface.text(last.name, [end, y], { ...style, anchor: "end" });
}

function drawWires(surface: Surface, { palette, time, focus, litAccess }: Frame, leg: Leg): void {
  const legIsLit = litAccess === leg.index || focus?.access === leg.index;
  for (const move of leg.moves) {
    const done = progress(time, move.start, FLIGHT);
    const lit = focus?.lanes ? hasLane(focus.lanes, move.value) : legIsLit;
    const usual = done === 0 ? 0.14 : done < 1 ? 0.8 : 0.45;
    const opacity = lit ? 1 : focus?.lanes ? 0.08 : usual;
    const stroke = laneColour(palette, move.shade).fill;
    surface.wire(bottom(move.from), top(move.to), { stroke, opacity, strokeWidth: lit ? 2 : 1.2 });
  }
}

/** Values that have landed go first, so that those in the air pass over them. */
function drawMoves(surface: Surface, frame: Frame, { moves }: Leg): void {
  const doneOf = (move: Move) => progress(frame.time, move.start, FLIGHT);
  for (const move of moves) if (doneOf(move) === 1) drawValue(surface, frame, move, move.to);
  for (const move of moves.filter((own) => underWay(doneOf(own)))) {
    const [x, y] = alongWire(centre(move.from), centre(move.to), ease(doneOf(move)));
    const box = { ...move.to, x: x - move.to.width / 2, y: y - ROW / 2 };
    surface.rect(grow(box, 1), { fill: frame.palette.surface, radius: 5 });
    drawValue(surface, frame, move, box);
  }
}

function drawValue(surface: Surface, { palette, focus }: Frame, move: Move, box: Box): void {
  const colour = laneColour(palette, move.shade);
  const radius = Math.min(4, box.width / 4);
  surface.rect(box, { fill: colour.fill, radius });
  drawCellLabel(surface, move.text, box, colour.text, move.longest);
  if (hasLane(focus?.lanes ?? 0, move.value))
    surface.rect(box, { stroke: palette.ink, strokeWidth: 2, radius });
}

function describeLeg({ access, transactions, ideal }: Leg): string {
  return `The ${accessName(access)} takes ${plural(transactions, access.unit)} a warp, and the ideal is ${count(ideal)}.`;
}

function legSpot(leg: Leg): Spot {
  return { box: leg.box, text: describeLeg(leg), access: leg.index, select: { access: leg.index } };
}

function valueSpots(rows: Row[]): Spot[] {
  const path = (value: number) =>
    rows.flatMap(({ station }) => station.places[value]?.name ?? []).join(" → ");
  return rows.flatMap(({ cells }) =>
    cells.flatMap((box, value) => (box ? [{ box: grow(box, 1), lanes: 1 << value, text: path(value) }] : [])),
  );
}
