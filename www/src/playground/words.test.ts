// Arguments and macros, as they are typed.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { joinWords, parseDefines, splitWords } from "./words";

test("quotes hold a word together", () => {
  expect(splitWords(` -n 4  "two words" --name='a b' ""`)).toEqual([
    "-n",
    "4",
    "two words",
    "--name=a b",
    "",
  ]);
});

test("any words survive being written and read again", () => {
  const survive = (words: string[]) => expect(splitWords(joinWords(words))).toEqual(words);
  fc.assert(
    fc.property(fc.array(fc.string()), (words) => void survive(words)),
    { seed: 1 },
  );
});

test("macros are read with or without -D", () => {
  expect(parseDefines("-DN=64 -D FAST 'TEST=a == b'")).toEqual({ N: "64", FAST: "1", TEST: "a == b" });
});
