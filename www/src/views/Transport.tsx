// Play, pause, step, scrub and speed.

import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Player } from "../state/player";
import { IconButton } from "../ui/IconButton";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

export function Transport({ player }: { player: Player }) {
  const playing = player.playing.value;
  return (
    <div class="transport">
      <IconButton icon="back" label="Step back" onClick={() => player.stepBack()} />
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        primary
        onClick={() => player.toggle()}
      />
      <IconButton icon="forward" label="Step forward" onClick={() => player.stepForward()} />
      <Scrubber player={player} />
      <select
        class="field"
        aria-label="Speed"
        title="Speed"
        value={player.speed.value}
        onChange={(event) => {
          player.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}

/** It moves at the frame rate, so it is written to directly rather than rendered. */
function Scrubber({ player }: { player: Player }) {
  const slider = useRef<HTMLInputElement>(null);
  const { duration, stops } = player.timeline.value;
  useEffect(
    () =>
      effect(() => {
        const time = player.time.value;
        if (!slider.current) return;
        slider.current.valueAsNumber = duration ? time / duration : 1;
        slider.current.ariaValueText = `step ${stops.filter((stop) => stop <= time).length} of ${stops.length}`;
      }),
    [player, duration, stops],
  );

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "ArrowLeft") player.stepBack();
    else if (event.key === "ArrowRight") player.stepForward();
    else return;
    event.preventDefault();
  }

  return (
    <input
      ref={slider}
      type="range"
      aria-label="Position in the animation"
      min={0}
      max={1}
      step={0.001}
      onInput={(event) => player.seek(event.currentTarget.valueAsNumber * duration)}
      onKeyDown={onKeyDown}
    />
  );
}
