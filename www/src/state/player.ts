// The position in an animation, and the transport that moves it.

import { computed, signal } from "@preact/signals";

/** What the player needs to know of an animation. Times are in seconds at normal speed. */
export interface Timeline {
  duration: number;
  /** Where stepping pauses, in order, ending at `duration`. */
  stops: number[];
}

/** How long the finished picture stands before it plays again. */
const HOLD = 2.4;
/** How long a rewind waits for the next animation. */
const REWIND_LASTS = 1;
const EPSILON = 1e-6;

export class Player {
  /** With reduced motion, nothing starts by itself, and playing jumps from stop to stop. */
  readonly calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  readonly playing = signal(!this.calm);
  readonly speed = signal(1);
  readonly timeline = signal<Timeline>({ duration: 0, stops: [] });

  /** It runs past the duration during the hold. */
  readonly #clock = signal(0);
  /** The stop that a step is gliding to. */
  readonly #target = signal<number | null>(null);

  #rewound = true;

  readonly moving = computed(
    () => this.timeline.value.duration > 0 && (this.playing.value || this.#target.value !== null),
  );
  readonly time = computed(() => {
    const time = Math.min(this.#clock.value, this.timeline.value.duration);
    return this.calm ? this.#stopBefore(time + 2 * EPSILON) : time;
  });

  /** Takes a new animation. It shows its result first, as an edit calls for, unless it follows a rewind. */
  cue(timeline: Timeline): void {
    this.timeline.value = timeline;
    this.#target.value = null;
    this.#clock.value = this.#rewound && this.playing.peek() ? 0 : timeline.duration;
    this.#rewound = false;
  }

  /** If it is playing, starts this animation again, and the one that is about to replace it. */
  rewind(): void {
    this.#rewound = true;
    if (this.playing.peek()) this.#clock.value = 0;
  }

  toggle(): void {
    this.#target.value = null;
    this.playing.value = !this.playing.peek();
    if (this.playing.peek() && this.#clock.peek() >= this.timeline.peek().duration) this.#clock.value = 0;
  }

  seek(time: number): void {
    this.playing.value = false;
    this.#target.value = null;
    this.#clock.value = time;
  }

  stepForward(): void {
    const now = this.#target.peek() ?? this.time.peek();
    const { stops } = this.timeline.peek();
    const next = stops.find((stop) => stop > now + EPSILON);
    const target = next ?? stops[0] ?? 0;
    this.seek(this.calm ? target : next === undefined ? 0 : now);
    if (!this.calm) this.#target.value = target;
  }

  stepBack(): void {
    this.seek(this.#stopBefore(this.#target.peek() ?? this.time.peek()));
  }

  /** Moves on by real seconds. */
  advance(seconds: number): void {
    if (!this.moving.peek()) return;
    const clock = this.#clock.peek() + seconds * this.speed.peek();
    const target = this.#target.peek();
    if (clock > REWIND_LASTS) this.#rewound = false;
    if (target !== null && clock >= target) this.seek(target);
    else this.#clock.value = clock > this.timeline.peek().duration + HOLD * this.speed.peek() ? 0 : clock;
  }

  #stopBefore(time: number): number {
    return this.timeline.value.stops.findLast((stop) => stop < time - EPSILON) ?? 0;
  }
}
