// The worker's side: the wasm engine, with the latest few analyses kept for tracing.

import { expose, transfer } from "comlink";
import init, {
  Analysis,
  analyze,
  drawRequest,
  type Finding,
  findGpu,
  gpus,
  type Options,
  patternProgram,
  readAddresses,
  type TraceQuery,
} from "warplens";

/** Every call carries its job, so a worker that never saw the job, or dropped it, runs it again. */
export interface Job {
  id: number;
  /** The store that made it. Only an owner's latest job is kept. */
  owner: number;
  source: string;
  options: Options;
}

interface Kept {
  id: number;
  analysis: Analysis;
  /** The query of its latest trace, which pictures are drawn from. */
  traced?: string;
}

const MAX_KEPT = 6;

/** By owner, least recently used first. */
const kept = new Map<number, Kept>();

function drop(owner: number): void {
  kept.get(owner)?.analysis.free();
  kept.delete(owner);
}

function open(job: Job): Kept {
  if (kept.get(job.owner)?.id !== job.id) drop(job.owner);
  const entry = kept.get(job.owner) ?? {
    id: job.id,
    analysis: new Analysis(job.source, job.options, job.id),
  };
  kept.delete(job.owner);
  kept.set(job.owner, entry);
  for (const owner of [...kept.keys()].slice(0, -MAX_KEPT)) drop(owner);
  return entry;
}

function trace(job: Job, query: TraceQuery) {
  const entry = open(job);
  entry.traced = JSON.stringify(query);
  const traced = entry.analysis.trace(query);
  const buffers = Object.values(traced).flatMap((field) => (ArrayBuffer.isView(field) ? [field.buffer] : []));
  return transfer(traced, buffers);
}

function picture(job: Job, query: TraceQuery, request: number, gpu?: string) {
  const entry = open(job);
  if (entry.traced !== JSON.stringify(query)) trace(job, query);
  return entry.analysis.picture(request, gpu);
}

/** The finding may come from an exact run of the job, which can rank findings otherwise than this one. */
function fix(job: Job, finding: Finding) {
  const { analysis } = open(job);
  const key = ({ file, from, to, call, launch, access }: Finding) =>
    JSON.stringify([file, from, to, call, launch, access]);
  const index = analysis.report().findings.map(key).indexOf(key(finding));
  return index < 0 ? null : analysis.fix(index);
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },
  report: (job: Job) => open(job).analysis.report(),
  fix,
  trace,
  picture,
  analyze,
  gpus,
  findGpu,
  drawRequest,
  readAddresses,
  patternProgram,
};

export type Api = typeof api;

expose(api);
