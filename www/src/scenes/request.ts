// One request: lanes above, memory below, and transactions firing one after another.

import type { Picture } from "warplens";
import { ease, type Frame, hasLane, progress, type Scene, type Size, underWay } from "../draw/scene";
import { alongWire, type Surface } from "../draw/surface";
import { plural } from "../ui/format";
import { BankTarget } from "./banks";
import { LaneRow, laneColour } from "./lanes";
import { drawCaption, MARGIN, NARROW, PAD } from "./margin";
import { MemoryTarget } from "./memory";
import { drawTally, TALLY_HEIGHT } from "./tally";
import type { Link, Target } from "./target";

/** Every transaction takes this long, so thirty-two take sixteen times as long as two. */
const BEAT = 0.38;
const LEAD = 0.4;
/** A picture lower than this is a thumbnail, with no text and no tally. */
const THUMBNAIL = 220;

export function requestScene(picture: Picture, size: Size): Scene {
  const labelled = size.height >= THUMBNAIL;
  const margin = labelled && size.width >= NARROW ? MARGIN : 0;
  const across = { x: PAD + margin, width: size.width - 2 * PAD - margin };
  const laneBox = { ...across, y: labelled ? 18 : 2, height: labelled ? 26 : 8 };
  const lanes = new LaneRow(picture, laneBox);
  const tally = { ...across, y: size.height - TALLY_HEIGHT, height: TALLY_HEIGHT };
  const floor = labelled ? tally.y - 8 : size.height - 2;
  const ceiling = laneBox.y + laneBox.height + (floor - laneBox.y) * 0.3;
  const room = { ...across, y: ceiling, height: floor - ceiling, labelled };
  const target: Target = picture.banks
    ? new BankTarget(picture, picture.banks, room)
    : new MemoryTarget(picture, room);
  const stops = picture.transactions.map((_, index) => LEAD + (index + 1) * BEAT);
  const laneCaption = { y: laneBox.y + laneBox.height / 2, text: "lanes", detail: `threadIdx.${lanes.axis}` };

  function drawWire(surface: Surface, frame: Frame, { lane, port }: Link, done: number): void {
    const { palette, focus } = frame;
    const firing = underWay(done);
    const lit = focus?.lanes ? hasLane(focus.lanes, lane) : firing || frame.litAccess != null;
    const opacity = lit ? 1 : focus?.lanes ? 0.1 : done === 1 || frame.concealed ? 0.62 : 0.2;
    const strokeWidth = (lit ? 2.2 : 1.3) * (size.width < NARROW ? 0.7 : 1);
    surface.wire(lanes.port(lane), port, { stroke: laneColour(palette, lane).fill, strokeWidth, opacity });
  }

  /** The value runs up its wire for a load, and down it for a store. */
  function drawValue(surface: Surface, { palette }: Frame, { lane, port }: Link, done: number): void {
    const [x, y] = alongWire(lanes.port(lane), port, ease(picture.op === "load" ? 1 - done : done));
    const side = Math.min(11, size.width / 48);
    const paint = {
      fill: laneColour(palette, lane).fill,
      stroke: palette.surface,
      strokeWidth: 1.5,
      radius: 3,
    };
    surface.rect({ x: x - side / 2, y: y - side / 2, width: side, height: side }, paint);
  }

  function draw(surface: Surface, frame: Frame): void {
    const time = frame.concealed ? 0 : frame.time;
    const fired = stops.map((stop) => progress(time, stop - BEAT, BEAT));
    const waiting = picture.transactions.reduce(
      (mask, { lanes }, index) => (fired[index] === 1 ? mask : mask | lanes),
      0,
    );
    for (const link of target.links) drawWire(surface, frame, link, fired[link.transaction] ?? 0);
    target.draw(surface, frame, fired);
    lanes.draw(surface, frame, ~waiting, labelled);
    for (const link of target.links) {
      const done = fired[link.transaction] ?? 0;
      if (underWay(done)) drawValue(surface, frame, link, done);
    }
    if (margin)
      for (const caption of [laneCaption, ...target.captions]) drawCaption(surface, frame.palette, caption);
    if (labelled) drawTally(surface, frame, picture, tally, fired);
  }

  const spots = [...lanes.spots(), ...target.spots];
  return { ...size, duration: stops.at(-1) ?? 0, stops, description: describeRequest(picture), spots, draw };
}

export function describeRequest({ space, op, pattern, arithmetic, cost, unit }: Picture): string {
  const tally = `It takes ${plural(cost.transactions, unit)}, and the ideal is ${cost.ideal_transactions}.`;
  return `One warp's ${space} ${op}. ${pattern} ${arithmetic} ${tally}`;
}
