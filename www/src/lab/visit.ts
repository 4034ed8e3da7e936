// The pattern lab's state: a pattern, the program that the engine makes of it, and its plot.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Engine } from "../engine/engine";
import { DEFAULT_GPU, type Link, type Pattern, stateOf } from "../links/link";
import { chosenState, follow } from "../state/focus";
import { resource } from "../state/resource";
import { Store } from "../state/store";

export class PatternVisit {
  readonly kind = "pattern";
  readonly title = "Pattern lab";
  readonly store: Store;
  readonly pattern;
  /** The constants that the pattern uses. They stay while a half-typed index has no meaning. */
  readonly names = signal<string[]>([]);

  readonly #plot;
  /** The constant that efficiency is plotted against. */
  readonly plotted = computed(
    () => this.names.value.find((name) => name === this.#plot.value) ?? this.names.value[0],
  );

  readonly program = resource((signal) => {
    const pattern = this.pattern.value;
    return this.store.engine.foreground.call((api) => api.patternProgram(pattern), { signal });
  });

  /** The last program that a pattern made. */
  readonly #source = signal("");
  /** True once a fix has rewritten that program. It is then the reader's own, until they undo the fix. */
  readonly edited = computed(() => this.store.state.value.source !== this.#source.value);

  readonly link = computed<Link>(() => {
    if (this.edited.value) return this.store.state.value;
    const { source, gpu, ...state } = chosenState(this.store.state.value);
    const { constants, ...pattern } = this.pattern.value;
    const names = this.program.value.value?.constants ?? Object.keys(constants);
    const used = Object.entries(constants).filter(([name]) => names.includes(name));
    return {
      ...state,
      pattern: { ...pattern, constants: Object.fromEntries(used) },
      plot: this.plotted.value === names[0] ? undefined : this.#plot.value,
      gpu: gpu === DEFAULT_GPU ? undefined : gpu,
    };
  });

  readonly #stops: (() => void)[];

  constructor(engine: Engine, pattern: Pattern, link: Link) {
    this.pattern = signal(pattern);
    this.#plot = signal(link.plot);
    this.store = new Store(engine, { ...stateOf(link, { source: "", gpu: DEFAULT_GPU }), source: "" });
    this.#stops = [
      follow(this.store, () => ({ words: [this.pattern.value.space, this.pattern.value.op] })),
      effect(() => {
        const program = this.program.value.value;
        if (!program) return;
        if (String(program.constants) !== String(this.names.peek())) this.names.value = program.constants;
        if (program.source === this.#source.peek()) return;
        this.#source.value = program.source;
        untracked(() => this.store.update({ source: program.source }));
      }),
    ];
  }

  /** A constant that was never set is 1, as in the engine. */
  constant(name: string): number {
    const { constants } = this.pattern.value;
    return Object.hasOwn(constants, name) ? (constants[name] as number) : 1;
  }

  change(change: Partial<Pattern>): void {
    this.pattern.value = { ...this.pattern.peek(), ...change };
    // The accesses are others, so a selection among the old ones means nothing.
    if (change.space || change.op) this.store.update({ selection: undefined });
  }

  set(name: string, value: number): void {
    this.change({ constants: { ...this.pattern.peek().constants, [name]: value } });
  }

  plot(name: string): void {
    this.#plot.value = name;
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.store.dispose();
  }
}
