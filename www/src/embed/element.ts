// Defines <warp-lens>. This file stays tiny: the rest is fetched when the first one comes near the screen.

import { serveFrames } from "./frames";

const ATTRIBUTES = [
  ...["src", "link", "lesson", "step", "pattern", "gpu", "show", "view", "panel", "as-written"],
  ...["parts", "compact", "readonly", "guess", "site"],
];

/** It holds a figure's place until the figure is there, and takes none of the host's styles but its colour. */
const PLACEHOLDER = new CSSStyleSheet();
PLACEHOLDER.replaceSync(`
  :host { display: block; margin-block: 1em; }
  :host([hidden]) { display: none; }
  .mount:empty { min-height: 480px; border-radius: 10px; background: rgb(128 128 128 / 8%); }
`);

const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) (target as WarpLens).load();
  },
  { rootMargin: "200px" },
);

class WarpLens extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  readonly #mount = Object.assign(document.createElement("div"), { className: "mount" });
  /** Aborted when the element leaves the page or its attributes change. */
  #life: AbortController | undefined;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [PLACEHOLDER];
    root.append(this.#mount);
  }

  connectedCallback(): void {
    nearScreen.observe(this);
  }

  disconnectedCallback(): void {
    nearScreen.unobserve(this);
    this.#life?.abort();
    this.#life = undefined;
  }

  attributeChangedCallback(): void {
    if (!this.#life) return;
    this.disconnectedCallback();
    this.connectedCallback();
  }

  /** Starts the figure now, seen or not. */
  async load(): Promise<void> {
    if (this.#life) return;
    this.#life = new AbortController();
    const { signal } = this.#life;
    nearScreen.unobserve(this);
    try {
      const { mount } = await import("./mount");
      await mount(this, this.#mount, signal);
    } catch (error) {
      if (!signal.aborted) this.#fail(error as Error, signal);
    }
  }

  #fail(error: Error, signal: AbortSignal): void {
    const message = Object.assign(document.createElement("p"), { role: "alert" });
    message.textContent = `This warplens figure cannot be shown. ${error.message}`;
    this.#mount.replaceChildren(message);
    signal.addEventListener("abort", () => message.remove());
  }
}

if (!customElements.get("warp-lens")) {
  customElements.define("warp-lens", WarpLens);
  serveFrames(new URL(import.meta.url).origin);
}
