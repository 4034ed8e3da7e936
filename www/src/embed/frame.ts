// The iframe embed: one <warp-lens>, set up from the URL. It never rewrites that URL.

import "./element";
import { type Message, readMessage } from "./messages";

/** The attributes that the query may set. Those that fetch a file are left out. */
const OPTIONS = [
  "step",
  "gpu",
  "show",
  "view",
  "panel",
  "as-written",
  "parts",
  "compact",
  "readonly",
  "guess",
  "theme",
];

const query = new URLSearchParams(location.search);
const element = document.createElement("warp-lens");
for (const name of OPTIONS.filter((name) => query.has(name)))
  element.setAttribute(name, query.get(name) ?? "");

const show = () => element.setAttribute("link", location.hash || "#lesson=exercise-6");
addEventListener("hashchange", show);
show();
document.querySelector("main")?.append(element);

addEventListener("message", ({ source, data }) => {
  const message = source === parent ? readMessage(data) : null;
  if (message?.type === "warplens:theme" && !query.has("theme")) element.setAttribute("theme", message.theme);
});

// A height tells a stranger nothing, so any page may hear it.
new ResizeObserver(() => {
  const message: Message = { type: "warplens:height", height: document.body.getBoundingClientRect().height };
  parent.postMessage(message, "*");
}).observe(document.body);
