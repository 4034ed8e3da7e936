// Times one engine on the workloads. It runs unchanged in Node and in a browser's worker.

import { HOST_LENGTH, HOST_LOOPS, hugeLaunches, KERNELS, program } from "./workloads.mjs";

const TRIES = 4;
/** A kernel is launched often enough to take about this many milliseconds. */
const TARGET_MS = 50;

function time(engine, source, options) {
  const start = performance.now();
  const report = engine(source, options);
  const error = report.diagnostics.find((diagnostic) => diagnostic.severity === "error");
  if (error && !options.mayFail) throw new Error(`line ${error.line}: ${error.message}`);
  return performance.now() - start;
}

function best(engine, source, defines) {
  const options = { exact: true, defines };
  return Math.min(...Array.from({ length: TRIES }, () => time(engine, source, options)));
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Milliseconds for one exact launch of each kernel at each size, without the set-up around it. */
export function kernelTimes(engine, { kernels, only }) {
  const launchTime = (name, launch) => {
    const source = program(kernels, name, launch);
    const [none, one] = [0, 1].map((count) => best(engine, source, { LAUNCHES: `${count}` }));
    const count = Math.min(Math.ceil(TARGET_MS / Math.max(one - none, 1)), 64);
    return ((count === 1 ? one : best(engine, source, { LAUNCHES: `${count}` })) - none) / count;
  };
  const chosen = KERNELS.filter(({ name }) => only.length === 0 || only.includes(name));
  return chosen.map(({ name, sizes, at }) => ({ name, ms: sizes.map((n) => launchTime(name, at(n))) }));
}

/** The median over the programs of the milliseconds from source to report, once the engine is warm. */
export function editTime(engine, sources) {
  const timeOf = (source) => time(engine, source, { mayFail: true });
  sources.forEach(timeOf);
  return median(sources.map((source) => median([source, source, source].map(timeOf))));
}

/** Millions of iterations of a host loop in a second. */
export function hostRate(engine) {
  const [none, some] = [0, 4].map((rounds) => best(engine, HOST_LOOPS, { ROUNDS: `${rounds}` }));
  return (2 * 4 * HOST_LENGTH) / (some - none) / 1000;
}

/** How many times longer ten times the work takes. */
export function growth(engine, { kernels }) {
  const { name, at } = KERNELS.find((kernel) => kernel.name === "reduce");
  const [small, large] = [2 ** 19, 10 * 2 ** 19].map((n) => {
    return best(engine, program(kernels, name, at(n)), { LAUNCHES: "1" });
  });
  return large / small;
}

/** Milliseconds and megabytes for each huge program, in an engine that has run nothing else. */
export async function hugeTimes(load, { kernels }) {
  const results = [];
  for (const [name, source] of Object.entries(hugeLaunches(kernels))) {
    const { engine, memory } = await load();
    const ms = time(engine, source, { defines: { LAUNCHES: "1" } });
    results.push({ name, ms, megabytes: memory.buffer.byteLength / 2 ** 20 });
  }
  return results;
}

/** Everything, for the wasm package whose module is at a URL. */
export async function timeWasm(url, bytes, inputs) {
  let loads = 0;
  const load = async () => {
    const { default: init, analyze } = await import(`${url}?${loads++}`);
    const { memory } = await init({ module_or_path: bytes });
    return { engine: (source, { mayFail: _, ...options }) => analyze(source, options), memory };
  };
  const { engine } = await load();
  const kernels = kernelTimes(engine, inputs);
  if (inputs.only.length > 0) return { kernels };
  return {
    kernels,
    lessons: editTime(engine, inputs.lessons),
    programs: editTime(engine, inputs.programs),
    host: hostRate(engine),
    growth: growth(engine, inputs),
    huge: await hugeTimes(load, inputs),
  };
}
