// The lines that differ between two sources.

import { useEffect, useRef } from "preact/hooks";

export function Diff({ before, after }: { before: string; after: string }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = import("./merge").then(
      ({ createDiff }) => host.current && createDiff(host.current, before, after),
    );
    return () => void view.then((made) => made?.destroy());
  }, [before, after]);
  return <div class="diff" ref={host} />;
}
