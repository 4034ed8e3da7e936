// The page's way to the engine. One instance serves any number of stores.

import { computed, signal } from "@preact/signals";
import type { Analysis, Gpu, GpuList, Report } from "warplens";
import wasmUrl from "warplens/warplens_bg.wasm?url";
import { optionsOf, type Program } from "../state/state";
import { Thread } from "./thread";
import type { Job } from "./worker";

/** A trace with its columns. */
export type BlockTrace = ReturnType<Analysis["trace"]>;

export class Engine {
  /** For what the reader is waiting on: counters, traces and pictures. */
  readonly foreground: Thread;
  /** For fixes and comparisons, so that they never hold the counters back. It starts on first use. */
  readonly background: Thread;

  /** Empty until `start` has finished. */
  readonly catalogue = signal<GpuList>({ generations: [], cards: [] });
  readonly #cards = computed(() => [...this.catalogue.value.generations, ...this.catalogue.value.cards]);

  #module: Promise<WebAssembly.Module> | undefined;
  #lastId = 0;

  /** `spawn` starts `./worker.ts`: as a file on our own site, and inline on another's. */
  constructor(spawn: () => Worker) {
    this.foreground = new Thread(spawn, () => this.#compiled());
    this.background = new Thread(spawn, () => this.#compiled());
  }

  /** Lists the GPUs, ahead of a first run that may be long. */
  async start(): Promise<void> {
    if (this.#cards.peek().length === 0)
      this.catalogue.value = await this.foreground.call((api) => api.gpus());
  }

  card(id: string | undefined): Gpu | undefined {
    return this.#cards.value.find((gpu) => gpu.id === id);
  }

  nextId(): number {
    return ++this.#lastId;
  }

  job(owner: number, program: Program, exact: boolean): Job {
    return { id: this.nextId(), owner, source: program.source, options: { ...optionsOf(program), exact } };
  }

  /** Analyses a program other than the one on show, in the background. */
  analyze(program: Program, signal?: AbortSignal): Promise<Report> {
    return this.background.call((api) => api.analyze(program.source, optionsOf(program)), { signal });
  }

  /** Compiled once, so that a replacement worker starts at once. A failed download is tried again. */
  #compiled(): Promise<WebAssembly.Module> {
    this.#module ??= fetch(wasmUrl)
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((error) => {
        this.#module = undefined;
        throw error;
      });
    return this.#module;
  }
}
