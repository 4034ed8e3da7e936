// A reader's way through one lesson: the step, what they changed in it, and its figures.

import { batch, computed, signal } from "@preact/signals";
import type { Report } from "warplens";
import type { Engine } from "../engine/engine";
import { type Link, sameJson, stateOf } from "../links/link";
import { chosenState, follow } from "../state/focus";
import { resource } from "../state/resource";
import type { Program, State } from "../state/state";
import { Store } from "../state/store";
import { readConstant, withConstant } from "./constants";
import { figuresOf } from "./figures";
import type { Lesson, Step } from "./lesson";

export class LessonVisit {
  readonly kind = "lesson";
  readonly lesson: Lesson;
  /** Undefined for a lesson from a file, which links cannot name. */
  readonly id: string | undefined;
  readonly store: Store;
  readonly index = signal(0);
  readonly step = computed(() => this.lesson.steps[this.index.value] as Step);

  /** Where the step's slider stands. The source is its only record. */
  readonly knob = computed(() => {
    const { knob } = this.step.value;
    return knob && readConstant(this.store.state.value.source, knob.name);
  });

  /** Whether the program is the reader's own, and no longer the one that the text describes. */
  readonly edited = computed(() => {
    const { state, knob } = this.step.value;
    const value = this.knob.value;
    const source = knob && value !== undefined ? withConstant(state.source, knob.name, value) : state.source;
    return this.store.state.value.source !== source;
  });

  readonly figures = resource(async () => {
    const step = this.step.value;
    return { step, figures: await figuresOf(this.lesson, step, this.knob.value, this.#analyze) };
  });

  readonly link = computed<Link>(() => {
    const state = chosenState(this.store.state.value);
    if (this.id === undefined) return state;
    const original = this.step.value.state;
    const place = { lesson: this.id, step: this.index.value === 0 ? undefined : this.index.value + 1 };
    if (!sameJson({ ...state, gpu: original.gpu }, original)) return { ...place, ...state };
    return { ...place, gpu: state.gpu === original.gpu ? undefined : state.gpu };
  });

  readonly #reports = new Map<string, Promise<Report>>();
  /** How the reader left each step. */
  readonly #left = new Map<Step, State>();
  readonly #unfollow: () => void;

  constructor(engine: Engine, lesson: Lesson, id: string | undefined, link: Link) {
    this.lesson = lesson;
    this.id = id;
    this.index.value = Math.min(Math.max(link.step ?? 1, 1), lesson.steps.length) - 1;
    const { state, guess } = this.step.value;
    // A link with a source holds the whole state, so what it leaves out was turned off.
    this.store = new Store(engine, stateOf(link, link.source === undefined ? state : programIn(state)));
    this.store.stage.concealed.value = guess;
    this.#unfollow = follow(this.store, () => this.step.value.focus);
  }

  get title(): string {
    return this.lesson.title;
  }

  /** Steps refer to each other's programs, so each is analysed once. */
  readonly #analyze = (program: Program): Promise<Report> => {
    const key = JSON.stringify(program);
    const report = this.#reports.get(key) ?? this.store.engine.analyze(program);
    this.#reports.set(key, report);
    report.catch(() => this.#reports.delete(key));
    return report;
  };

  go(index: number): void {
    const step = this.lesson.steps[index];
    if (!step) return;
    if (this.edited.peek()) this.#left.set(this.step.peek(), chosenState(this.store.state.peek()));
    else this.#left.delete(this.step.peek());
    batch(() => {
      this.index.value = index;
      this.store.load(this.#left.get(step) ?? step.state);
      this.store.stage.concealed.value = step.guess;
    });
  }

  turn(value: number): void {
    const { knob } = this.step.peek();
    if (knob) this.store.update({ source: withConstant(this.store.state.peek().source, knob.name, value) });
  }

  reset(): void {
    this.store.replace("The lesson's program is back.", this.step.peek().state);
  }

  dispose(): void {
    this.#unfollow();
    this.store.dispose();
  }
}

function programIn({ source, gpu }: State): State {
  return { source, gpu };
}
