// What the lanes' wires lead to: an address axis or a grid of banks.

import type { Frame, Spot } from "../draw/scene";
import type { Box, Point, Surface } from "../draw/surface";
import type { Palette } from "../styles/palette";
import type { Caption } from "./margin";

/** A lane's part in one transaction. */
export interface Link {
  lane: number;
  transaction: number;
  /** Where its wire ends. */
  port: Point;
}

export interface Target {
  links: Link[];
  spots: Spot[];
  captions: Caption[];
  /** `fired` gives each transaction's progress, from 0 to 1. */
  draw(surface: Surface, frame: Frame, fired: number[]): void;
}

/** The room that a target may take. It sits at the bottom, and the wires get what it leaves. */
export interface Room extends Box {
  /** False in a thumbnail, which has no text. */
  labelled: boolean;
}

/** Draws bytes that are moved. What is wanted of them goes on top. */
export function drawWaste(surface: Surface, box: Box, palette: Palette, opacity = 1): void {
  surface.rect(box, { fill: palette["bad-soft"], hatch: palette.waste, opacity });
}
