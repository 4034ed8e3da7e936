// The panes of the map: the block of threads, and closer and closer looks at the array.

import type { Size } from "../draw/scene";
import type { Box } from "../draw/surface";
import { volume } from "../state/selection";
import { count, shape } from "../ui/format";
import type { Footprint, Touch } from "./footprint";
import { NARROW, PAD } from "./margin";
import { fold, Pane, type Region, regionAround } from "./pane";

/** Room for a pane's title, its column numbers and its row numbers. */
const TITLE = 26;
const FOOT = 20;
const INDENT = 34;
const STRIP = 32;
/** A close look at a matrix shows at least this many rows and columns, so that a column looks like one. */
const LEAST_SIDE = 24;

export interface Atlas {
  threads: Pane;
  /** The widest view first. */
  array: Pane[];
  height: number;
}

/** The block stands beside the array, or above it where there is little width. */
export function layOutAtlas(block: [number, number, number], footprint: Footprint, size: Size): Atlas {
  const narrow = size.width < NARROW;
  const [width, depth] = narrow ? [size.width - 32, 130] : [size.width * 0.34, size.height * 0.52];
  const left = { x: PAD + 20, y: TITLE, width, height: depth };
  // A block of one dimension is folded at each warp.
  const columns = block[0] === volume(block) ? Math.min(32, block[0]) : block[0];
  const region = { column: 0, row: 0, columns, rows: Math.ceil(volume(block) / columns) };
  const threads = new Pane(`Block of ${shape(block)} threads`, region, left);

  const below = threads.box.y + threads.box.height + FOOT + TITLE + 4;
  const height = narrow ? below + 290 : size.height;
  const [x, y] = narrow ? [PAD, below] : [left.x + left.width + 24, TITLE];
  const room = { x, y, width: size.width - x - PAD, height: height - y - FOOT };
  const spare = narrow
    ? null
    : { x: PAD + INDENT, y: below, width: width - 14, height: height - below - FOOT };
  return {
    threads,
    array: footprint.columns ? matrixPanes(footprint, room, spare) : stripPanes(footprint, room),
    height,
  };
}

export function regionOf(touches: Touch[], columns: number): Region {
  const ends = touches.flatMap(({ element, length }) => [element, element + length - 1]);
  return regionAround(ends.map((element) => fold(element, columns)));
}

/** The whole array, then the block's part of it, then the warp's. */
function stripPanes({ array, elements, now, own, warp }: Footprint, room: Box): Pane[] {
  const regions: [string, Region][] = [
    [`All of ${array.name}`, { column: 0, row: 0, columns: elements, rows: 1 }],
    ["This block's part", regionOf(now, 0)],
    [`Warp ${warp}'s part`, regionOf(own, 0)],
  ];
  const boxOf = (index: number) => ({
    ...room,
    y: room.y + (index * (room.height - STRIP)) / 2,
    height: STRIP,
  });
  return regions.map(([title, region], index) => new Pane(title, region, boxOf(index), true));
}

/** The whole matrix where there is spare room, then the block's part with a little around it. */
function matrixPanes({ array, elements, columns, now }: Footprint, room: Box, spare: Box | null): Pane[] {
  const whole = { column: 0, row: 0, columns, rows: Math.ceil(elements / columns) };
  const part = regionOf(now, columns);
  const [column, across] = widen(part.column, part.columns, whole.columns);
  const [row, rows] = widen(part.row, part.rows, whole.rows);
  const indented = { ...room, x: room.x + INDENT, width: room.width - INDENT };
  const close = new Pane(
    `This block's part of ${array.name}`,
    { column, row, columns: across, rows },
    indented,
  );
  if (!spare || (across >= whole.columns && rows >= whole.rows)) return [close];
  return [new Pane(`All of ${array.name}: ${count(whole.rows)} × ${count(columns)}`, whole, spare), close];
}

/** A start and a length with a margin around them, kept within a limit. */
function widen(start: number, length: number, limit: number): [number, number] {
  const wanted = Math.max(length, Math.min(limit, Math.max(LEAST_SIDE, length + 4)));
  const from = Math.max(0, Math.min(start - 2, limit - wanted));
  // What lies out of bounds is still shown.
  return [Math.max(Math.min(start, from), start + length - wanted), wanted];
}
