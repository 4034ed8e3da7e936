// Playing, stepping and cueing.

import { expect, test, vi } from "vitest";
import { Player } from "./player";

const TIMELINE = { duration: 3, stops: [1, 2, 3] };

function cued(reducedMotion = false): Player {
  vi.stubGlobal("matchMedia", () => ({ matches: reducedMotion }));
  const player = new Player();
  player.cue(TIMELINE);
  return player;
}

test("it plays from the start, holds the result, and plays again", () => {
  const player = cued();
  const times = [1.5, 2, 10].map((seconds) => {
    player.advance(seconds);
    return player.time.value;
  });
  expect(times).toEqual([1.5, 3, 0]);
});

test("an edit shows its result at once, and a choice plays from the start", () => {
  const player = cued();
  player.cue(TIMELINE);
  expect(player.time.value).toBe(3);
  player.rewind();
  player.cue(TIMELINE);
  expect(player.time.value).toBe(0);
});

test("quick steps add up, and end paused on a stop", () => {
  const player = cued();
  player.stepForward();
  player.stepForward();
  player.advance(5);
  player.advance(0.1);
  expect([player.time.value, player.moving.value]).toEqual([2, false]);
  player.stepBack();
  expect(player.time.value).toBe(1);
});

test("with reduced motion it starts finished, and plays in jumps", () => {
  const player = cued(true);
  expect([player.time.value, player.moving.value]).toEqual([3, false]);
  player.toggle();
  player.advance(1.7);
  expect(player.time.value).toBe(1);
});
