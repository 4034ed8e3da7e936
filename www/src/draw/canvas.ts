// Draws a frame on a canvas.

import { FONTS } from "../styles/palette";
import type { Frame, Scene } from "./scene";
import {
  type Box,
  DASHES,
  HALO_WIDTH,
  HATCH_PITCH,
  type Paint,
  type Point,
  type Surface,
  type TextStyle,
} from "./surface";

/** Sizes the canvas to the scene, at `scale` device pixels for each of the scene's, and draws on it. */
export function paintCanvas(canvas: HTMLCanvasElement, scene: Scene, frame: Frame, scale: number): void {
  const [width, height] = [Math.round(scene.width * scale), Math.round(scene.height * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.setTransform(scale, 0, 0, scale, 0, 0);
  const surface = new CanvasSurface(context, scale);
  surface.rect(
    { x: 0, y: 0, width: scene.width + 1, height: scene.height + 1 },
    { fill: frame.palette.surface },
  );
  scene.draw(surface, frame);
}

/** Hatch tiles, by colour and scale. */
const tiles = new Map<string, OffscreenCanvas>();

function hatchTile(colour: string, scale: number): OffscreenCanvas {
  const key = `${colour} ${scale}`;
  const known = tiles.get(key);
  if (known) return known;
  const side = Math.round(HATCH_PITCH * scale);
  const tile = new OffscreenCanvas(side, side);
  const context = tile.getContext("2d");
  if (context) {
    context.strokeStyle = colour;
    context.lineWidth = scale;
    for (const start of [0, side, 2 * side]) {
      context.moveTo(start + side, -side);
      context.lineTo(start - 2 * side, 2 * side);
    }
    context.stroke();
  }
  tiles.set(key, tile);
  return tile;
}

class CanvasSurface implements Surface {
  readonly #context: CanvasRenderingContext2D;
  readonly #scale: number;
  readonly #patterns = new Map<string, CanvasPattern | null>();
  #font = "";

  constructor(context: CanvasRenderingContext2D, scale: number) {
    this.#context = context;
    this.#scale = scale;
    context.textBaseline = "middle";
    context.lineJoin = "round";
  }

  rect({ x, y, width, height }: Box, paint: Paint): void {
    this.#context.beginPath();
    if (paint.radius) this.#context.roundRect(x, y, width, height, paint.radius);
    else this.#context.rect(x, y, width, height);
    this.#finish(paint);
  }

  path(points: readonly Point[], paint: Paint): void {
    this.#context.beginPath();
    for (const [x, y] of points) this.#context.lineTo(x, y);
    if (paint.fill) this.#context.closePath();
    this.#finish(paint);
  }

  wire([x0, y0]: Point, [x1, y1]: Point, paint: Paint): void {
    const middle = (y0 + y1) / 2;
    this.#context.beginPath();
    this.#context.moveTo(x0, y0);
    this.#context.bezierCurveTo(x0, middle, x1, middle, x1, y1);
    this.#finish(paint);
  }

  text(text: string, [x, y]: Point, style: TextStyle): void {
    const context = this.#context;
    const font = `${style.bold ? 600 : 400} ${style.size}px ${style.mono ? FONTS.mono : FONTS.sans}`;
    if (font !== this.#font) context.font = font;
    this.#font = font;
    context.textAlign = style.anchor === "middle" ? "center" : (style.anchor ?? "start");
    context.globalAlpha = style.opacity ?? 1;
    if (style.halo) {
      context.strokeStyle = style.halo;
      context.lineWidth = HALO_WIDTH;
      context.strokeText(text, x, y);
    }
    context.fillStyle = style.fill;
    context.fillText(text, x, y);
  }

  #finish(paint: Paint): void {
    const context = this.#context;
    context.globalAlpha = paint.opacity ?? 1;
    for (const fill of [paint.fill, paint.hatch && this.#hatch(paint.hatch)]) {
      if (!fill) continue;
      context.fillStyle = fill;
      context.fill();
    }
    if (!paint.stroke) return;
    context.strokeStyle = paint.stroke;
    context.lineWidth = paint.strokeWidth ?? 1;
    if (paint.dashed) context.setLineDash(DASHES);
    context.stroke();
    if (paint.dashed) context.setLineDash([]);
  }

  #hatch(colour: string): CanvasPattern | null | undefined {
    if (!this.#patterns.has(colour)) {
      const pattern = this.#context.createPattern(hatchTile(colour, this.#scale), "repeat");
      pattern?.setTransform(new DOMMatrix().scale(1 / this.#scale));
      this.#patterns.set(colour, pattern);
    }
    return this.#patterns.get(colour);
  }
}
