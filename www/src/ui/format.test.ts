// Figures that rounding could make misleading.

import { expect, test } from "vitest";
import { count, duration, overIdeal, percent, plural } from "./format";

test("counts are written out in full", () => {
  expect([count(2 ** 53 - 1), plural(1, "pass"), plural(2048, "pass")]).toEqual([
    "9,007,199,254,740,991",
    "1 pass",
    "2,048 passes",
  ]);
});

test("what is nearly perfect never reads as perfect", () => {
  expect([percent(99.99), percent(100)]).toEqual(["99.9%", "100%"]);
  const against = (transactions: number) => overIdeal({ transactions, ideal_transactions: 1000 });
  expect([1000, 1001, 7190].map(against)).toEqual(["ideal", "1.01× the ideal", "7.2× the ideal"]);
});

test("a time takes the unit that suits it", () => {
  expect([2.94, 55_800, 2_512_000].map(duration)).toEqual(["2.9 µs", "56 ms", "2.5 s"]);
});
