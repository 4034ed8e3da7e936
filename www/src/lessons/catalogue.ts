// The lessons that come with the playground, in reading order.

import { type Lesson, readLesson } from "./lesson";

export const FIRST_LESSON = "exercise-6";

export const SHELVES = [
  { name: "Start here", ids: [FIRST_LESSON, "strides"] },
  { name: "Questions from the forums", ids: ["profiler", "dead-loads", "pitch", "gather"] },
  { name: "Layouts and algorithms", ids: ["structs", "transpose", "matmul", "reduction"] },
];

export const LESSON_IDS = SHELVES.flatMap(({ ids }) => ids);

const TEXTS = import.meta.glob<string>("./text/*.md", { query: "?raw", import: "default", eager: true });
const read = new Map<string, Lesson>();

export function builtInLesson(id: string): Lesson | undefined {
  const text = TEXTS[`./text/${id}.md`];
  if (text !== undefined && !read.has(id)) read.set(id, readLesson(text));
  return read.get(id);
}
