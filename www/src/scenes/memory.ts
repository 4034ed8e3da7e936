// Memory as bytes within sectors and lines, and beneath it the transactions that move them.

import type { Picture, Transfer } from "warplens";
import { ease, type Frame, hasLane, lanesOf, mix, progress, type Spot } from "../draw/scene";
import { type Box, centreX, grow, type Surface, textWidth } from "../draw/surface";
import { bytes, capitalise } from "../ui/format";
import { Axis, joinRanges, type Range, totalLength } from "./axis";
import { laneColour, nameLanes } from "./lanes";
import { drawWaste, type Link, type Room, type Target } from "./target";

const LABEL_SIZE = 10.5;
const LABEL_ROW = 24;
const SLAB = 26;
/** Whole lines are drawn while a byte still gets this many pixels. */
const MIN_LINE_SCALE = 0.7;
const MIN_PIECE = 1.5;

/** Bytes that a lane wants, across the axis. */
interface Piece {
  lane: number;
  x: number;
  width: number;
}

interface Slab {
  box: Box;
  lanes: number;
  pieces: Piece[];
}

interface Label {
  x: number;
  text: string;
}

export class MemoryTarget implements Target {
  readonly links: Link[];
  readonly spots: Spot[];
  readonly captions: Target["captions"];
  readonly #picture: Picture;
  readonly #axis: Axis;
  readonly #strip: Box;
  readonly #wanted: Piece[];
  readonly #slabs: Slab[];
  readonly #elements: (Label & { tick: number })[];
  readonly #sizes: (Label & { y: number })[];

  constructor(picture: Picture, room: Room) {
    this.#picture = picture;
    this.#axis = new Axis(visibleRanges(picture, room.width), room.x, room.width);
    const rows = stack(picture.transactions);
    const depth = Math.max(0, ...rows) + 1;
    const [stripHeight, labelRow, sizeRow] = room.labelled ? [24, LABEL_ROW, 18] : [8, 4, 0];
    const pileRoom = room.height - stripHeight - labelRow;
    // A shallow pile has a size under each transaction, and a deep one a size under each column.
    const spacing = depth * (SLAB + sizeRow) <= pileRoom ? sizeRow : 0;
    const pitch = Math.min(
      (room.labelled ? SLAB : SLAB / 2) + spacing,
      (pileRoom - sizeRow + spacing) / depth,
    );
    const pileY = room.y + room.height - sizeRow + spacing - depth * pitch;
    this.#strip = { x: room.x, width: room.width, y: pileY - labelRow - stripHeight, height: stripHeight };

    this.#wanted = picture.lanes.flatMap(({ target }, lane) =>
      target ? [this.#piece(lane, target.address, picture.width)] : [],
    );
    this.#slabs = picture.transactions.map((transfer, index) => {
      const { x, width } = this.#piece(0, transfer.address, transfer.bytes);
      const inset = width > 40 ? 2 : width > 12 ? 1 : 0;
      const y = pileY + (rows[index] ?? 0) * pitch;
      const box = {
        x: x + inset,
        y,
        width: width - 2 * inset,
        height: pitch - spacing - Math.min(3, pitch / 4),
      };
      return { box, lanes: transfer.lanes, pieces: this.#piecesOf(transfer) };
    });
    this.links = this.#slabs.flatMap(({ pieces }, transaction) =>
      pieces.map(({ lane, x, width }) => ({
        lane,
        transaction,
        port: [x + width / 2, this.#strip.y] as const,
      })),
    );
    this.#elements = room.labelled ? this.#labelElements() : [];
    this.#sizes = room.labelled ? this.#labelSizes(spacing ? null : pileY + depth * pitch) : [];
    this.spots = this.#findSpots();
    this.captions = [
      { y: this.#strip.y + stripHeight / 2, text: picture.space, detail: "memory" },
      { y: pileY + Math.min(12, (depth * pitch) / 2), text: "moved" },
    ];
  }

