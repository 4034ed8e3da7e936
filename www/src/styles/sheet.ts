// The playground's styles as a constructed sheet, which a strict content security policy allows.

import css from "./index.css?inline";
import { TOKENS } from "./palette";

const sheet = new CSSStyleSheet();
sheet.replaceSync(TOKENS + css);

/** Styles a page or a shadow root. Components must stand inside an element of class `warplens`. */
export function adoptStyles(root: Document | ShadowRoot): void {
  root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
}
