// An earlier step's program beside the one on show: the lines that changed, and one access in each.

import { useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Diff } from "../editor/Diff";
import { follow } from "../state/focus";
import { Store } from "../state/store";
import { plural } from "../ui/format";
import { VerdictMark } from "../ui/text";
import { StillFigure } from "../views/StillFigure";
import type { Step } from "./lesson";

export function BeforeAndAfter({ store, before, words }: { store: Store; before: Step; words: string[] }) {
  const { source } = before.state;
  const earlier = useMemo(
    () => new Store(store.engine, { ...store.program.peek(), source }),
    [store, source],
  );
  useEffect(() => {
    const unfollow = follow(earlier, () => ({ words }));
    return () => {
      unfollow();
      earlier.dispose();
    };
  }, [earlier, words]);
  // Both are shown on the reader's GPU.
  useSignalEffect(() => earlier.update({ ...store.program.value, source }));

  return (
    <>
      <Diff before={source} after={store.program.value.source} brief />
      <div class="before-after">
        <Side name="Before" of={earlier} store={store} />
        <Side name="After" of={store} store={store} />
      </div>
    </>
  );
}

function Side({ name, of, store }: { name: string; of: Store; store: Store }) {
  const shown = of.session.shown.value;
  return (
    <section aria-label={name}>
      <h3>
        {name}
        {shown?.picture && (
          <span>
            <VerdictMark verdict={shown.picture.verdict} />{" "}
            {plural(shown.picture.cost.transactions, shown.picture.unit)}
          </span>
        )}
      </h3>
      {shown?.picture && <StillFigure stage={store.stage} picture={shown.picture} />}
    </section>
  );
}
