import { expect, test } from "vitest";
import { dedent } from "./attributes";
import { readMessage } from "./messages";

test("a script child loses the page's indentation, and keeps its own", () => {
  expect(dedent("\n    if (a)\n\n      b();\n  ")).toBe("if (a)\n\n  b();");
  expect(dedent("a[i] = 0;")).toBe("a[i] = 0;");
});

test("a message keeps only its known fields", () => {
  expect(readMessage({ type: "warplens:height", height: 300, more: 1 })).toEqual({
    type: "warplens:height",
    height: 300,
  });
  expect(readMessage({ type: "warplens:theme", theme: "dark" })).toEqual({
    type: "warplens:theme",
    theme: "dark",
  });
});

test.each([
  null,
  "warplens:height",
  { type: "warplens:height", height: "300" },
  { type: "warplens:height", height: Number.NaN },
  { type: "warplens:height", height: 1e9 },
  { type: "warplens:theme", theme: "red" },
])("%j is no message", (data) => {
  expect(readMessage(data)).toBeNull();
});