  draw(surface: Surface, frame: Frame, fired: number[]): void {
    const { palette } = frame;
    this.#drawStrip(surface, frame, fired);
    if (frame.concealed) return;
    this.#slabs.forEach((slab, index) => {
      const done = fired[index] ?? 0;
      if (done < 1) surface.rect(slab.box, { fill: palette.sunken, opacity: 0.7 });
    });
    this.#slabs.forEach((slab, index) => {
      const done = fired[index] ?? 0;
      if (done > 0) this.#drawSlab(surface, frame, slab, done);
    });
    for (const { x, y, text } of this.#sizes) {
      surface.text(text, [x, y], { fill: palette.muted, size: LABEL_SIZE, anchor: "middle" });
    }
  }

  #drawStrip(surface: Surface, { palette, focus, concealed }: Frame, fired: number[]): void {
    const { y, height } = this.#strip;
    const { scale, stretches } = this.#axis;
    const { sector_bytes: sector, line_bytes: line, width: word } = this.#picture;
    for (const { start, end, x } of stretches) {
      surface.rect({ x, y, width: (end - start) * scale, height }, { fill: palette.sunken });
    }
    const served = this.#slabs.reduce(
      (mask, slab, index) => ((fired[index] ?? 0) > 0.5 ? mask | slab.lanes : mask),
      0,
    );
    // Bytes that several lanes want take the first one's colour.
    for (const { lane, x, width } of this.#wanted.toReversed()) {
      const opacity = concealed || hasLane(served, lane) ? 1 : 0.4;
      surface.rect({ x, y, width, height }, { fill: laneColour(palette, lane).fill, opacity });
    }
    for (const { start, end, x } of stretches) {
      const step = word * scale >= 5 ? Math.min(word, sector) : sector;
      for (let at = start; at <= end; at += step) {
        const reach = at % line === 0 ? height / 6 : 0;
        const edge = at % sector === 0 && (sector * scale >= 6 || at % line === 0);
        const stroke = reach ? palette.ink : edge ? palette.muted : palette.surface;
        const tick = x + (at - start) * scale;
        const paint = { stroke, opacity: edge && sector * scale < 30 ? 0.4 : 1 };
        surface.path(
          [
            [tick, y - reach],
            [tick, y + height + reach],
          ],
          paint,
        );
      }
    }
    this.#axis.drawBreaks(surface, y, height, palette.rule);
    for (const { lane, x, width } of this.#wanted) {
      const box = { x, y, width, height };
      if (this.#picture.lanes[lane]?.target?.out_of_bounds)
        surface.rect(grow(box, 1), { stroke: palette.bad, strokeWidth: 2, dashed: true });
      if (hasLane(focus?.lanes ?? 0, lane)) surface.rect(box, { stroke: palette.ink, strokeWidth: 2 });
    }
    for (const { x, tick, text } of this.#elements) {
      surface.path(
        [
          [tick, y + height],
          [tick, y + height + 5],
        ],
        { stroke: palette.muted },
      );
      surface.text(text, [x, y + height + 12], { fill: palette.muted, size: LABEL_SIZE, mono: true });
    }
  }

  /** A transaction lights up where its bytes lie, and then drops to its place in the pile. */
  #drawSlab(surface: Surface, { palette, focus }: Frame, slab: Slab, done: number): void {
    const drop = ease(progress(done, 0.25, 0.65));
    const y = mix(this.#strip.y, slab.box.y, drop);
    const box = { ...slab.box, y, height: mix(this.#strip.height, slab.box.height, drop) };
    const lit = ((focus?.lanes ?? 0) & slab.lanes) !== 0;
    const opacity = focus?.lanes && !lit ? 0.3 : 1;
    drawWaste(surface, box, palette, opacity);
    for (const { lane, x, width } of slab.pieces.toReversed()) {
      const left = Math.max(x, box.x);
      const piece = {
        ...box,
        x: left,
        width: Math.max(MIN_PIECE, Math.min(x + width + 0.5, box.x + box.width) - left),
      };
      surface.rect(piece, { fill: laneColour(palette, lane).fill, opacity });
    }
    if (done < 1 || lit) surface.rect(box, { stroke: palette.ink, strokeWidth: 2, radius: 1 });
    else if (box.height >= 6 && box.width >= 12)
      surface.rect(grow(box, -0.5), { stroke: palette.ink, opacity: opacity * 0.35 });
  }

  #piece(lane: number, address: number, length: number): Piece {
    return { lane, x: this.#axis.x(address), width: Math.max(MIN_PIECE, length * this.#axis.scale) };
  }

  /** Each lane's bytes within a transaction. A lane whose word is split over several gets its share of this one. */
  #piecesOf(transfer: Transfer): Piece[] {
    const lanes = lanesOf(transfer.lanes);
    return lanes.map((lane, index) => {
      const offset = (this.#picture.lanes[lane]?.target?.address ?? 0) - transfer.address;
      const holder = transfer.used.find(([start, end]) => start <= offset && offset < end);
      if (holder)
        return this.#piece(
          lane,
          transfer.address + offset,
          Math.min(this.#picture.width, holder[1] - offset),
        );
      const [start, end] = transfer.used[Math.floor((index * transfer.used.length) / lanes.length)] ?? [0, 0];
      return this.#piece(lane, transfer.address + start, end - start);
    });
  }

  /** Names the first wanted element of each sector, as far as there is room. */
  #labelElements(): (Label & { tick: number })[] {
    const { lanes, sector_bytes } = this.#picture;
    const targets = lanes.flatMap(({ target }) => target ?? []).sort((a, b) => a.address - b.address);
    const labels = [];
    let [free, lastSector] = [-Infinity, -1];
    for (const { address, label } of targets) {
      const sector = Math.floor(address / sector_bytes);
      const { x: left, width } = this.#piece(0, address, this.#picture.width);
      const length = textWidth(label, LABEL_SIZE);
      const x = Math.min(left, this.#strip.x + this.#strip.width - length);
      if (sector !== lastSector && x >= free) {
        labels.push({ x, tick: left + width / 2, text: label });
        free = x + length + 14;
      }
      lastSector = sector;
    }
    return labels;
  }

  /** Says how large the transactions are: "64 B" under each, or "8 × 32 B" at the floor of a deep pile. */
  #labelSizes(floor: number | null): (Label & { y: number })[] {
    const labels = this.#slabs.map(({ box }, index) => ({
      x: centreX(box),
      y: (floor ?? box.y + box.height + 2) + 8,
      text: bytes(this.#picture.transactions[index]?.bytes ?? 0),
    }));
    const placed: (Label & { y: number })[] = [];
    const reach = (text: string) => textWidth(text, LABEL_SIZE) / 2 + 5;
    const sorted = labels.toSorted((a, b) => a.x - b.x);
    for (const [first, ...same] of Map.groupBy(sorted, (label) => JSON.stringify(label)).values()) {
      if (!first) continue;
      const { x, y } = first;
      const text = same.length > 0 ? `${same.length + 1} × ${first.text}` : first.text;
      const inside = Math.abs(x - centreX(this.#strip)) + reach(text) <= this.#strip.width / 2 + 9;
      const clear = placed.every((other) => other.y !== y || x - other.x >= reach(text) + reach(other.text));
      if (inside && clear) placed.push({ x, y, text });
    }
    return placed;
  }

  #findSpots(): Spot[] {
    const { transactions, unit, lanes, sector_bytes: sector } = this.#picture;
    const moved = transactions.map((transfer, index) => ({
      box: grow(this.#slabs[index]?.box ?? this.#strip, 1),
      lanes: transfer.lanes,
      text: `${capitalise(unit)} ${index + 1} of ${transactions.length} moves ${bytes(transfer.bytes)} for ${nameLanes(lanesOf(transfer.lanes))}; ${bytes(totalLength(transfer.used))} of it is wanted.`,
    }));
    const sectorOf = (lane: number) => Math.floor((lanes[lane]?.target?.address ?? 0) / sector) * sector;
    const sectors = [
      ...Map.groupBy(
        this.#wanted.map(({ lane }) => lane),
        sectorOf,
      ),
    ].map(([start, group]) => ({
      box: { ...this.#strip, x: this.#axis.x(start), width: sector * this.#axis.scale },
      lanes: group.reduce((mask, lane) => mask | (1 << lane), 0),
      text: `The ${bytes(sector)} around ${lanes[group[0] ?? 0]?.target?.label}: wanted by ${nameLanes(group)}.`,
    }));
    return [...moved, ...sectors];
  }
}

/** Whole lines where they fit, so that alignment shows, and otherwise only the sectors that are moved. */
export function visibleRanges(picture: Picture, width: number): Range[] {
  const cover = (grain: number, slack: number) =>
    joinRanges(
      picture.transactions.map(({ address, bytes }) => [
        Math.floor(address / grain) * grain,
        Math.ceil((address + bytes) / grain) * grain,
      ]),
      slack,
    );
  const lines = cover(picture.line_bytes, 0);
  return totalLength(lines) * MIN_LINE_SCALE <= width
    ? lines
    : cover(picture.sector_bytes, picture.sector_bytes);
}

/** Each transaction's row: one that moves bytes again goes below those that moved them before. */
export function stack(transactions: readonly Pick<Transfer, "address" | "bytes">[]): number[] {
  const rows: number[] = [];
  for (const { address, bytes } of transactions) {
    const above = rows.filter((_, index) => {
      const other = transactions[index];
      return other && other.address < address + bytes && address < other.address + other.bytes;
    });
    rows.push(Math.max(-1, ...above) + 1);
  }
  return rows;
}
