// Brings a <warp-lens> element to life. All the elements of a page share the engine here.

import { effect } from "@preact/signals";
import { render } from "preact";
import { Engine } from "../engine/engine";
import EngineWorker from "../engine/worker?worker&inline";
import { LessonVisit } from "../lessons/visit";
import { urlOf } from "../links/snippets";
import type { Layout } from "../screens/layout";
import { Screen } from "../screens/Screen";
import { sheetOf, styleScreens } from "../screens/styles";
import { openLink, type Visit } from "../screens/visit";
import { wordsOf } from "../state/focus";
import { contentOf, layoutOf } from "./attributes";
import css from "./embed.css?inline";
import { watchScheme } from "./host-theme";

/** A page may start a worker only from its own origin, so the worker's code travels in this file. */
const engine = new Engine(() => new EngineWorker());
const SHEET = sheetOf(css);

/** The playground that this script came with. The npm package has none. */
const HOME =
  import.meta.env.MODE === "package" ? null : new URL(/* @vite-ignore */ "..", import.meta.url).href;

export async function mount(
  element: HTMLElement,
  container: HTMLElement,
  signal: AbortSignal,
): Promise<void> {
  const layout = layoutOf(element);
  const { link, lesson } = await contentOf(element, signal);
  signal.throwIfAborted();
  const visit = lesson
    ? new LessonVisit(engine, lesson, undefined, link)
    : openLink(engine, link, wordsOf(element.getAttribute("show") ?? undefined));
  const site = element.getAttribute("site") ?? HOME;

  const stops = [followTheme(element, visit), () => render(null, container), () => visit.dispose()];
  if (element.hasAttribute("guess")) stops.push(concealEachStep(visit));
  signal.addEventListener("abort", () => {
    for (const stop of stops) stop();
  });
  // Site generators bind bare keys, such as the arrows and "s", on the document.
  container.addEventListener("keydown", (event) => event.stopPropagation(), { signal });
  styleScreens(element.shadowRoot as ShadowRoot, SHEET);
  render(
    <Embed visit={visit} layout={layout} site={site && new URL(site, document.baseURI).href} />,
    container,
  );
}

function Embed({ visit, layout, site }: { visit: Visit; layout: Layout; site: string | null }) {
  return (
    <div class="warplens embed" style={{ colorScheme: visit.store.stage.scheme.value }}>
      <Screen visit={visit} layout={layout} />
      {site?.startsWith("http") && <OpenLink visit={visit} site={site} />}
    </div>
  );
}

function OpenLink({ visit, site }: { visit: Visit; site: string }) {
  return (
    <a class="link open" href={urlOf(visit.link.value, site)} target="_blank" rel="noopener">
      Open in warplens
    </a>
  );
}

/** The `theme` attribute, which may change without a restart, or else the host's theme. */
function followTheme(element: HTMLElement, { store }: Visit): () => void {
  let host = store.stage.theme.peek();
  const apply = () => {
    const theme = element.getAttribute("theme");
    store.stage.theme.value = theme === "light" || theme === "dark" ? theme : host;
  };
  const observer = new MutationObserver(apply);
  observer.observe(element, { attributeFilter: ["theme"] });
  const unwatch = watchScheme(element.shadowRoot as ShadowRoot, (scheme) => {
    host = scheme;
    apply();
  });
  return () => {
    observer.disconnect();
    unwatch();
  };
}

function concealEachStep(visit: Visit): () => void {
  return effect(() => {
    visit.store.stage.concealed.value = visit.kind !== "lesson" || visit.index.value >= 0;
  });
}
