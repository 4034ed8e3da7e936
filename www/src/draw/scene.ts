// A laid-out picture. Any frame of it is drawn from a time alone.

import type { Timeline } from "../state/player";
import type { Selection } from "../state/state";
import type { Palette } from "../styles/palette";
import type { Box, Surface } from "./surface";

export interface Size {
  width: number;
  height: number;
}

/** A part that the pointer or the arrow keys can rest on. */
export interface Spot {
  box: Box;
  /** What it is, in words. */
  text: string;
  /** The lanes that it lights: bit `i` for lane `i`. */
  lanes?: number | undefined;
  /** The access that it belongs to, where that may be other than the selected one. */
  access?: number | undefined;
  /** What a click selects. */
  select?: Partial<Selection> | undefined;
}

export interface Frame {
  time: number;
  palette: Palette;
  focus?: Spot | null | undefined;
  /** The access that the pointer rests on in the source. */
  litAccess?: number | null | undefined;
  /** Leaves out whatever gives the cost away. */
  concealed?: boolean | undefined;
}

export interface Scene extends Size, Timeline {
  /** The picture in words. */
  description: string;
  spots: Spot[];
  draw(surface: Surface, frame: Frame): void;
}

/** How far a time is through an interval, from 0 to 1. Its ends are exact, whatever the rounding. */
export function progress(time: number, start: number, length: number): number {
  const share = (time - start) / length;
  return share < 1e-6 ? 0 : share > 1 - 1e-6 ? 1 : share;
}

export function underWay(done: number): boolean {
  return done > 0 && done < 1;
}

export function ease(t: number): number {
  return t * t * (3 - 2 * t);
}

export function mix(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

export function hasLane(mask: number, lane: number): boolean {
  return ((mask >>> lane) & 1) === 1;
}

export function lanesOf(mask: number): number[] {
  return Array.from({ length: 32 }, (_, lane) => lane).filter((lane) => hasLane(mask, lane));
}
