// One playground's state and all that follows from it. A page may hold many, over one engine.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Engine } from "../engine/engine";
import { fixesOf } from "./fixes";
import { resolveLaunch, resolveSelection } from "./selection";
import { Session } from "./session";
import { Stage } from "./stage";
import { type Program, programOf, type Selection, type State, sameProgram } from "./state";

/** A change that was made for the reader, with the way back. */
export interface Undoable {
  label: string;
  /** The fields that it changed, as they were. */
  before: Partial<State>;
}

export class Store {
  readonly engine: Engine;
  readonly session: Session;
  readonly stage = new Stage();
  /** Change it through `update` and `load`. */
  readonly state = signal<State>({ source: "", gpu: "h100" });
  /** It changes only when the figures would. */
  readonly program = signal<Program>(programOf(this.state.peek()));
  readonly undoable = signal<Undoable | null>(null);
  /** A range of the source that the editor is asked to scroll to. */
  readonly revealed = signal<{ from: number; to: number } | null>(null);

  readonly #exact = signal(false);
  readonly #stop: () => void;
  #document = 0;

  /** The analysis on show, or null where it is not of the present program. */
  readonly current = computed(() => {
    const result = this.session.result.value;
    return result && sameProgram(result.program, this.program.value) ? result : null;
  });
  /** Whether the figures on show are of an earlier program, and will stay so for long enough to say it. */
  readonly outdated = computed(() => {
    const { status, latest, result, streamed } = this.session;
    const held = status.value.kind !== "idle" && streamed.value.length === 0;
    return !this.current.value && (held || latest.value !== result.value);
  });
  /** The reader's selection, within the report on show. It does not follow the pointer. */
  readonly selection = computed(() => {
    const result = this.session.result.value;
    return result && resolveSelection(result.report, this.#wish.value ?? {});
  });
  /** The launch that the table and the editor's marks describe. */
  readonly launchIndex = computed(() => {
    const result = this.session.result.value;
    return result ? resolveLaunch(result.report, this.#wish.value ?? {}) : 0;
  });
  readonly launch = computed(() => this.session.result.value?.report.launches[this.launchIndex.value]);
  /** An empty editor is no fault to complain of. */
  readonly blank = computed(() => !/\S/.test(this.program.value.source));
  readonly view = computed(() => this.state.value.view ?? "warp");
  readonly panel = computed(() => this.state.value.panel ?? "lines");
  /** The chosen card, with its default modes. One that is chosen by another name than its id is known after a run. */
  readonly gpu = computed(() => {
    const [{ gpu }, latest] = [this.program.value, this.session.latest.value];
    return this.engine.card(latest?.program.gpu === gpu ? latest.report.gpu : gpu);
  });
  readonly fixes;

  readonly #wish = computed(() => this.state.value.selection);
  /** In the warp view, the access under the pointer is shown in place of the selected one. */
  readonly #previewed = computed(() => {
    const lit = this.stage.litAccess.value;
    return this.view.value === "warp" && lit !== this.selection.value?.access ? lit : null;
  });

  /** It starts to analyse at once. */
  constructor(engine: Engine, initial: State) {
    this.engine = engine;
    this.session = new Session(engine);
    this.fixes = fixesOf(engine, this.current);
    this.load(initial);
    this.#stop = effect(() => {
      const access = this.#previewed.value;
      const selection =
        access === null ? (this.#wish.value ?? {}) : { ...this.#wish.value, ...this.#at(access) };
      const wish = {
        program: this.program.value,
        document: this.#document,
        exact: this.#exact.value,
        selection,
      };
      untracked(() => this.session.want(wish));
    });
  }

  /** Opens another state altogether: a link, a draft or a lesson's step. */
  load(state: State): void {
    if (state.source !== this.state.peek().source) this.#document++;
    batch(() => {
      this.undoable.value = null;
      this.#set(state);
      this.stage.player.rewind();
    });
  }

  update(change: Partial<State>): void {
    batch(() => {
      if (change.source !== undefined) this.undoable.value = null;
      if (change.gpu || change.view || change.selection) this.stage.player.rewind();
      this.#set({ ...this.state.peek(), ...change });
    });
  }

  /** Makes a change so large that the selection no longer means anything. */
  open(change: Partial<State>): void {
    this.load({ ...this.state.peek(), selection: undefined, columns: undefined, ...change });
  }

  /** Makes a change that replaces the reader's text, and offers to undo it. */
  replace(label: string, change: Partial<State>): void {
    const state = this.state.peek();
    const before = Object.fromEntries(Object.keys(change).map((key) => [key, state[key as keyof State]]));
    batch(() => {
      this.open(change);
      this.undoable.value = { label, before };
    });
  }

  undo(): void {
    const before = this.undoable.peek()?.before;
    if (before) this.open(before);
  }

  /** Moves the selection. What was not chosen by hand goes on following the access's worst request. */
  select(change: Partial<Selection>): void {
    const current = this.selection.peek();
    const kept = change.launch !== undefined && change.launch !== current?.launch ? {} : this.#wish.peek();
    const anchor = change.launch === undefined && current && this.#at(current.access);
    this.update({ selection: { ...kept, ...anchor, ...change } });
  }

  /** Selects an access and plays it, in the same warp where the launch is the same. */
  play(launch: number, access: number): void {
    batch(() => {
      const { player } = this.stage;
      player.playing.value ||= !player.calm;
      this.select({ launch, access });
    });
  }

  /** Replaces a guess, or with `undefined` gives it back to the engine. */
  setGuess(key: string, value: string | undefined): void {
    const { [key]: _, ...others } = this.state.peek().set ?? {};
    this.update({ set: value === undefined ? others : { ...others, [key]: value } });
  }

  /** Chooses a GPU in its default modes. */
  setGpu(gpu: string): void {
    this.update({ gpu, cache: undefined, banks: undefined });
  }

  /** Selects an access at its worst request. */
  selectWorst(launch: number, access: number): void {
    this.update({ selection: { launch, access } });
  }

  /** Lifts the budget of work, until the next edit. */
  runExactly(): void {
    this.#exact.value = true;
    this.session.retry();
  }

  cancel(): void {
    batch(() => {
      this.session.cancel();
      this.#exact.value = false;
    });
  }

  dispose(): void {
    this.#stop();
    this.session.cancel();
  }

  #at(access: number): Partial<Selection> {
    return { launch: this.launchIndex.peek(), access };
  }

  #set(given: State): void {
    // The editor counts a line break as one character, and the engine's offsets must agree with it.
    const state = { ...given, source: given.source.replace(/\r\n?/g, "\n") };
    this.state.value = state;
    if (sameProgram(state, this.program.peek())) return;
    this.program.value = programOf(state);
    this.#exact.value = false;
    this.stage.litAccess.value = null;
  }
}
