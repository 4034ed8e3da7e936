// Long lists are shown a part at a time, as laying out thousands of rows would hold the page up.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { count } from "./format";

interface Props<Item> {
  items: Item[];
  /** How many are shown at first, and added by each click. */
  step: number;
  children: (shown: Item[]) => ComponentChildren;
}

export function Some<Item>({ items, step, children }: Props<Item>) {
  const [limit, setLimit] = useState(step);
  return (
    <>
      {children(items.slice(0, limit))}
      {items.length > limit && (
        <p class="more">
          <button type="button" class="link" onClick={() => setLimit(limit + step)}>
            Show more
          </button>{" "}
          <span class="muted">({count(items.length - limit)} left)</span>
        </p>
      )}
    </>
  );
}
