// Warps drawn over the block of threads, and over the array that they touch.

import { type Frame, hasLane, type Scene, type Size, type Spot } from "../draw/scene";
import { type Box, centre, grow, type Surface } from "../draw/surface";
import { volume } from "../state/selection";
import type { Shown } from "../state/session";
import { coordinates, count, plural, shape } from "../ui/format";
import type { Footprint, Touch } from "./footprint";
import { laneColour } from "./lanes";
import { NARROW, PAD } from "./margin";
import { type Cell, Pane, type Region, regionAround } from "./pane";

/** The selected warp goes lane by lane, which shows the order of threads. The other warps follow whole. */
const LANE_TIME = 0.09;
const WARP_TIME = 0.16;
const TITLE = 26;
/** Room for row numbers. */
const INDENT = 34;
/** More marks than this for the other iterations would cost frames, so they are thinned. */
const MAX_TRAIL = 3000;

interface Mark extends Touch {
  box: Box;
}

/** `columns` is the array's row length in elements, or 0 to draw it in one dimension. */
export function mapScene(shown: Shown, footprint: Footprint, columns: number, size: Size): Scene {
  const { block } = shown.launch;
  const selected = shown.selection.warp;
  const threadColumns = block[0] === volume(block) ? Math.min(32, block[0]) : block[0];
  const threadCell = (thread: number) => fold(thread, threadColumns);
  const narrow = size.width < NARROW;
  const left = {
    x: PAD + 20,
    y: TITLE,
    width: narrow ? size.width - 32 : size.width * 0.34,
    height: narrow ? 130 : size.height * 0.52,
  };
  const threadRegion = {
    column: 0,
    row: 0,
    columns: threadColumns,
    rows: Math.ceil(volume(block) / threadColumns),
  };
  const threads = new Pane(`Block of ${shape(block)} threads`, threadRegion, left);
  const below = threads.box.y + threads.box.height + 24 + TITLE;
  const height = narrow ? below + 290 : size.height;
  const x = narrow ? PAD : left.x + left.width + 24;
  const right = {
    x,
    y: narrow ? below : TITLE,
    width: size.width - x - PAD,
    height: height - (narrow ? below : TITLE) - 20,
  };
  const spare = narrow ? null : { ...left, y: below, height: height - below - 20 };
  const panes = columns
    ? matrixPanes(footprint, columns, right, spare)
    : stripPanes(footprint, selected, right);

  const marksIn = (touches: Touch[], pane: Pane): Mark[] =>
    touches.flatMap((touch) => {
      const cell = fold(touch.element, columns);
      return pane.holds(cell) ? [{ ...touch, box: pane.mark(cell, touch.length) }] : [];
    });
  const closest = panes.at(-1);
  const own = footprint.now.filter(({ warp }) => warp === selected);
  const touchesFor = (pane: Pane) => (pane === closest && !columns ? own : footprint.now);
  const threadMarks = footprint.now.map((touch) => ({
    ...touch,
    box: threads.mark(threadCell(touch.warp * 32 + touch.lane)),
  }));
  const marks = [...threadMarks, ...panes.flatMap((pane) => marksIn(touchesFor(pane), pane))];
  marks.sort((a, b) => Number(a.warp === selected) - Number(b.warp === selected));
  const trail = panes.flatMap((pane) => thin(marksIn(footprint.otherwise, pane).map(({ box }) => box)));
  const elementMarks = closest ? marksIn(touchesFor(closest), closest) : [];

  const others = [...new Set(footprint.now.map(({ warp }) => warp))]
    .filter((warp) => warp !== selected)
    .sort((a, b) => a - b);
  const laneStops = Array.from({ length: 32 }, (_, lane) => (lane + 1) * LANE_TIME);
  const warpStops = new Map(others.map((warp, index) => [warp, 32 * LANE_TIME + 0.6 + index * WARP_TIME]));
  const stops = [...laneStops, ...warpStops.values()];
  const timeOf = ({ warp, lane }: Mark) => warpStops.get(warp) ?? laneStops[lane] ?? 0;

  function draw(surface: Surface, { palette, time, focus }: Frame): void {
    panes.forEach((pane, index) => {
      const outer = panes[index - 1];
      if (outer && !columns) surface.path(funnel(outer, pane), { fill: palette.accent, opacity: 0.08 });
    });
    threads.draw(surface, palette, { across: "threadIdx.x →", numberRows: threadColumns === block[0] });
    for (const pane of panes)
      pane.draw(surface, palette, {
        across: columns ? "consecutive addresses →" : "",
        numberRows: columns > 0,
      });
    for (const box of trail) surface.rect(box, { fill: palette.line });
    for (const mark of marks) {
      if (timeOf(mark) > time + 1e-6) continue;
      const chosen = mark.warp === selected;
      const lit = !chosen && focus?.select?.warp === mark.warp;
      const fill = chosen
        ? laneColour(palette, mark.lane).fill
        : lit
          ? palette.ink
          : mark.warp % 2
            ? palette.muted
            : palette.rule;
      surface.rect(mark.box, { fill, opacity: chosen || lit ? 1 : 0.6 });
    }
    const [whole] = panes;
    if (columns && whole && closest && whole !== closest) {
      surface.rect(grow(whole.mark(closest.region, closest.region.columns, closest.region.rows), 1.5), {
        stroke: palette.ink,
      });
    }
    // A line joins the thread that has just moved, or the one in focus, to its element.
    const lanes = focus?.lanes ?? (time <= 32 * LANE_TIME ? 2 ** Math.floor(time / LANE_TIME - 1 + 1e-6) : 0);
    const [from, to] = [threadMarks, elementMarks].map((list) =>
      list.find((mark) => mark.warp === selected && hasLane(lanes, mark.lane)),
    );
    if (!from || !to) return;
    surface.path([centre(from.box), centre(to.box)], { stroke: palette.ink, opacity: 0.7 });
    for (const { box } of [from, to]) surface.rect(grow(box, 1), { stroke: palette.ink, strokeWidth: 2 });
  }

  function spotOf(mark: Mark): Spot {
    const thread = mark.warp * 32 + mark.lane;
    const index = [
      thread % block[0],
      Math.floor(thread / block[0]) % block[1],
      Math.floor(thread / (block[0] * block[1])),
    ];
    const { row, column } = fold(mark.element, columns);
    const where = columns ? `row ${count(row)}, column ${count(column)}` : `element ${count(column)}`;
    const text = `Thread ${coordinates(index)}, lane ${mark.lane} of warp ${mark.warp}, touches ${where} of ${footprint.array.name}.`;
    return {
      box: mark.box,
      text,
      lanes: mark.warp === selected ? 1 << mark.lane : 0,
      select: { warp: mark.warp },
    };
  }

  const spots = [...threadMarks, ...elementMarks].map(spotOf);
  const description = describeMap(footprint, selected, columns);
  return { width: size.width, height, duration: stops.at(-1) ?? 0, stops, description, spots, draw };
}

