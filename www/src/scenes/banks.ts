// Shared memory as a grid of banks. Each wavefront is a row, so conflicting words stack up.

import type { Picture, Word } from "warplens";
import { type Frame, hasLane, lanesOf, progress, type Spot, underWay } from "../draw/scene";
import { type Box, centreX, grow, type Surface } from "../draw/surface";
import { capitalise, nounFor, plural } from "../ui/format";
import { drawCellLabel, laneColour, nameLanes } from "./lanes";
import { drawWaste, type Link, type Room, type Target } from "./target";

interface Cell {
  box: Box;
  word: Word;
  /** The first lane that wants it, which gives its colour. */
  lane: number;
  /** The element that it holds, such as `tile[3][4]`. */
  element: string;
}

interface Row {
  box: Box;
  cells: Cell[];
}

export class BankTarget implements Target {
  readonly links: Link[];
  readonly spots: Spot[];
  readonly captions: Target["captions"];
  readonly #heads: Box[];
  readonly #rows: Row[];
  /** Idle banks are waste only where there is a conflict. */
  readonly #conflicts: boolean;

  constructor(picture: Picture, banks: number, room: Room) {
    const depth = Math.max(1, picture.transactions.length);
    const headHeight = room.labelled ? 20 : 4;
    const pitch = Math.min(room.labelled ? 28 : 12, (room.height - headHeight - 8) / depth);
    const gridY = room.y + room.height - 4 - depth * pitch;
    const headY = gridY - headHeight - 4;
    const column = room.width / banks;
    const space = column > 14 ? 2 : 1;
    const across = (bank: number) => ({ x: room.x + bank * column + space / 2, width: column - space });
    this.#heads = Array.from({ length: banks }, (_, bank) => ({
      ...across(bank),
      y: headY,
      height: headHeight,
    }));
    this.#rows = picture.transactions.map(({ words }, index) => {
      const box = {
        x: room.x,
        width: room.width,
        y: gridY + index * pitch,
        height: pitch - Math.min(3, pitch / 5),
      };
      const cells = [...Map.groupBy(words, (word) => word.bank)].flatMap(([bank, sharing]) =>
        sharing.map((word, part) => {
          const height = box.height / sharing.length;
          const lane = lanesOf(word.lanes)[0] ?? 0;
          const element = picture.lanes[lane]?.target?.label ?? "";
          return { box: { ...across(bank), y: box.y + part * height, height }, word, lane, element };
        }),
      );
      return { box, cells };
    });
    // A lane whose word spans several banks gets one wire, to the middle of them.
    this.links = this.#rows.flatMap(({ cells }, transaction) =>
      lanesOf(picture.transactions[transaction]?.lanes ?? 0).map((lane) => {
        const own = cells.filter(({ word }) => hasLane(word.lanes, lane));
        const x = own.reduce((sum, { box }) => sum + centreX(box), 0) / own.length;
        return { lane, transaction, port: [x, headY] as const };
      }),
    );
    this.#conflicts = picture.verdict !== "ideal";
    this.spots = this.#findSpots(picture);
    this.captions = [
      { y: headY + headHeight / 2, text: "banks" },
      { y: gridY + Math.min(12, (depth * pitch) / 2), text: nounFor(depth, picture.unit) },
    ];
  }

  draw(surface: Surface, frame: Frame, fired: number[]): void {
    const { palette, focus } = frame;
    this.#heads.forEach((head, bank) => {
      surface.rect(head, { fill: palette.sunken, radius: Math.min(3, head.height / 4) });
      if (head.width >= 12) drawCellLabel(surface, String(bank), head, palette.muted);
      else if (bank % 4 === 0)
        drawCellLabel(
          surface,
          String(bank),
          { ...head, x: head.x - 5, width: head.width + 10 },
          palette.muted,
        );
    });
    if (frame.concealed) return;
    this.#rows.forEach(({ box, cells }, index) => {
      const done = fired[index] ?? 0;
      const strength = progress(done, 0, 0.4);
      surface.rect(box, { fill: palette.sunken, opacity: 0.7 });
      if (done > 0 && this.#conflicts)
        drawWaste(surface, box, palette, strength * (focus?.lanes ? 0.3 : 0.75));
      for (const cell of cells) {
        const { fill, text } = laneColour(palette, cell.lane);
        const lit = ((focus?.lanes ?? 0) & cell.word.lanes) !== 0;
        const radius = Math.min(3, cell.box.height / 5);
        surface.rect(
          { ...cell.box, x: cell.box.x - 1, width: cell.box.width + 2 },
          { fill: palette.surface },
        );
        surface.rect(cell.box, {
          fill,
          radius,
          opacity: focus?.lanes && !lit ? 0.3 : 0.35 + 0.65 * strength,
        });
        drawCellLabel(surface, lastIndex(cell.element), cell.box, strength > 0.5 ? text : palette.ink);
        if (lit) surface.rect(cell.box, { stroke: palette.ink, strokeWidth: 2, radius });
      }
      if (underWay(done)) surface.rect(grow(box, 1), { stroke: palette.ink, strokeWidth: 1.5, radius: 2 });
    });
  }

  #findSpots({ transactions, unit }: Picture): Spot[] {
    const name = (index: number) => `${unit} ${index + 1} of ${transactions.length}`;
    const words = this.#rows.flatMap(({ cells }, index) =>
      cells.map(({ box, word, element }) => ({
        box,
        lanes: word.lanes,
        text: `${element} is in bank ${word.bank}, and is served to ${nameLanes(lanesOf(word.lanes))} by ${name(index)}.`,
      })),
    );
    const rows = this.#rows.map(({ box, cells }, index) => {
      const lanes = transactions[index]?.lanes ?? 0;
      const text = `${capitalise(name(index))} serves ${plural(cells.length, "word")} to ${nameLanes(lanesOf(lanes))}.`;
      return { box: grow(box, 1), lanes, text };
    });
    const banks = this.#heads.map((box, bank) => {
      const held = this.#rows.flatMap(({ cells }) => cells.filter(({ word }) => word.bank === bank));
      const lanes = held.reduce((mask, { word }) => mask | word.lanes, 0);
      return { box, lanes, text: `Bank ${bank} is asked for ${plural(held.length, "word")}.` };
    });
    return [...rows, ...words, ...banks];
  }
}

/** The `4` of `tile[3][4]`. */
function lastIndex(element: string): string {
  return /\[(\d+)\][^[]*$/.exec(element)?.[1] ?? "";
}
