// Draws a frame as an SVG document. All text is escaped.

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

type Attributes = Record<string, string | number | false | undefined>;

export function toSvg(scene: Scene, frame: Frame): string {
  const { width, height } = scene;
  const surface = new SvgSurface();
  surface.rect({ x: 0, y: 0, width, height }, { fill: frame.palette.surface });
  scene.draw(surface, frame);
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
  };
  const title = element("title", {}, escapeXml(scene.description));
  return element(
    "svg",
    { ...root, "font-family": FONTS.sans },
    `\n${[title, ...surface.elements].join("\n")}\n`,
  );
}

function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}

function element(name: string, attributes: Attributes, content = ""): string {
  const list = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined || value === false) return "";
    return ` ${key}="${typeof value === "number" ? round(value) : escapeXml(value)}"`;
  });
  return `<${name}${list.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

class SvgSurface implements Surface {
  readonly elements: string[] = [];
  readonly #hatches: string[] = [];

  rect(box: Box, paint: Paint): void {
    const { x, y, width, height } = box;
    this.#shape("rect", { x, y, width, height, rx: paint.radius }, paint);
  }

  path(points: readonly Point[], paint: Paint): void {
    const list = points.map((point) => point.map(round).join(",")).join(" ");
    this.#shape(paint.fill ? "polygon" : "polyline", { points: list }, paint);
  }

  wire([x0, y0]: Point, [x1, y1]: Point, paint: Paint): void {
    const middle = (y0 + y1) / 2;
    const curve = [x0, middle, x1, middle, x1, y1].map(round).join(" ");
    this.#shape("path", { d: `M${round(x0)} ${round(y0)}C${curve}` }, paint);
  }

  text(text: string, [x, y]: Point, style: TextStyle): void {
    const attributes = {
      x,
      y,
      fill: style.fill,
      opacity: style.opacity,
      "font-size": style.size,
      "font-family": style.mono && FONTS.mono,
      "font-weight": style.bold && 600,
      "text-anchor": style.anchor,
      "dominant-baseline": "central",
      ...(style.halo && { stroke: style.halo, "stroke-width": HALO_WIDTH, "paint-order": "stroke" }),
    };
    this.elements.push(element("text", attributes, escapeXml(text)));
  }

  #shape(name: string, geometry: Attributes, paint: Paint): void {
    const outline = {
      stroke: paint.stroke,
      "stroke-width": paint.strokeWidth,
      "stroke-dasharray": paint.dashed && DASHES.join(" "),
    };
    const shape = { ...geometry, opacity: paint.opacity, ...outline };
    this.elements.push(element(name, { ...shape, fill: paint.fill ?? "none" }));
    if (paint.hatch) this.elements.push(element(name, { ...shape, fill: this.#hatch(paint.hatch) }));
  }

  #hatch(colour: string): string {
    if (!this.#hatches.includes(colour)) {
      const pitch = HATCH_PITCH / Math.SQRT2;
      const id = `hatch${this.#hatches.push(colour) - 1}`;
      const tile = {
        id,
        width: pitch,
        height: pitch,
        patternUnits: "userSpaceOnUse",
        patternTransform: "rotate(45)",
      };
      this.elements.push(
        element("pattern", tile, element("rect", { width: 1, height: pitch, fill: colour })),
      );
    }
    return `url(#hatch${this.#hatches.indexOf(colour)})`;
  }
}
