// The signs on a journey's leg: the access at its left, and the count so far at its right.

import type { Frame } from "../draw/scene";
import { type Box, centre, fitText, type Surface, textWidth } from "../draw/surface";
import { count, plural, VERDICT_MARKS } from "../ui/format";
import { BEAT, type Leg } from "./legs";

const SIZE = 11.5;
const HEIGHT = 20;
/** A leg narrower than this has shorter signs. */
const ROOMY = 400;

export function drawSigns(surface: Surface, frame: Frame, leg: Leg, selected: boolean): void {
  const { palette } = frame;
  const { access, box } = leg;
  const roomy = box.width >= ROOMY;
  const name = roomy ? `${access.op} ${access.text}` : access.text;
  const text = fitText(name, SIZE, box.width - (roomy ? 240 : 150));
  const sign = signAt(leg, box.x, textWidth(text, SIZE) + 14);
  surface.rect(sign, { fill: palette.surface, stroke: selected ? palette.ink : palette.rule, radius: 5 });
  surface.text(text, centre(sign), { fill: palette.ink, size: SIZE, mono: true, anchor: "middle" });
  if (!frame.concealed) drawCount(surface, frame, leg, roomy);
}

/** It takes its verdict's colour once it has finished, or has passed the ideal. */
function drawCount(surface: Surface, { palette, time }: Frame, leg: Leg, roomy: boolean): void {
  const share = Math.min(1, Math.max(0, Math.ceil((time - leg.start) / BEAT)) / leg.beats);
  const sofar = share < 1 ? Math.floor(leg.transactions * share) : leg.transactions;
  const verdict = share === 1 || sofar > leg.ideal ? leg.verdict : null;
  const text = [
    verdict && `${VERDICT_MARKS[verdict]} `,
    plural(sofar, leg.access.unit),
    leg.requests > 1 ? " each" : "",
    roomy && verdict && verdict !== "ideal" ? `, ideal ${count(leg.ideal)}` : "",
  ].join("");
  const width = textWidth(text, SIZE - 2) + 22;
  const sign = signAt(leg, leg.box.x + leg.box.width - width, width);
  const ink = verdict ? palette[verdict] : palette.muted;
  const fill = verdict ? palette[`${verdict}-soft`] : palette.surface;
  surface.rect(sign, { fill, stroke: verdict ? ink : palette.line, radius: HEIGHT / 2 });
  surface.text(text, centre(sign), { fill: ink, size: SIZE, bold: true, anchor: "middle" });
}

function signAt({ box }: Leg, x: number, width: number): Box {
  return { x, y: box.y + (box.height - HEIGHT) / 2, width, height: HEIGHT };
}
