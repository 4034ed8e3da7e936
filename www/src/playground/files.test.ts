// Opened files, as people really save them.

import { expect, test } from "vitest";
import { arrange, decode, readSourceFile } from "./files";

const STATE = { source: '#include "util/tile.cuh"', gpu: "h100" };

test("every common encoding gives the same text", () => {
  const text = "// é\nint i;";
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  const encodings = [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    Buffer.from(text, "latin1"),
    utf16,
    Buffer.from(utf16).swap16(),
  ];
  expect(encodings.map(decode)).toEqual(encodings.map(() => text));
});

test("a binary or oversized file is refused by name", async () => {
  await expect(readSourceFile(new File(["\x7fELF\0"], "a.out"))).rejects.toThrow("a.out is not a text file");
  await expect(readSourceFile(new File([new Uint8Array(5 << 20)], "big.cu"))).rejects.toThrow(
    "limit of 4 MB",
  );
});

test("the file with main is the source, and an included .cu file is a header", () => {
  const files = [
    { name: "kernel.cu", text: "__global__ void k() {}" },
    { name: "main.cu", text: '#include "kernel.cu"\nint main() {}' },
  ];
  expect(arrange(files, STATE)).toMatchObject({
    fileName: "main.cu",
    headers: { "kernel.cu": files[0]?.text },
  });
});

test("a header of kernels is opened as the source, unless the source includes it", () => {
  const text = "__global__ void k() {}";
  expect(arrange([{ name: "tile.cuh", text }], STATE)).toEqual({ headers: { "tile.cuh": text } });
  expect(arrange([{ name: "other.cuh", text }], STATE)).toMatchObject({ source: text });
});
