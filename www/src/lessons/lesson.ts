// Reads a lesson file: Markdown with a step under each second-level heading.

import { Lexer, type Token, type Tokens } from "marked";
import { parse as parseToml } from "smol-toml";
import * as v from "valibot";
import { DEFAULT_GPU, withoutBlanks } from "../links/link";
import { type Focus, wordsOf } from "../state/focus";
import { PANELS, type State, VIEWS } from "../state/state";
import { readConstant } from "./constants";

export interface Lesson {
  title: string;
  summary: string;
  steps: Step[];
}

export interface Step {
  id: string | undefined;
  claim: string;
  prose: Token[];
  state: State;
  focus: Focus;
  /** The step whose program is shown beside this one's. */
  against: Step | undefined;
  knob: Knob | undefined;
  guess: boolean;
}

/** A slider for one of the program's `const int` constants. */
export interface Knob {
  name: string;
  values: number[];
}

const MAX_KNOB_VALUES = 129;

const integer = v.pipe(v.number(), v.safeInteger());
const index = v.optional(v.pipe(integer, v.minValue(0)));
const name = v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/));

const Settings = v.strictObject({
  id: v.optional(v.string()),
  from: v.optional(v.string()),
  edit: v.optional(v.array(v.strictTuple([v.string(), v.string()])), []),
  gpu: v.optional(v.string()),
  as_written: v.optional(v.boolean()),
  show: v.optional(v.string()),
  block: index,
  warp: index,
  iteration: index,
  view: v.optional(v.picklist(VIEWS)),
  panel: v.optional(v.picklist(PANELS)),
  columns: index,
  against: v.optional(v.string()),
  knob: v.optional(
    v.union([
      v.strictObject({ name, values: v.array(integer) }),
      v.strictObject({ name, from: integer, to: integer }),
    ]),
  ),
  guess: v.optional(v.boolean(), false),
});

type Settings = v.InferOutput<typeof Settings>;

/** Throws an error that names the step at fault. */
export function readLesson(markdown: string): Lesson {
  const sections: Token[][] = [[]];
  for (const token of Lexer.lex(markdown.replace(/^\uFEFF/, ""))) {
    if (isHeading(token, 2)) sections.push([]);
    if (token.type !== "space") sections.at(-1)?.push(token);
  }
  const [opening = [], ...rest] = sections;
  const title = opening.find((token) => isHeading(token, 1))?.text;
  if (!title || rest.length === 0) {
    throw new Error("A lesson needs a title (# Title) and at least one step (## Claim).");
  }
  const steps: Step[] = [];
  for (const [heading, ...body] of rest) {
    try {
      steps.push(readStep((heading as Tokens.Heading).text, body, steps));
    } catch (error) {
      throw new Error(`Step ${steps.length + 1} of “${title}”: ${(error as Error).message}`);
    }
  }
  return { title, summary: opening.find((token) => token.type === "paragraph")?.raw.trim() ?? "", steps };
}

export function findStep(steps: Step[], id: string): Step {
  const step = steps.find((step) => step.id === id);
  if (!step) throw new Error(`no step has the id “${id}”.`);
  return step;
}

function readStep(claim: string, body: Token[], earlier: Step[]): Step {
  const [toml, cuda] = ["toml", "cuda"].map((language) =>
    body.find((token): token is Tokens.Code => token.type === "code" && token.lang === language),
  );
  const settings = readSettings(toml?.text ?? "");
  const { view, panel, columns, block, warp, iteration } = settings;
  const base = settings.from === undefined ? earlier.at(-1) : findStep(earlier, settings.from);
  const original = cuda ? `${cuda.text}\n` : base?.state.source;
  if (original === undefined) throw new Error("it needs a program, in a ```cuda block.");
  const source = settings.edit.reduce(applyEdit, original);
  const gpu = settings.gpu ?? earlier.at(-1)?.state.gpu ?? DEFAULT_GPU;
  return {
    id: settings.id,
    claim,
    prose: body.filter((token) => token !== toml && token !== cuda),
    state: { source, gpu, ...withoutBlanks({ view, panel, columns, asWritten: settings.as_written }) },
    focus: { words: wordsOf(settings.show), ...withoutBlanks({ block, warp, iteration }) },
    against: settings.against === undefined ? undefined : findStep(earlier, settings.against),
    knob: settings.knob && readKnob(settings.knob, source),
    guess: settings.guess,
  };
}

function readSettings(toml: string): Settings {
  const result = v.safeParse(Settings, parseToml(toml));
  if (result.success) return result.output;
  const [issue] = result.issues;
  const fault = issue.expected === "never" ? "is not a setting" : `should be ${issue.expected}`;
  throw new Error(`“${v.getDotPath(issue)}” ${fault}.`);
}

function applyEdit(source: string, [before, after]: [string, string]): string {
  const parts = source.split(before);
  if (parts.length !== 2) throw new Error(`“${before.trim()}” must stand in the program exactly once.`);
  return parts.join(after);
}

function readKnob(knob: NonNullable<Settings["knob"]>, source: string): Knob {
  const length = "values" in knob ? knob.values.length : knob.to - knob.from + 1;
  if (length < 2 || length > MAX_KNOB_VALUES) throw new Error(`a knob has 2 to ${MAX_KNOB_VALUES} values.`);
  if (readConstant(source, knob.name) === undefined) {
    throw new Error(`the program has no line “const int ${knob.name} = …;” for its knob.`);
  }
  const values = "values" in knob ? knob.values : Array.from({ length }, (_, index) => knob.from + index);
  return { name: knob.name, values };
}

function isHeading(token: Token, depth: number): token is Tokens.Heading {
  return token.type === "heading" && token.depth === depth;
}
