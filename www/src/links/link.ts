// What a link holds, and the check that JSON from anywhere has that shape.

import * as v from "valibot";
import { PANELS, type State, VIEWS } from "../state/state";

/** A link that cannot be opened. The message is for the reader. */
export class LinkError extends Error {}

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const strings = v.record(v.string(), v.string());
const space = v.optional(v.picklist(["global", "shared"]), "global");
const op = v.optional(v.picklist(["load", "store"]), "load");

const options = {
  cache: v.optional(v.picklist(["ca", "cg"])),
  banks: v.optional(v.picklist(["bank4", "bank8"])),
  asWritten: v.optional(v.boolean()),
  fileName: v.optional(v.string()),
  defines: v.optional(strings),
  headers: v.optional(strings),
  args: v.optional(v.array(v.string())),
  set: v.optional(strings),
  seed: v.optional(v.pipe(whole, v.maxValue(2 ** 32 - 1))),
};

const side = v.pipe(whole, v.maxValue(1024));

const PatternSchema = v.object({
  index: v.string(),
  condition: v.optional(v.string(), ""),
  element: v.optional(v.string(), "float"),
  block: v.optional(v.tuple([side, side, side]), () => [32, 1, 1] as [number, number, number]),
  space,
  op,
  constants: v.optional(
    v.record(v.string(), v.pipe(v.number(), v.integer(), v.minValue(-(2 ** 31)), v.maxValue(2 ** 31 - 1))),
    () => ({}),
  ),
});

const AddressesSchema = v.object({
  text: v.optional(v.string(), ""),
  width: v.optional(v.picklist([1, 2, 4, 8, 16])),
  space,
  op,
  warp: v.optional(whole, 0),
});

const LinkSchema = v.object({
  source: v.optional(v.string()),
  gpu: v.optional(v.string()),
  ...options,
  selection: v.optional(
    v.partial(v.object({ launch: whole, access: whole, block: whole, warp: whole, iteration: whole })),
  ),
  view: v.optional(v.picklist(VIEWS)),
  panel: v.optional(v.picklist(PANELS)),
  columns: v.optional(whole),
  baseline: v.optional(v.object({ source: v.string(), gpu: v.string(), ...options })),
  lesson: v.optional(v.string()),
  /** Counted from 1. */
  step: v.optional(whole),
  pattern: v.optional(PatternSchema),
  /** The pattern's constant that efficiency is plotted against. */
  plot: v.optional(v.string()),
  addresses: v.optional(AddressesSchema),
});

export type Link = v.InferOutput<typeof LinkSchema>;
export type Pattern = v.InferOutput<typeof PatternSchema>;
export type Addresses = v.InferOutput<typeof AddressesSchema>;

export const DEFAULT_GPU = "h100";

/** Fills in defaults, and drops fields that this version does not know. */
export function checkLink(json: unknown): Link {
  const result = v.safeParse(LinkSchema, json, { abortEarly: true });
  if (result.success) return result.output;
  const path = v.getDotPath(result.issues[0])?.slice(0, 60);
  throw new LinkError(
    path
      ? `This link's “${path}” has a value that this version of warplens does not accept.`
      : "This link holds something other than a program.",
  );
}

/** The playground's part of a link, over the state that it starts from. */
export function stateOf(link: Link, base: State): State {
  const { lesson, step, pattern, plot, addresses, ...own } = link;
  return { ...base, ...withoutBlanks(own) };
}

export function withoutBlanks<T extends object>(object: T): Partial<T> {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/** Whether two values are the same JSON, in whatever order their fields stand. */
export function sameJson(a: unknown, b: unknown): boolean {
  const sorted = (_: string, value: unknown) =>
    value instanceof Object && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}
