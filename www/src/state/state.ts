// Everything that a link, a draft or a lesson step can hold. It is plain JSON.

import type { BankMode, CacheMode, Options } from "warplens";

/** The pictures of the selected access. */
export const VIEWS = ["warp", "journey", "map", "iterations", "generations"] as const;
export type View = (typeof VIEWS)[number];

/** The details under the picture. */
export const PANELS = ["lines", "findings", "profiler", "compare", "output"] as const;
export type Panel = (typeof PANELS)[number];

/** What the engine is asked to analyse. */
export interface Program {
  source: string;
  /** An id, a compute capability or a card's name. */
  gpu: string;
  cache?: CacheMode | undefined;
  banks?: BankMode | undefined;
  asWritten?: boolean | undefined;
  fileName?: string | undefined;
  defines?: Record<string, string> | undefined;
  headers?: Record<string, string> | undefined;
  args?: string[] | undefined;
  /** Guesses that were replaced, by key. */
  set?: Record<string, string> | undefined;
  seed?: number | undefined;
}

/** One request. `launch` and `access` are indices into the report. */
export interface Selection {
  launch: number;
  access: number;
  block: number;
  warp: number;
  iteration: number;
}

export interface State extends Program {
  /** What is left out follows the costliest access. What is out of range is clamped. */
  selection?: Partial<Selection> | undefined;
  view?: View | undefined;
  panel?: Panel | undefined;
  /** The row length, in elements, that the map folds an array at. 0 keeps it in one dimension. */
  columns?: number | undefined;
  /** The pinned program that edits are compared with. */
  baseline?: Program | undefined;
}

/** The part of a state that decides its figures. */
export function programOf(state: Program): Program {
  const { source, gpu, cache, banks, asWritten, fileName, defines, headers, args, set, seed } = state;
  return { source, gpu, cache, banks, asWritten, fileName, defines, headers, args, set, seed };
}

export function sameProgram(a: Program, b: Program): boolean {
  return a.source === b.source && JSON.stringify(optionsOf(a)) === JSON.stringify(optionsOf(b));
}

export function optionsOf(program: Program): Options {
  const { gpu, cache, banks, fileName } = program;
  return {
    gpu,
    ...(cache && { cache }),
    ...(banks && { banks }),
    ...(fileName && { file_name: fileName }),
    as_written: program.asWritten ?? false,
    defines: program.defines ?? {},
    headers: program.headers ?? {},
    args: program.args ?? [],
    set: program.set ?? {},
    seed: program.seed ?? 0,
  };
}
