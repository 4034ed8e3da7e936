// Copies what is on show as a link or as embed code, or saves it as a file.

import { useState } from "preact/hooks";
import { download, exportsOf } from "../export/files";
import { elementOf, iframeOf, markdownOf, urlOf } from "../links/snippets";
import type { Visit } from "../screens/visit";

export function ShareMenu({ visit }: { visit: Visit }) {
  const [link, site, title] = [visit.link.value, location.href, `warplens: ${visit.title}`];
  const snippets = new Map([
    ["Link", urlOf(link, site)],
    ["Markdown", markdownOf(link, site, title)],
    ["iframe", iframeOf(link, site, title)],
    ["<warp-lens>", elementOf(link, site)],
  ]);
  const [{ name, status }, setCopied] = useState({
    name: "Link",
    status: "It holds everything on show. No server keeps it.",
  });
  const copy = async (name: string, text: string) => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied({ name, status: "Copied." });
    } catch {
      setCopied({ name, status: "The browser refused to copy. Copy the text above by hand." });
    }
  };
  const stem =
    visit.title
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "warplens";

  return (
    <>
      <h2>Copy as</h2>
      <div class="pairs">
        {[...snippets].map(([name, text]) => (
          <button key={name} type="button" class="button" onClick={() => copy(name, text)}>
            {name}
          </button>
        ))}
      </div>
      <textarea
        class="field code"
        rows={3}
        readOnly
        aria-label={`Text of the ${name}`}
        value={snippets.get(name)}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <p class="muted hint" role="status">
        {status}
      </p>
      <h2>Save</h2>
      <div class="pairs">
        {exportsOf(visit.store).map(({ label, extension, make }) => (
          <button
            key={label}
            type="button"
            class="button"
            disabled={!make}
            onClick={async () => make && download(await make(), `${stem}.${extension}`)}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  );
}
