// The finished picture of a request, small enough to stand beside others.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Picture } from "warplens";
import { paintCanvas } from "../draw/canvas";
import { describeRequest, requestScene } from "../scenes/request";
import type { Stage } from "../state/stage";
import { useRoom } from "../ui/hooks";

export function StillFigure({ stage, picture }: { stage: Stage; picture: Picture }) {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useRoom(frame);
  const [palette, concealed] = [stage.palette.value, stage.concealed.value];
  useLayoutEffect(() => {
    if (!room || !canvas.current) return;
    const scene = requestScene(picture, room);
    paintCanvas(canvas.current, scene, { time: scene.duration, palette, concealed }, devicePixelRatio);
  }, [picture, room, palette, concealed]);
  return (
    <div class="still" ref={frame}>
      <canvas ref={canvas} role="img" aria-label={concealed ? picture.pattern : describeRequest(picture)} />
    </div>
  );
}
