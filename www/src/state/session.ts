// Keeps a report, a trace and a picture in step with the state. The counters come first.

import { batch, signal } from "@preact/signals";
import type { AccessRow, LaunchReport, Picture, ProgressMessage, Report, TraceQuery } from "warplens";
import type { BlockTrace, Engine } from "../engine/engine";
import { Crash } from "../engine/thread";
import type { Job } from "../engine/worker";
import { findRequest, iterationsOf, queryOf, resolveSelection } from "./selection";
import { type Program, type Selection, sameProgram } from "./state";

/** A finished analysis. */
export interface Result {
  program: Program;
  document: number;
  job: Job;
  report: Report;
}

/** A request with all that it came from, so that views never mix two analyses. */
export interface Shown {
  result: Result;
  selection: Selection;
  launch: LaunchReport;
  access: AccessRow;
  query: TraceQuery;
  trace: BlockTrace;
  /** An index into the trace. It is -1, and the picture is null, where the warp skipped the access. */
  request: number;
  picture: Picture | null;
}

export type Status =
  | { kind: "idle" }
  /** Only work that lasts long enough to notice is reported. */
  | { kind: "running"; fraction: number; exact: boolean }
  | { kind: "cancelled" }
  | { kind: "failed"; message: string };

interface Wish {
  program: Program;
  /** Edits keep this number. One text's figures never stand in for another's. */
  document: number;
  exact: boolean;
  selection: Partial<Selection>;
}

/** Work that ends within this time is not announced, and is shown even if the text has moved on. */
const PATIENCE_MS = 200;

export class Session {
  /** The latest analysis, faulty or not. */
  readonly latest = signal<Result | null>(null);
  /** The analysis whose figures are on show: while the text does not compile, the last one that did. */
  readonly result = signal<Result | null>(null);
  /** The slow launches finished so far, during a long run or after it was cancelled. */
  readonly streamed = signal<LaunchReport[]>([]);
  readonly shown = signal<Shown | null>(null);
  readonly status = signal<Status>({ kind: "idle" });

  readonly #engine: Engine;
  readonly #owner: number;
  #wish: Wish | undefined;
  /** The step in flight, and the wish that it serves. */
  #step: { wish: Wish; abort: AbortController } | undefined;
  /** The run that was cancelled or failed. It is not started again unasked. */
  #stopped: Wish | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#owner = engine.nextId();
  }

  want(wish: Wish): void {
    this.#wish = wish;
    if (this.#stopped && sameRun(this.#stopped, wish)) return;
    this.#stopped = undefined;
    if (this.#step) this.#dropIfOutdated();
    else void this.#settle();
  }

  cancel(): void {
    if (this.#step) this.#stop(this.#step.wish, { kind: "cancelled" });
    this.#step?.abort.abort();
  }

  /** Runs again after a cancel or a crash. */
  retry(): void {
    this.#stopped = undefined;
    if (this.#wish) this.want(this.#wish);
  }

  #stop(wish: Wish, status: Status): void {
    this.#stopped = wish;
    this.status.value = status;
  }

  #dropIfOutdated(): void {
    const step = this.#step;
    const slow = this.status.peek().kind === "running";
    if (slow && step && this.#wish && !sameRun(step.wish, this.#wish)) step.abort.abort();
  }

  /** Serves the newest wish until none is newer, so that a drag draws as often as the engine can. */
  async #settle(): Promise<void> {
    let served: Wish | undefined;
    while (this.#wish && this.#wish !== served && !(this.#stopped && sameRun(this.#stopped, this.#wish))) {
      served = this.#wish;
      await this.#serve(served);
    }
  }

  async #serve(wish: Wish): Promise<void> {
    const abort = new AbortController();
    this.#step = { wish, abort };
    const timer = setTimeout(() => {
      if (abort.signal.aborted) return;
      this.status.value = { kind: "running", fraction: 0, exact: wish.exact };
      this.#dropIfOutdated();
    }, PATIENCE_MS);
    try {
      await this.#engine.start();
      await this.#run(wish, abort.signal);
      await this.#show(wish, abort.signal);
      this.status.value = { kind: "idle" };
    } catch (error) {
      if (!abort.signal.aborted) this.#stop(wish, { kind: "failed", message: explain(error) });
    } finally {
      clearTimeout(timer);
      this.#step = undefined;
    }
  }

  async #run({ program, exact, document }: Wish, signal: AbortSignal): Promise<void> {
    this.streamed.value = [];
    const latest = this.latest.peek();
    if (latest && sameProgram(latest.program, program) && (latest.job.options.exact || !exact)) return;
    const job = this.#engine.job(this.#owner, program, exact);
    const onProgress = this.#follower(job);
    const report = await this.#engine.foreground.call((api) => api.report(job), { signal, onProgress });
    const result = { program, document, job, report };
    const broken = report.launches.length === 0 && report.diagnostics.some((d) => d.severity === "error");
    batch(() => {
      this.latest.value = result;
      this.streamed.value = [];
      if (!broken || this.result.peek()?.document !== document) this.result.value = result;
    });
  }

  /** Gathers a run's progress, and passes it on a few times a second. */
  #follower(job: Job): (progress: ProgressMessage) => void {
    const launches = new Map<number, LaunchReport>();
    const step = this.#step;
    let newest = 0;
    let due = false;
    const publish = () => {
      due = false;
      const status = this.status.peek();
      if (this.#step !== step || this.latest.peek()?.job === job) return;
      this.streamed.value = [...launches.values()];
      if (status.kind === "running") this.status.value = { ...status, fraction: newest };
    };
    return ({ fraction, index, launch }) => {
      newest = fraction;
      if (launch && index !== undefined) launches.set(index, launch);
      if (!due) setTimeout(publish, PATIENCE_MS);
      due = true;
    };
  }

  async #show(wish: Wish, signal: AbortSignal): Promise<void> {
    const result = this.result.peek();
    const selection = result && resolveSelection(result.report, wish.selection);
    const launch = selection && result.report.launches[selection.launch];
    const access = selection && launch?.accesses[selection.access];
    if (!result || !selection || !launch || !access) {
      this.shown.value = null;
      return;
    }
    const before = this.shown.peek();
    let { query, trace } = await this.#trace(result, selection, signal);
    const last = Math.max(0, iterationsOf(trace, selection) - 1);
    if (selection.iteration > last) {
      selection.iteration = last;
      ({ query, trace } = await this.#trace(result, selection, signal));
    }
    if (before?.trace === trace && JSON.stringify(before.selection) === JSON.stringify(selection)) return;
    const request = findRequest(trace, selection);
    const picture =
      request < 0
        ? null
        : await this.#engine.foreground.call((api) => api.picture(result.job, query, request), { signal });
    this.shown.value = { result, selection, launch, access, query, trace, request, picture };
  }

  /** The trace on show if it covers the selection, or else a new one. */
  async #trace(result: Result, selection: Selection, signal: AbortSignal) {
    const shown = this.shown.peek();
    if (shown?.result === result && covers(shown, selection)) return shown;
    const query = queryOf(selection);
    return {
      query,
      trace: await this.#engine.foreground.call((api) => api.trace(result.job, query), { signal }),
    };
  }
}

function sameRun(a: Wish, b: Wish): boolean {
  return a.exact === b.exact && sameProgram(a.program, b.program);
}

function covers({ query, trace }: Shown, { launch, block, iteration }: Selection): boolean {
  const [first, end] = trace.window;
  return query.launch === launch && query.block === block && first <= iteration && iteration < end;
}

function explain(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return error instanceof Crash
    ? `The engine crashed (${message}) and was replaced. Your text is kept.`
    : message;
}
