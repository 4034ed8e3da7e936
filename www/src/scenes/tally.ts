// The count of transactions so far, one block for each, beside the ideal.

import type { Picture } from "warplens";
import { type Frame, progress } from "../draw/scene";
import { type Box, type Surface, textWidth } from "../draw/surface";
import { count, nounFor } from "../ui/format";
import { totalLength } from "./axis";
import { drawWaste } from "./target";

export const TALLY_HEIGHT = 64;
const COUNT_SIZE = 20;

export function drawTally(surface: Surface, frame: Frame, picture: Picture, box: Box, fired: number[]): void {
  const { palette } = frame;
  const ideal = picture.cost.ideal_transactions;
  const sofar = fired.filter((done) => done > 0.5).length;
  const over = sofar > ideal && picture.verdict !== "ideal";
  const figure = frame.concealed ? "?" : count(sofar);
  const y = box.y + 12;
  surface.text(figure, [box.x, y], {
    fill: over ? palette[picture.verdict] : palette.ink,
    size: COUNT_SIZE,
    bold: true,
  });
  const after = box.x + textWidth(figure, COUNT_SIZE) + 9;
  surface.text(nounFor(frame.concealed ? 0 : sofar, picture.unit), [after, y + 2], {
    fill: palette.ink,
    size: 13,
  });
  if (frame.concealed) return;
  const wastes = !picture.banks || picture.verdict !== "ideal";
  if (wastes) drawLegend(surface, frame, box.x + box.width, y + 2, picture.banks ? "idle" : "wasted");

  // The row has room for 32 whatever the count, so that pictures can be compared at a glance.
  const pitch = box.width / Math.max(32, picture.transactions.length);
  const width = pitch - (pitch > 14 ? 2 : 1);
  const row = { y: box.y + 28, height: 14, width };
  picture.transactions.forEach((transfer, index) => {
    const slot = { ...row, x: box.x + index * pitch };
    const opacity = progress(fired[index] ?? 0, 0.4, 0.3);
    surface.rect(slot, { fill: palette.sunken });
    if (opacity === 0) return;
    const busyBanks = new Set(transfer.words.map((word) => word.bank)).size;
    const used = picture.banks ? busyBanks / picture.banks : totalLength(transfer.used) / transfer.bytes;
    if (used < 1 && wastes) drawWaste(surface, slot, palette, opacity);
    surface.rect({ ...slot, width: Math.max(1.5, width * used) }, { fill: palette.accent, opacity });
  });
  const [end, under] = [box.x + (ideal - 1) * pitch + width, row.y + row.height + 3];
  const bracket = [
    [box.x, under],
    [box.x, under + 4],
    [end, under + 4],
    [end, under],
  ] as const;
  surface.path(bracket, { stroke: palette.ideal, strokeWidth: 1.5 });
  surface.text(`ideal: ${count(ideal)}`, [box.x, under + 14], {
    fill: palette.ideal,
    size: 11.5,
    bold: true,
  });
}

function drawLegend(surface: Surface, { palette }: Frame, right: number, y: number, waste: string): void {
  const style = { fill: palette.muted, size: 11.5 };
  const swatch = (x: number) => ({ x, y: y - 5, width: 14, height: 10 });
  surface.rect(swatch(right - 118), { fill: palette.accent });
  surface.text("used", [right - 100, y], style);
  drawWaste(surface, swatch(right - 60), palette);
  surface.text(waste, [right - 42, y], style);
}
