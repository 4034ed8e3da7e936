// What a picture is drawn on. A canvas and an SVG document both provide it.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Point = readonly [x: number, y: number];

export interface Paint {
  fill?: string | undefined;
  /** The colour of diagonal lines over the fill. */
  hatch?: string | undefined;
  stroke?: string | undefined;
  strokeWidth?: number | undefined;
  dashed?: boolean | undefined;
  radius?: number | undefined;
  opacity?: number | undefined;
}

export interface TextStyle {
  fill: string;
  size: number;
  mono?: boolean | undefined;
  bold?: boolean | undefined;
  /** The default is `start`. Text is always centred on its `y`. */
  anchor?: "start" | "middle" | "end" | undefined;
  /** The colour of an outline that keeps it legible over wires. */
  halo?: string | undefined;
  opacity?: number | undefined;
}

export interface Surface {
  rect(box: Box, paint: Paint): void;
  /** Straight segments. They close into a polygon where the paint has a fill. */
  path(points: readonly Point[], paint: Paint): void;
  /** A curve that leaves and arrives vertically. */
  wire(from: Point, to: Point, paint: Paint): void;
  text(text: string, at: Point, style: TextStyle): void;
}

/** The distance between the lines of a hatch. */
export const HATCH_PITCH = 5;
export const DASHES = [3, 3];
export const HALO_WIDTH = 4;

/** The point that lies a fraction of the way along a wire. */
export function alongWire([x0, y0]: Point, [x1, y1]: Point, t: number): Point {
  const across = t * t * (3 - 2 * t);
  const down = 1.5 * t * (1 - t) + t * t * t;
  return [x0 + (x1 - x0) * across, y0 + (y1 - y0) * down];
}

/** A text's width, near enough for layout without measuring it. */
export function textWidth(text: string, size: number): number {
  return text.length * size * 0.61;
}

/** Shortens a text to a width. */
export function fitText(text: string, size: number, width: number): string {
  const room = Math.floor(width / textWidth("0", size));
  return text.length <= room ? text : `${text.slice(0, Math.max(0, room - 1))}…`;
}

export function centreX(box: Box): number {
  return box.x + box.width / 2;
}

export function centre(box: Box): Point {
  return [centreX(box), box.y + box.height / 2];
}

export function top(box: Box): Point {
  return [centreX(box), box.y];
}

export function bottom(box: Box): Point {
  return [centreX(box), box.y + box.height];
}

export function grow({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function contains(box: Box, [x, y]: Point): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}
