// The lines that differ between two sources.

import { useEffect, useRef, useState } from "preact/hooks";

/** A brief one has no lines of context. */
export function Diff({ before, after, brief = false }: { before: string; after: string; brief?: boolean }) {
  const host = useRef<HTMLDivElement>(null);
  const [loaded, setLoaded] = useState(false);
  useEffect(() => {
    const view = import("./merge").then(
      ({ createDiff }) => host.current && createDiff(host.current, before, after, brief),
    );
    void view.then(() => setLoaded(true));
    return () => void view.then((made) => made?.destroy());
  }, [before, after, brief]);
  return <div class="diff" aria-busy={!loaded} ref={host} />;
}
