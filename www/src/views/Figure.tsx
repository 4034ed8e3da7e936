// A scene on a canvas. It plays while it is on screen, and answers the pointer and the arrow keys.

import { effect } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { paintCanvas } from "../draw/canvas";
import type { Scene, Size, Spot } from "../draw/scene";
import { spotAfterKey, spotAt } from "../draw/spots";
import { centreX } from "../draw/surface";
import type { Player } from "../state/player";
import type { Stage } from "../state/stage";
import { useOnScreen, useRoom } from "../ui/hooks";

interface Props {
  stage: Stage;
  /** Memoise it: a new function is a new animation. */
  build: (size: Size) => Scene;
  onSelect?: ((spot: Spot) => void) | undefined;
}

/** A larger picture than this is magnified, text and all, as on a projector. */
const FULL_SIZE = { width: 820, height: 350 };
/** A frame that comes later than this, in seconds, does not skip ahead. */
const LONGEST_FRAME = 0.1;

export function Figure({ stage, build, onSelect }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useRoom(frame);
  const onScreen = useOnScreen(frame);
  const zoom = room ? Math.max(1, Math.min(room.width / FULL_SIZE.width, room.height / FULL_SIZE.height)) : 1;
  const scene = useMemo(
    () => room && build({ width: room.width / zoom, height: room.height / zoom }),
    [build, room, zoom],
  );
  const cued = useRef<Props["build"]>(null);

  useLayoutEffect(() => {
    if (!scene) return;
    if (cued.current !== build) stage.player.cue(scene);
    cued.current = build;
    stage.scene.value = scene;
    const stop = effect(() => {
      if (canvas.current) paintCanvas(canvas.current, scene, stage.frame.value, zoom * devicePixelRatio);
    });
    return () => {
      stop();
      stage.focus.value = null;
      if (stage.scene.peek() === scene) stage.scene.value = null;
    };
  }, [stage, scene, build, zoom]);

  const moving = onScreen && stage.player.moving.value && !stage.concealed.value;
  useEffect(() => (moving ? animate(stage.player) : undefined), [stage, moving]);

  const spots = stage.concealed.value ? [] : (scene?.spots ?? []);
  const spotUnder = (event: MouseEvent) => spotAt(spots, [event.offsetX / zoom, event.offsetY / zoom]);
  const focus = (spot: Spot | null) => {
    stage.focus.value = spot;
  };
  const choose = (spot: Spot | null) => spot?.select && onSelect?.(spot);

  function onKeyDown(event: KeyboardEvent): void {
    const next = spotAfterKey(spots, stage.focus.peek(), event.key);
    if (next) focus(next);
    else if (event.key === " ") stage.player.toggle();
    else if (event.key === "Enter") choose(stage.focus.peek());
    else if (event.key === "Escape") focus(null);
    else return;
    event.preventDefault();
  }

  return (
    <div class="figure" ref={frame}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={
          stage.concealed.value ? "The picture, with its figures hidden." : (scene?.description ?? "")
        }
        aria-description="The arrow keys move over its parts, and the space bar plays and pauses."
        tabIndex={0}
        style={{ height: `${(scene?.height ?? 0) * zoom}px` }}
        onPointerMove={(event) => focus(spotUnder(event))}
        onPointerDown={(event) => focus(spotUnder(event))}
        onPointerLeave={(event) => event.pointerType === "mouse" && focus(null)}
        onPointerCancel={() => focus(null)}
        onBlur={() => focus(null)}
        onClick={(event) => choose(spotUnder(event))}
        onKeyDown={onKeyDown}
      />
      {scene && <Readout stage={stage} scene={scene} zoom={zoom} />}
    </div>
  );
}

/** Says what the focus rests on. It stands on the side of it that hides the fewest wires. */
function Readout({ stage, scene, zoom }: { stage: Stage; scene: Scene; zoom: number }) {
  const spot = stage.focus.value;
  const { box } = spot ?? {};
  const above = box && box.y < scene.height / 3;
  const across = box ? (100 * centreX(box)) / scene.width : 0;
  const style = box && {
    left: `${across}%`,
    top: `${(above ? box.y - 6 : box.y + box.height + 6) * zoom}px`,
    translate: `${-across}% ${above ? "-100%" : "0"}`,
  };
  return (
    <p class={spot ? "readout" : "visually-hidden"} style={style ?? {}} aria-live="polite">
      {spot?.text}
    </p>
  );
}

/** Returns the function that stops it. */
function animate(player: Player): () => void {
  let last: number | undefined;
  let request = requestAnimationFrame(function tick(now) {
    request = requestAnimationFrame(tick);
    player.advance(Math.min(LONGEST_FRAME, (now - (last ?? now)) / 1000));
    last = now;
  });
  return () => cancelAnimationFrame(request);
}
