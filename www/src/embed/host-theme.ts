// Follows a host page's theme, however the page switches it, by the colour of its text.

import type { Scheme } from "../styles/palette";

/**
 * Adds a hidden probe to `parent`, and reports the scheme now and whenever it changes. The probe inherits the
 * text's colour, and a transition on that colour is what announces a change.
 */
export function watchScheme(parent: ParentNode, onChange: (scheme: Scheme) => void): () => void {
  const probe = document.createElement("span");
  probe.style.cssText = "position: absolute; color: inherit; transition: color 1ms !important";
  const report = () => onChange(isLight(getComputedStyle(probe).color) ? "dark" : "light");
  probe.addEventListener("transitionend", report);
  parent.append(probe);
  report();
  return () => probe.remove();
}

/** A canvas reads every notation that CSS has for a colour. */
function isLight(colour: string): boolean {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}
