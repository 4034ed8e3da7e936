// Importing "warplens/element" defines <warp-lens>. It is set up by its attributes.

export interface WarpLensElement extends HTMLElement {
  /** Starts the figure now, rather than when it comes near the screen. */
  load(): Promise<void>;
}

declare global {
  interface HTMLElementTagNameMap {
    "warp-lens": WarpLensElement;
  }
}
