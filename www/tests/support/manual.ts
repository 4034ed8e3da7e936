// Takes examples out of the manual, so that what it says is what is tested.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Lexer } from "marked";
import { ROOT } from "./hosts";

/** The first code block under a heading, with the manual's stand-in for the site replaced. */
export function example(page: string, heading: string, site = ""): string {
  const tokens = Lexer.lex(readFileSync(join(ROOT, "docs", page), "utf8"));
  const start = tokens.findIndex((token) => token.type === "heading" && token.text === heading);
  const code = tokens.slice(start).find((token) => token.type === "code");
  if (start < 0 || !code || !("text" in code)) throw new Error(`${page} has no example under “${heading}”.`);
  return code.text
    .replaceAll("https://example.org/warplens/", site)
    .replaceAll("https://example.org", () => new URL(site).origin);
}
