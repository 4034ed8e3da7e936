// Reads what a <warp-lens> element is to show, and how, from its attributes and its child.

import { builtInLesson } from "../lessons/catalogue";
import { type Lesson, readLesson } from "../lessons/lesson";
import { readLink } from "../links/fragment";
import { type Link, withoutBlanks } from "../links/link";
import type { Layout } from "../screens/layout";
import { wordsOf } from "../state/focus";
import { PANELS, VIEWS } from "../state/state";

export interface Content {
  link: Link;
  /** A lesson from the author's own file. */
  lesson?: Lesson;
}

const PARTS = ["editor", "picture", "details"] as const;

/** Throws an error whose message is for the author. */
export async function contentOf(element: HTMLElement, signal: AbortSignal): Promise<Content> {
  const get = (name: string) => element.getAttribute(name) ?? undefined;
  const overrides = withoutBlanks({
    gpu: get("gpu"),
    step: Number.parseInt(get("step") ?? "", 10) || undefined,
    view: oneOf("view", get("view"), VIEWS),
    panel: oneOf("panel", get("panel"), PANELS),
    asWritten: element.hasAttribute("as-written") || undefined,
  });
  const [link, pattern, lesson, src] = ["link", "pattern", "lesson", "src"].map(get);
  const showing = (link: Link) => ({ link: { ...link, ...overrides } });

  if (link !== undefined) return showing(readLink(link));
  if (pattern !== undefined) return showing(readLink(`pattern=${pattern}`));
  if (lesson !== undefined) {
    if (builtInLesson(lesson)) return showing({ lesson });
    return { ...showing({}), lesson: readLesson(await fetchText(lesson, signal)) };
  }
  if (src !== undefined) return showing({ source: await fetchText(src, signal) });
  const script = element.querySelector('script[type="text/plain"]');
  if (script) return showing({ source: dedent(script.textContent) });
  throw new Error('It needs a src, link, lesson or pattern, or a <script type="text/plain"> child.');
}

export function layoutOf(element: HTMLElement): Layout {
  const compact = element.hasAttribute("compact");
  const parts = wordsOf(element.getAttribute("parts") ?? undefined).map((part) =>
    oneOf("parts", part, PARTS),
  );
  const has = (part: (typeof PARTS)[number]) =>
    parts.length > 0 ? parts.includes(part) : part !== "details" || !compact || element.hasAttribute("panel");
  return {
    embedded: true,
    compact: true,
    readOnly: element.hasAttribute("readonly"),
    show: { editor: has("editor"), picture: has("picture"), details: has("details") },
  };
}

/** Drops the blank lines at either end, and the indentation that the page's own markup added. */
export function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(indent)).join("\n");
}

function oneOf<T extends string>(
  name: string,
  value: string | undefined,
  choices: readonly T[],
): T | undefined {
  const choice = choices.find((choice) => choice === value);
  if (choice === value) return choice;
  throw new Error(`Its ${name} cannot be “${value}”. Choose from ${choices.join(", ")}.`);
}

async function fetchText(url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal }).catch(() => null);
  if (!response)
    throw new Error(`${url} could not be fetched. A file on another site must allow it, with CORS.`);
  if (!response.ok) throw new Error(`${url} could not be fetched: the server answered ${response.status}.`);
  return response.text();
}
