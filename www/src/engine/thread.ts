// One worker behind a queue. It is replaced when a call is cancelled in flight, or crashes it.

import { type Remote, wrap } from "comlink";
import type { ProgressMessage } from "warplens";
import type { Api } from "./worker";

export interface CallOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: ProgressMessage) => void) | undefined;
}

export type Task<T> = (api: Remote<Api>) => Promise<T>;

/** The engine stopped for a reason other than the input's. */
export class Crash extends Error {}

/** How long a cancelled call may go on. Most end by themselves, which saves the worker and its analyses. */
const GRACE_MS = 100;

interface Running {
  worker: Worker;
  api: Remote<Api>;
  ready: Promise<void>;
}

export class Thread {
  readonly #spawn: () => Worker;
  readonly #module: () => Promise<WebAssembly.Module>;
  #running: Running | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(spawn: () => Worker, module: () => Promise<WebAssembly.Module>) {
    this.#spawn = spawn;
    this.#module = module;
  }

  /** Runs a task after those before it, with the worker to itself. */
  call<T>(task: Task<T>, options: CallOptions = {}): Promise<T> {
    const result = this.#queue.then(() => this.#run(task, options));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #run<T>(task: Task<T>, { signal, onProgress }: CallOptions): Promise<T> {
    signal?.throwIfAborted();
    this.#running ??= this.#start();
    const { worker, api, ready } = this.#running;
    const done = new AbortController();
    const listening = { signal: done.signal };
    const interrupted = new Promise<never>((_, reject) => {
      const stop = (reason: unknown) => {
        if (done.signal.aborted) return;
        this.#stop();
        reject(reason);
      };
      worker.addEventListener(
        "error",
        (event) => stop(new Crash(event.message || "it could not start")),
        listening,
      );
      signal?.addEventListener("abort", () => setTimeout(stop, GRACE_MS, signal.reason), listening);
    });
    worker.addEventListener("message", ({ data }) => "run" in data && onProgress?.(data), listening);
    try {
      const value = await Promise.race([ready.then(() => task(api)), interrupted]);
      signal?.throwIfAborted();
      return value;
    } catch (error) {
      if (!isFatal(error)) throw error;
      this.#stop();
      throw new Crash(error.message);
    } finally {
      done.abort();
    }
  }

  #start(): Running {
    const worker = this.#spawn();
    const api = wrap<Api>(worker);
    return { worker, api, ready: this.#module().then((module) => api.start(module)) };
  }

  #stop(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
  }
}

/** The engine refuses bad input with a plain `Error`. A trap or a stack overflow leaves its memory unsound. */
function isFatal(error: unknown): error is Error {
  return error instanceof Error && !["Error", "AbortError"].includes(error.name);
}
