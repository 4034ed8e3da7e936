import { deflateRawSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readLink, writeLink } from "./fragment";
import { checkLink, type Link, LinkError } from "./link";
import { MAX_INFLATED_BYTES } from "./packed";
import published from "./published.json";
import { elementOf, iframeOf, markdownOf } from "./snippets";

fc.configureGlobal({ seed: 6, numRuns: 300 });

const packText = (text: string) => `#v1=${deflateRawSync(text).toString("base64url")}`;
const packJson = (json: unknown) => packText(JSON.stringify(json));
const PROGRAM = { source: "__global__ void k(int* a) { a[threadIdx.x] = 1; } // ünï", gpu: "h100" };

/** What a browser makes of a fragment: it escapes spaces, quotes and angle brackets. */
const throughBrowser = (fragment: string) => new URL(fragment, "https://example.org/").hash;

function opensOrRefuses(text: string): void {
  try {
    expect(readLink(text)).toBeTypeOf("object");
  } catch (error) {
    expect(error).toBeInstanceOf(LinkError);
  }
}

// Add to these links, and never change one: people have them in their tutorials.
test.each(published)("a published link keeps its meaning: $url", ({ url, link }) => {
  expect(readLink(`https://example.org/warplens/${url}`)).toEqual(link);
});

describe("a long link", () => {
  test("may have been padded, wrapped, or set in a sentence", () => {
    const fragment = packJson(PROGRAM);
    const wrapped = `${fragment.slice(0, 30)}%0A${fragment.slice(30)}`;
    for (const text of [`${fragment}==`, `${fragment}%3D`, `${fragment}).`, wrapped]) {
      expect(readLink(text)).toEqual(PROGRAM);
    }
  });

  test("may have null and unknown fields", () => {
    expect(readLink(packJson({ ...PROGRAM, seed: null, later: [1] }))).toEqual(PROGRAM);
  });

  test("is refused wherever it is cut", () => {
    const fragment = packJson(PROGRAM);
    for (let length = "#v1=".length; length < fragment.length - 2; length++) {
      expect(() => readLink(fragment.slice(0, length))).toThrow(/cut off or damaged/);
    }
  });

  test.each([
    [packText(" ".repeat(MAX_INFLATED_BYTES + 1)), /limit of 8 MB/],
    [packJson({ ...PROGRAM, view: "hologram" }), /“view”/],
    [packJson({ ...PROGRAM, selection: { warp: -1 } }), /“selection.warp”/],
    [packJson({ gpu: "g80" }), /no “source”/],
    [packJson("text"), /something other than a program/],
    [packText("[".repeat(200_000) + "]".repeat(200_000)), /damaged|no “source”/],
    ["#v2=abc", /newer version/],
    ["#introduction", /not a warplens link/],
    ["#lesson=pitch;stpe=2", /“stpe”/],
    ["#pattern=i*n;n=many", /“pattern.constants.n”/],
  ])("bad link %# is refused by name", (text, message) => {
    expect(() => readLink(text)).toThrow(message);
  });
});

describe("a short link", () => {
  test("is written where it holds everything", () => {
    expect(writeLink(readLink("pattern=i * stride + 1;stride=3;gpu=g80"))).toBe(
      "#pattern=i*stride+1;stride=3;gpu=g80",
    );
    expect(writeLink({ lesson: "pitch", step: 2 })).toBe("#lesson=pitch;step=2");
  });

  test.each<Link>([
    { lesson: "pitch", view: "map" },
    checkLink({ pattern: { index: "i % 20" } }),
    checkLink({ pattern: { index: "i * type", constants: { type: 2 } } }),
  ])("is not written where it would lose something: %j", (link) => {
    expect(writeLink(link)).toMatch(/^#v1=/);
  });

  test("keeps C's operators as they were typed", () => {
    const { pattern } = readLink(throughBrowser("#pattern=(i%32 << 1) + (i & 3)%256"));
    expect(pattern?.index).toBe("(i%32 << 1) + (i & 3)%256");
  });
});

describe("properties", () => {
  const text = fc.string({ unit: "grapheme" });
  const expression = fc.string({ unit: fc.constantFrom(...'in0235 %&|<>=;+-*()#"') });

  test("any program comes back as it went in", async () => {
    const program = fc.record({ source: text, gpu: text, seed: fc.nat(), args: fc.array(text) });
    await fc.assert(
      fc.property(program, (link) => void expect(readLink(throughBrowser(writeLink(link)))).toEqual(link)),
    );
  });

  test("any pattern comes back, but for its spaces", async () => {
    const constants = fc.dictionary(fc.constantFrom("n", "gpu", "if", "store"), fc.integer());
    const bare = (link: Link) => JSON.stringify(link.pattern).replaceAll(" ", "");
    await fc.assert(
      fc.property(fc.record({ index: expression, condition: expression, constants }), (pattern) => {
        const link = checkLink({ pattern });
        expect(bare(readLink(throughBrowser(writeLink(link))))).toBe(bare(link));
      }),
    );
  });

  test("any text opens or is refused with a message", async () => {
    const start = fc.constantFrom("", "#v1=", "#pattern=", "#lesson=", "#addresses");
    await fc.assert(
      fc.property(start, fc.oneof(text, expression, fc.base64String()), (a, b) => opensOrRefuses(a + b)),
    );
  });

  test("so does any JSON in any field", async () => {
    const field = fc.constantFrom(
      "source",
      "set",
      "selection",
      "pattern",
      "addresses",
      "baseline",
      "__proto__",
    );
    await fc.assert(
      fc.property(field, fc.jsonValue(), (key, value) =>
        opensOrRefuses(packJson({ ...PROGRAM, [key]: value })),
      ),
    );
  });

  test("so does a link with one character changed", async () => {
    const fragment = packJson(PROGRAM);
    await fc.assert(
      fc.property(fc.nat(fragment.length), fc.constantFrom(..."AZaz09-_%"), (at, character) =>
        opensOrRefuses(fragment.slice(0, at) + character + fragment.slice(at + 1)),
      ),
    );
  });
});

test("markup stays text in the snippets", () => {
  const [link, site] = [readLink("pattern=i<2&&j"), "https://example.org/a/index.html#old"];
  expect(markdownOf(link, site, "[a](b)")).toBe("[\\[a\\](b)](<https://example.org/a/#pattern=i%3C2&&j>)");
  expect(iframeOf(link, site, '"><b>')).toContain('title="&#34;&#62;&#60;b&#62;"');
  expect(elementOf(link, site)).toContain('link="#pattern=i&#60;2&#38;&#38;j"');
});
