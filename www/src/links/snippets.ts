// A link as text to paste elsewhere.

import { writeLink } from "./fragment";
import type { Link } from "./link";

/** `site` is the URL of the playground's page or folder. */
export function urlOf(link: Link, site: string): string {
  return new URL(`./${writeLink(link)}`, site).href;
}

export function markdownOf(link: Link, site: string, title: string): string {
  return `[${title.replace(/[\\[\]<>*_`&]/g, "\\$&")}](<${urlOf(link, site)}>)`;
}

export function iframeOf(link: Link, site: string, title: string): string {
  const url = new URL(`embed.html${link.panel ? "" : "?compact"}${writeLink(link)}`, site).href;
  return `<iframe src="${attribute(url)}" title="${attribute(title)}" width="100%" height="900" loading="lazy" style="border: 0"></iframe>`;
}

export function elementOf(link: Link, site: string): string {
  const script = new URL("warp-lens.js", site).href;
  return `<script type="module" src="${attribute(script)}"></script>\n<warp-lens link="${attribute(writeLink(link))}"${link.panel ? "" : " compact"}></warp-lens>`;
}

function attribute(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
