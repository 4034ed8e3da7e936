// A window on a grid of cells: a block of threads, or a part of an array.

import { type Box, type Surface, textWidth } from "../draw/surface";
import type { Palette } from "../styles/palette";
import { count } from "../ui/format";

export interface Cell {
  column: number;
  row: number;
}

export interface Region extends Cell {
  columns: number;
  rows: number;
}

const MIN_MARK = 2;
const MAX_CELL = 24;

/** An index's place in rows of a length. With a length of 0 there is one row. */
export function fold(index: number, columns: number): Cell {
  const row = columns ? Math.floor(index / columns) : 0;
  return { column: index - row * columns, row };
}

export function regionAround(cells: readonly Cell[]): Region {
  const span = (key: keyof Cell) => {
    const low = cells.reduce((least, cell) => Math.min(least, cell[key]), cells[0]?.[key] ?? 0);
    return [low, cells.reduce((most, cell) => Math.max(most, cell[key]), low) - low + 1] as const;
  };
  const [[column, columns], [row, rows]] = [span("column"), span("row")];
  return { column, row, columns, rows };
}

export class Pane {
  readonly box: Box;
  readonly region: Region;
  readonly title: string;
  readonly #cellWidth: number;
  readonly #cellHeight: number;

  /** A grid keeps its cells square unless that would make it a sliver. A single row fills the room. */
  constructor(title: string, region: Region, room: Box, isStrip = false) {
    const [wide, high] = [room.width / region.columns, room.height / region.rows];
    const side = Math.min(MAX_CELL, wide, high);
    this.#cellWidth = isStrip ? wide : Math.max(side, Math.min(wide, 16 / region.columns));
    this.#cellHeight = isStrip ? high : Math.max(side, Math.min(high, 16 / region.rows));
    this.box = { ...room, width: this.#cellWidth * region.columns, height: this.#cellHeight * region.rows };
    this.region = region;
    this.title = title;
  }

  holds({ column, row }: Cell): boolean {
    const [x, y] = [column - this.region.column, row - this.region.row];
    return x >= 0 && x < this.region.columns && y >= 0 && y < this.region.rows;
  }

  /** Where a run of cells lies. It is never too small to see. */
  mark({ column, row }: Cell, columns = 1, rows = 1): Box {
    const space = Math.min(this.#cellWidth, this.#cellHeight) >= 6 ? 1 : 0;
    return {
      x: this.box.x + (column - this.region.column) * this.#cellWidth,
      y: this.box.y + (row - this.region.row) * this.#cellHeight,
      width: Math.max(MIN_MARK, columns * this.#cellWidth - space),
      height: Math.max(MIN_MARK, rows * this.#cellHeight - space),
    };
  }

  /** Draws the empty grid, its title, and the numbers of its first and last columns and rows. */
  draw(surface: Surface, palette: Palette, axes: { across: string; numberRows: boolean }): void {
    const { x, y, width, height } = this.box;
    const { column, columns, row, rows } = this.region;
    surface.rect(this.box, { fill: palette.sunken });
    const rule = { stroke: palette.surface };
    for (let index = 1; this.#cellWidth >= 6 && index < columns; index++) {
      const at = x + index * this.#cellWidth - 0.5;
      surface.path(
        [
          [at, y],
          [at, y + height],
        ],
        rule,
      );
    }
    for (let index = 1; this.#cellHeight >= 6 && index < rows; index++) {
      const at = y + index * this.#cellHeight - 0.5;
      surface.path(
        [
          [x, at],
          [x + width, at],
        ],
        rule,
      );
    }
    surface.text(this.title, [x, y - 12], {
      fill: palette.ink,
      size: 11.5,
      bold: true,
      halo: palette.surface,
    });
    const style = { fill: palette.muted, size: 10, mono: true, halo: palette.surface };
    const ending = { ...style, anchor: "end" } as const;
    surface.text(count(column), [x, y + height + 9], style);
    if (width > 60) surface.text(count(column + columns - 1), [x + width, y + height + 9], ending);
    if (width > textWidth(axes.across, 10) + 90) {
      surface.text(axes.across, [x + width / 2, y + height + 9], { ...style, mono: false, anchor: "middle" });
    }
    if (axes.numberRows) surface.text(count(row), [x - 4, y + 5], ending);
    if (axes.numberRows && height > 24) surface.text(count(row + rows - 1), [x - 4, y + height - 5], ending);
  }
}
