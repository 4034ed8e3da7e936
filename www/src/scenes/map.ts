// Warps drawn over the block of threads, and over the array that they touch.

import { type Frame, hasLane, type Scene, type Size, type Spot } from "../draw/scene";
import { type Box, centre, grow, type Point, type Surface } from "../draw/surface";
import { coordinates, count, plural } from "../ui/format";
import { type Atlas, layOutAtlas, regionOf } from "./atlas";
import type { Footprint, Touch } from "./footprint";
import { laneColour } from "./lanes";
import { fold, type Pane } from "./pane";

/** The selected warp goes lane by lane, which shows the order of threads. The other warps follow whole. */
const LANE_TIME = 0.09;
const WARP_TIME = 0.16;
const PAUSE = 0.6;
/** More marks than this for the other iterations would cost frames, so they are thinned. */
const MAX_TRAIL = 1500;

type Block = [number, number, number];

interface Mark extends Touch {
  box: Box;
}

export function mapScene(block: Block, footprint: Footprint, size: Size): Scene {
  const { now, own, columns, warp } = footprint;
  const atlas = layOutAtlas(block, footprint, size);
  const { threads, array } = atlas;
  const threadMarks = now.map((touch) => ({
    ...touch,
    box: threads.mark(fold(threadOf(touch), threads.region.columns)),
  }));
  const paneMarks = array.map((pane) =>
    marksIn(pane, !columns && pane === array.at(-1) ? own : now, columns),
  );
  const closeMarks = paneMarks.at(-1) ?? [];
  const marks = [...threadMarks, ...paneMarks.flat()].sort(
    (a, b) => Number(a.warp === warp) - Number(b.warp === warp),
  );
  const trail = array.flatMap((pane) => thin(marksIn(pane, footprint.otherwise, columns)));

  const laneStops = Array.from({ length: 32 }, (_, lane) => (lane + 1) * LANE_TIME);
  const others = [...new Set(now.map((touch) => touch.warp))]
    .filter((other) => other !== warp)
    .sort((a, b) => a - b);
  const warpStops = new Map(
    others.map((other, index) => [other, 32 * LANE_TIME + PAUSE + index * WARP_TIME]),
  );
  const stops = [...laneStops, ...warpStops.values()];

  function draw(surface: Surface, frame: Frame): void {
    const { palette, time, focus } = frame;
    drawPanes(surface, frame, atlas, columns > 0, threads.region.columns === block[0]);
    for (const { box } of trail) surface.rect(box, { fill: palette.line });
    for (const mark of marks) {
      const due = warpStops.get(mark.warp) ?? laneStops[mark.lane] ?? 0;
      if (due <= time) drawMark(surface, frame, mark, warp);
    }
    const latest = time < 32 * LANE_TIME + PAUSE ? laneStops.findLastIndex((stop) => stop <= time) : -1;
    const joined = (mark: Mark) =>
      mark.warp === warp && (focus ? hasLane(focus.lanes ?? 0, mark.lane) : mark.lane === latest);
    const [from, to] = [threadMarks.find(joined), closeMarks.find(joined)];
    if (from && to) drawJoin(surface, frame, from.box, to.box);
  }

  const spots = [...threadMarks, ...closeMarks].map((mark) => spotOf(mark, block, footprint));
  const description = describeMap(footprint);
  return { ...size, height: atlas.height, duration: stops.at(-1) ?? 0, stops, description, spots, draw };
}

function threadOf({ warp, lane }: Touch): number {
  return warp * 32 + lane;
}

function marksIn(pane: Pane, touches: Touch[], columns: number): Mark[] {
  return touches.flatMap((touch) => {
    const cell = fold(touch.element, columns);
    return pane.holds(cell) ? [{ ...touch, box: pane.mark(cell, touch.length) }] : [];
  });
}

/** Keeps one mark for each place on screen. */
function thin(marks: Mark[]): Mark[] {
  const place = ({ box }: Mark) => `${Math.round(box.x / 2)} ${Math.round(box.y / 2)}`;
  const distinct = [...new Map(marks.map((mark) => [place(mark), mark])).values()];
  const step = Math.ceil(distinct.length / MAX_TRAIL);
  return distinct.filter((_, index) => index % step === 0);
}

/** Each view of the array shows which part of it the next one magnifies. */
function drawPanes(
  surface: Surface,
  { palette }: Frame,
  atlas: Atlas,
  isMatrix: boolean,
  blockHasRows: boolean,
): void {
  atlas.threads.draw(surface, palette, { across: "threadIdx.x →", numberRows: blockHasRows });
  atlas.array.forEach((pane, index) => {
    const closer = atlas.array[index + 1];
    const part = closer && pane.mark(closer.region, closer.region.columns, closer.region.rows);
    if (part && !isMatrix)
      surface.path(funnel(pane.box, part, closer.box), { fill: palette.accent, opacity: 0.08 });
    pane.draw(surface, palette, { across: isMatrix ? "consecutive addresses →" : "", numberRows: isMatrix });
    if (part && isMatrix) surface.rect(grow(part, 1.5), { stroke: palette.ink });
  });
}

function funnel(outer: Box, part: Box, inner: Box): Point[] {
  const onEdge = (x: number): Point => [
    Math.max(outer.x, Math.min(x, outer.x + outer.width)),
    outer.y + outer.height,
  ];
  return [onEdge(part.x), onEdge(part.x + part.width), [inner.x + inner.width, inner.y], [inner.x, inner.y]];
}

function drawMark(
  surface: Surface,
  { palette, focus }: Frame,
  { box, warp, lane }: Mark,
  selected: number,
): void {
  if (warp === selected) surface.rect(box, { fill: laneColour(palette, lane).fill });
  else if (focus?.select?.warp === warp) surface.rect(box, { fill: palette.ink });
  else surface.rect(box, { fill: warp % 2 ? palette.muted : palette.rule, opacity: 0.6 });
}

/** A line from a thread to its element. */
function drawJoin(surface: Surface, { palette }: Frame, from: Box, to: Box): void {
  surface.path([centre(from), centre(to)], { stroke: palette.ink, opacity: 0.7 });
  for (const box of [from, to]) surface.rect(grow(box, 1), { stroke: palette.ink, strokeWidth: 2 });
}

function spotOf(mark: Mark, [width, height]: Block, { array, columns, warp }: Footprint): Spot {
  const thread = fold(threadOf(mark), width);
  const index = coordinates([thread.column, thread.row % height, Math.floor(thread.row / height)]);
  const { row, column } = fold(mark.element, columns);
  const where = columns ? `row ${count(row)}, column ${count(column)}` : `element ${count(column)}`;
  const text = `Thread ${index}, lane ${mark.lane} of warp ${mark.warp}, touches ${where} of ${array.name}.`;
  return { box: mark.box, text, lanes: mark.warp === warp ? 1 << mark.lane : 0, select: { warp: mark.warp } };
}

export function describeMap({ array, columns, warp, own, now }: Footprint): string {
  const extent = (touches: Touch[]) => {
    const region = regionOf(touches, columns);
    return columns
      ? `${plural(region.rows, "row")} by ${plural(region.columns, "column")}`
      : plural(region.columns, "element");
  };
  if (own.length === 0) return `Warp ${warp} touches nothing of ${array.name} here.`;
  return `Warp ${warp} spans ${extent(own)} of ${array.name}, and the block ${extent(now)}.`;
}
