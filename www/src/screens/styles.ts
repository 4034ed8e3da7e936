// Styles a page or a shadow root for the playground, the lessons and the lab.

import lab from "../lab/lab.css?inline";
import lesson from "../lessons/lesson.css?inline";
import { adoptStyles } from "../styles/sheet";

export function styleScreens(root: Document | ShadowRoot, own: CSSStyleSheet): void {
  if (root.adoptedStyleSheets.includes(own)) return;
  root.adoptedStyleSheets.push(SCREENS, own);
  adoptStyles(root);
}

/** A constructed sheet, which a strict content security policy allows, and which any number of roots share. */
export function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

const SCREENS = sheetOf(lab + lesson);
