// Starts a new program, or opens one of the reader's drafts.

import { useState } from "preact/hooks";
import { type Draft, titleOf } from "../links/drafts";
import { writeLink } from "../links/fragment";
import type { Router } from "./router";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function DraftsMenu({ router }: { router: Router }) {
  const [drafts] = useState(() => router.withDrafts((drafts) => drafts.list()) ?? []);
  const [deleted, setDeleted] = useState<Draft[]>([]);
  const toggle = (draft: Draft) => {
    const gone = deleted.includes(draft);
    router.withDrafts((drafts) =>
      gone ? drafts.save(draft.state, undefined, draft.time) : drafts.remove(draft),
    );
    setDeleted(gone ? deleted.filter((other) => other !== draft) : [...deleted, draft]);
  };
  return (
    <>
      <a href="#new">
        New program
        <small>Paste a kernel or a whole file</small>
      </a>
      <h2>Drafts</h2>
      {drafts.length === 0 && <p class="muted hint">Whatever you edit is kept here, in this browser.</p>}
      {drafts.map((draft) => {
        const [title, gone] = [titleOf(draft.state), deleted.includes(draft)];
        const action = gone ? "Restore" : "Delete";
        return (
          <div class="draft" key={draft.key}>
            <a href={writeLink(draft.state)}>
              {gone ? <s>{title}</s> : title}
              <small>{WHEN.format(draft.time)}</small>
            </a>
            <button
              type="button"
              class="button quiet"
              aria-label={`${action} ${title}`}
              onClick={() => toggle(draft)}
            >
              {action}
            </button>
          </div>
        );
      })}
    </>
  );
}
