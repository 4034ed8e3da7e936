// On a host page: sizes the iframe embeds that come from this script's own site, and passes the theme in.

import { watchScheme } from "./host-theme";
import { type Message, readMessage } from "./messages";

export function serveFrames(origin: string): void {
  const themed = new WeakMap<HTMLIFrameElement, () => void>();
  addEventListener("message", (event) => {
    const message = event.origin === origin ? readMessage(event.data) : null;
    if (message?.type !== "warplens:height") return;
    const frame = [...document.querySelectorAll("iframe")].find(
      (frame) => frame.contentWindow === event.source,
    );
    if (!frame) return;
    frame.style.height = `${Math.ceil(message.height)}px`;
    // A frame that has loaded again needs its theme again.
    themed.get(frame)?.();
    const tell = (message: Message) => frame.contentWindow?.postMessage(message, origin);
    themed.set(
      frame,
      watchScheme(frame.parentNode ?? document.body, (theme) => tell({ type: "warplens:theme", theme })),
    );
  });
}
