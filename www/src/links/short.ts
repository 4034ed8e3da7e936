// The short forms of a link, which a person can read and type: `pattern=i*stride;stride=3;gpu=g80`.
// Semicolons part the fields, because `&` is an operator in an index.

import { checkLink, type Link, LinkError, type Pattern, sameJson } from "./link";

type Fields = Map<string, string>;

const BLANK = checkLink({ pattern: { index: "" } }).pattern as Pattern;

export function readShort(text: string): Link {
  const fields: Fields = new Map(unescapeOperators(text).split(";").filter(Boolean).map(splitField));
  const [kind] = fields.keys();
  const gpu = take(fields, "gpu");
  const link = checkLink({ ...readPlace(kind, fields), gpu });
  const [stray] = fields.keys();
  if (stray !== undefined)
    throw new LinkError(`This link has a part, “${clip(stray)}”, that means nothing here.`);
  return link;
}

/** Null where the link holds more than a short form can. */
export function writeShort(link: Link): string | null {
  const pattern = link.pattern && {
    ...link.pattern,
    index: squeeze(link.pattern.index),
    condition: squeeze(link.pattern.condition),
  };
  const fields = pattern
    ? patternFields(pattern, link.plot)
    : link.addresses
      ? ["addresses"]
      : [field("lesson", link.lesson), field("step", link.step)];
  const text = [...fields, field("gpu", link.gpu)].filter(Boolean).join(";");
  try {
    const escaped = new URL(`https://host/#${text}`).hash.slice(1);
    return sameJson(readShort(escaped), { ...link, pattern }) ? text : null;
  } catch {
    return null;
  }
}

function readPlace(kind: string | undefined, fields: Fields): object {
  switch (kind) {
    case "lesson":
      return { lesson: take(fields, "lesson"), step: numeric(take(fields, "step")) };
    case "pattern":
      return { plot: take(fields, "plot"), pattern: readPattern(fields) };
    case "addresses":
      return { addresses: { text: take(fields, "addresses") } };
    default:
      throw new LinkError(
        "This is not a warplens link. Its part after # starts with v1=, lesson= or pattern=.",
      );
  }
}

/** Every field that has no other meaning is a constant. */
function readPattern(fields: Fields): object {
  const sides = take(fields, "block")?.split(/[x,]/).map(numeric);
  const pattern = {
    index: take(fields, "pattern"),
    condition: take(fields, "if"),
    element: take(fields, "type"),
    block: sides && [...sides, 1, 1].slice(0, Math.max(3, sides.length)),
    space: take(fields, "shared") === undefined ? "global" : "shared",
    op: take(fields, "store") === undefined ? "load" : "store",
  };
  const names = [...fields.keys()].filter((name) => /^[A-Za-z_]\w*$/.test(name));
  return {
    ...pattern,
    constants: Object.fromEntries(names.map((name) => [name, numeric(take(fields, name))])),
  };
}

function patternFields(pattern: Pattern, plot: string | undefined): string[] {
  const block = pattern.block.join("x").replace(/(x1)+$/, "");
  return [
    field("pattern", pattern.index),
    ...Object.entries(pattern.constants).map(([name, value]) => field(name, value)),
    field("if", pattern.condition || undefined),
    pattern.element === BLANK.element ? "" : field("type", pattern.element),
    sameJson(pattern.block, BLANK.block) ? "" : field("block", block),
    pattern.space === "shared" ? "shared" : "",
    pattern.op === "store" ? "store" : "",
    field("plot", plot),
  ];
}

/**
 * `%` is an operator too, so `i%32` stays as it is. What is decoded is `%20`, and the escapes that end in a
 * letter, such as `%3C` for `<`, which could not be C.
 */
function unescapeOperators(text: string): string {
  return text.replace(/%20|%[2-7][a-f]/gi, decodeURIComponent);
}

/** Drops the spaces between an operator and an operand. */
function squeeze(expression: string): string {
  return expression
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<=[\w)]) (?=\W)|(?<=\W) (?=[\w(])/g, "");
}

function splitField(text: string): [string, string] {
  const [name = "", ...value] = text.split("=");
  return [name.trim(), value.join("=").trim()];
}

function field(name: string, value: string | number | undefined): string {
  return value === undefined ? "" : `${name}=${value}`;
}

function take(fields: Fields, name: string): string | undefined {
  const value = fields.get(name);
  fields.delete(name);
  return value;
}

/** What is no number stays text, for the check to refuse. */
function numeric(text: string | undefined): number | string | undefined {
  return text && /^-?\d+$/.test(text) ? Number(text) : text;
}

function clip(text: string): string {
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}
