// The row of 32 lanes, split where the GPU splits a warp.

import type { Picture } from "warplens";
import { type Frame, hasLane, type Spot } from "../draw/scene";
import { type Box, centre, centreX, grow, type Surface, textWidth } from "../draw/surface";
import type { Palette } from "../styles/palette";
import { coordinates, shortValue } from "../ui/format";

const LABEL_SIZE = 10;
const AXES = ["x", "y", "z"];

export function laneColour(palette: Palette, lane: number): { fill: string; text: string } {
  return palette.lanes[lane] ?? { fill: palette.rule, text: palette.ink };
}

/** Writes a label in a cell, shrunk to fit, or not at all. The labels of a row agree if all give its `longest`. */
export function drawCellLabel(surface: Surface, text: string, box: Box, fill: string, longest = text): void {
  const size = Math.min(LABEL_SIZE, Math.floor((box.width - 1) / textWidth(longest, 1)));
  if (text && size >= 8 && Math.min(box.width, box.height) >= 12)
    surface.text(text, centre(box), { fill, size, mono: true, anchor: "middle" });
}

export function longestOf(labels: readonly string[]): string {
  return labels.reduce((longest, label) => (label.length > longest.length ? label : longest), "");
}

export class LaneRow {
  readonly boxes: Box[];
  /** The dimension of `threadIdx` that changes from lane to lane. */
  readonly axis: string;
  readonly #picture: Picture;
  readonly #labels: string[];
  /** Above the row: the other dimensions, or the indices themselves where the cells are too narrow. */
  readonly #headings: { x: number; text: string }[] = [];

  constructor(picture: Picture, box: Box) {
    this.#picture = picture;
    const gap = Math.min(14, box.width / 40);
    const pitch = (box.width - gap * (32 / picture.group_lanes - 1)) / 32;
    const space = pitch > 14 ? 2 : 1;
    this.boxes = picture.lanes.map((_, lane) => ({
      ...box,
      x: box.x + lane * pitch + Math.floor(lane / picture.group_lanes) * gap + space / 2,
      width: pitch - space,
    }));
    const threads = picture.lanes.map(({ thread }) => thread);
    const varies = (axis: number) => threads.some((thread) => thread && thread[axis] !== threads[0]?.[axis]);
    const fastest = [0, 1, 2].find(varies) ?? 0;
    this.axis = AXES[fastest] ?? "x";
    this.#labels = threads.map((thread) => (thread ? String(thread[fastest]) : ""));
    const slower = [1, 2].filter((axis) => axis > fastest && threads.some((thread) => thread?.[axis]));
    const narrow = this.#labels.some((label) => textWidth(label, 8) > pitch - space - 1);
    if (narrow) this.#labels.fill("");
    let [free, last] = [-Infinity, ""];
    this.boxes.forEach(({ x }, lane) => {
      const thread = threads[lane];
      if (!thread || (narrow && lane % 8 > 0)) return;
      const text = narrow
        ? coordinates(thread)
        : slower.map((axis) => `${AXES[axis]}=${thread[axis]}`).join(" ");
      if (text !== last && x >= free) {
        this.#headings.push({ x, text });
        free = x + textWidth(text, LABEL_SIZE) + 6;
      }
      last = text;
    });
  }

  spots(): Spot[] {
    return this.boxes.map((box, lane) => ({
      box: grow(box, 1),
      lanes: 1 << lane,
      text: this.#describe(lane),
    }));
  }

  /** Lanes in `served` are filled, and those that still wait are outlined. */
  draw(surface: Surface, { palette, focus }: Frame, served: number, labelled: boolean): void {
    const longest = longestOf(this.#labels);
    this.boxes.forEach((box, lane) => {
      const radius = Math.min(4, box.width / 4);
      const { fill, text } = laneColour(palette, lane);
      const label = this.#labels[lane] ?? "";
      if (!this.#picture.lanes[lane]?.target) {
        surface.rect(grow(box, -0.5), { stroke: palette.rule, dashed: true, radius, opacity: 0.7 });
        drawCellLabel(surface, label, box, palette.rule, longest);
        return;
      }
      const done = hasLane(served, lane);
      surface.rect(box, { fill, radius, opacity: done ? 1 : 0.14 });
      if (!done) surface.rect(grow(box, -0.5), { stroke: fill, radius });
      drawCellLabel(surface, label, box, done ? text : palette.ink, longest);
      if (hasLane(focus?.lanes ?? 0, lane))
        surface.rect(grow(box, 0.5), { stroke: palette.ink, strokeWidth: 2, radius });
    });
    const y = (this.boxes[0]?.y ?? 0) - 9;
    if (!labelled) return;
    for (const { x, text } of this.#headings)
      surface.text(text, [x, y], { fill: palette.muted, size: LABEL_SIZE, mono: true });
  }

  port(lane: number): [number, number] {
    const box = this.boxes[lane];
    return box ? [centreX(box), box.y + box.height] : [0, 0];
  }

  #describe(index: number): string {
    const lane = this.#picture.lanes[index];
    if (!lane?.thread) return `Lane ${index} has no thread: the block ends before it.`;
    const who = `Lane ${index}, thread ${coordinates(lane.thread)},`;
    if (!lane.target) return `${who} is idle.`;
    const verb = { load: "reads", store: "writes", atomic: "updates" }[this.#picture.op];
    const value = shortValue(lane.target.value);
    return `${who} ${verb} ${lane.target.label}${value && ` = ${value}`}${lane.target.out_of_bounds ? ", out of bounds" : ""}.`;
  }
}

/** "lane 3", "lanes 0–15" or "lanes 0, 2, 4". */
export function nameLanes(lanes: number[]): string {
  const runs: string[] = [];
  lanes.forEach((lane, index) => {
    if (lanes[index - 1] !== lane - 1) runs.push(String(lane));
    else if (lanes[index + 1] !== lane + 1) runs.push(`${runs.pop()}–${lane}`);
  });
  return `${lanes.length === 1 ? "lane" : "lanes"} ${runs.join(", ")}`;
}