function fold(index: number, columns: number): Cell {
  const row = columns ? Math.floor(index / columns) : 0;
  return { column: index - row * columns, row };
}

function regionOf(touches: Touch[], columns: number): Region {
  return regionAround(
    touches.flatMap(({ element, length }) => [fold(element, columns), fold(element + length - 1, columns)]),
  );
}

function elementsOf({ array }: Footprint): number {
  return Math.max(1, Math.ceil(array.bytes / array.element_bytes));
}

/** The whole array, then the block's part of it, then the warp's. */
function stripPanes(footprint: Footprint, warp: number, room: Box): Pane[] {
  const whole = { column: 0, row: 0, columns: elementsOf(footprint), rows: 1 };
  const regions: [string, Region][] = [
    [`All of ${footprint.array.name}`, whole],
    ["This block's part", regionOf(footprint.now, 0)],
    [
      `Warp ${warp}'s part`,
      regionOf(
        footprint.now.filter((touch) => touch.warp === warp),
        0,
      ),
    ],
  ];
  const pitch = (room.height - 32) / 2;
  return regions.map(
    ([title, region], index) =>
      new Pane(title, region, { ...room, y: room.y + index * pitch, height: 32 }, true),
  );
}

/** The whole matrix where there is spare room, then the block's part with a little around it. */
function matrixPanes(footprint: Footprint, columns: number, room: Box, spare: Box | null): Pane[] {
  const whole = { column: 0, row: 0, columns, rows: Math.ceil(elementsOf(footprint) / columns) };
  const part = regionOf(footprint.now, columns);
  const widen = (start: number, length: number, limit: number) => {
    const wanted = Math.max(length, Math.min(limit, Math.max(24, length + 4)));
    return [Math.min(start, Math.max(0, Math.min(start - 2, limit - wanted))), wanted] as const;
  };
  const [[column, across], [row, rows]] = [
    widen(part.column, part.columns, columns),
    widen(part.row, part.rows, whole.rows),
  ];
  const { name } = footprint.array;
  const indented = { ...room, x: room.x + INDENT, width: room.width - INDENT };
  const close = new Pane(`This block's part of ${name}`, { column, row, columns: across, rows }, indented);
  if (!spare || (across >= columns && rows >= whole.rows)) return [close];
  const title = `All of ${name}: ${count(whole.rows)} × ${count(columns)}`;
  return [new Pane(title, whole, { ...spare, x: spare.x + 14, width: spare.width - 14 }), close];
}

function funnel(outer: Pane, inner: Pane): [number, number][] {
  const from = outer.mark(inner.region, inner.region.columns);
  const [y, to] = [outer.box.y + outer.box.height, inner.box];
  const within = (x: number) => Math.max(outer.box.x, Math.min(x, outer.box.x + outer.box.width));
  return [
    [within(from.x), y],
    [within(from.x + from.width), y],
    [to.x + to.width, to.y],
    [to.x, to.y],
  ];
}

/** Keeps one box for each place on screen. */
function thin(boxes: Box[]): Box[] {
  const distinct = [
    ...new Map(boxes.map((box) => [Math.round(box.x / 2) * 4096 + Math.round(box.y / 2), box])).values(),
  ];
  const step = Math.ceil(distinct.length / MAX_TRAIL);
  return distinct.filter((_, index) => index % step === 0);
}

export function describeMap(footprint: Footprint, warp: number, columns: number): string {
  const extent = (touches: Touch[]) => {
    const region = regionOf(touches, columns);
    return columns
      ? `${plural(region.rows, "row")} by ${plural(region.columns, "column")}`
      : plural(region.columns, "element");
  };
  const own = footprint.now.filter((touch) => touch.warp === warp);
  const first = own.length
    ? `Warp ${warp} spans ${extent(own)} of ${footprint.array.name}`
    : `Warp ${warp} touches nothing here`;
  return footprint.now.length ? `${first}, and the block ${extent(footprint.now)}.` : `${first}.`;
}
