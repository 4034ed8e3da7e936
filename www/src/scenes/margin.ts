// The names down a picture's left side.

import { fitText, type Surface } from "../draw/surface";
import type { Palette } from "../styles/palette";

export interface Caption {
  y: number;
  text: string;
  detail?: string | undefined;
}

/** Below this width, a picture has no room for a margin. */
export const NARROW = 540;
export const MARGIN = 76;
/** The space around a picture's edge. */
export const PAD = 4;

export function drawCaption(
  surface: Surface,
  palette: Palette,
  { y, text, detail }: Caption,
  width = MARGIN,
): void {
  surface.text(fitText(text, 10, width - 6), [PAD, detail ? y - 6 : y], {
    fill: palette.ink,
    size: 11.5,
    bold: true,
  });
  if (detail) surface.text(fitText(detail, 9, width - 4), [PAD, y + 7], { fill: palette.muted, size: 10.5 });
}
