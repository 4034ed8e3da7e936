import { expect, test } from "vitest";
import { Drafts, titleOf } from "./drafts";

function shelve(entries: [string, string][] = []) {
  const items = new Map(entries);
  const drafts = new Drafts({
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  });
  const save = (source: string, from: string | undefined, time: number) =>
    drafts.save({ source, gpu: "g80" }, from, time);
  return { items, save, sources: () => drafts.list().map(({ state }) => state.source) };
}

test("an edit replaces the draft that it was made in, and no other", () => {
  const { save, sources } = shelve();
  save("a", "a lesson", 1);
  save("b", "another lesson", 2);
  save("aa", "a", 3);
  expect(sources()).toEqual(["aa", "b"]);
});

test("two tabs that edit one draft both keep their work", () => {
  const { save, sources } = shelve();
  save("a", undefined, 1);
  save("a, in one tab", "a", 2);
  save("a, in another", "a", 3);
  expect(sources()).toEqual(["a, in another", "a, in one tab"]);
});

test("going from one draft's text to another's keeps both", () => {
  const { save, sources } = shelve();
  save("a", undefined, 1);
  save("b", undefined, 2);
  save("a", "b", 3);
  expect(sources()).toEqual(["a", "b"]);
});

test("an entry that cannot be read is left alone", () => {
  const { items, save, sources } = shelve([["warplens:draft:1", "{"]]);
  save("a", undefined, 1);
  expect(sources()).toEqual(["a"]);
  expect(items.get("warplens:draft:1")).toBe("{");
});

test.each([
  ["template <int N> __global__ void reverse (int* a) {}", "reverse"],
  ["\n  a[i] = b[i];\nc = 1;", "a[i] = b[i];"],
  ["", "Empty program"],
])("%j is called %j", (source, title) => {
  expect(titleOf({ source, gpu: "h100" })).toBe(title);
});
