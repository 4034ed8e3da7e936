// Finds a picture's parts for the pointer and the arrow keys.

import type { Spot } from "./scene";
import { centre, contains, type Point } from "./surface";

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Later spots lie on top of earlier ones. */
export function spotAt(spots: readonly Spot[], point: Point): Spot | null {
  return spots.findLast(({ box }) => contains(box, point)) ?? null;
}

/** The nearest spot in an arrow key's direction, or the same one at an edge. Undefined for any other key. */
export function spotAfterKey(spots: readonly Spot[], from: Spot | null, key: string): Spot | undefined {
  const direction = DIRECTIONS[key];
  if (!direction) return undefined;
  if (!from) return spots[0];
  const [[x, y], [dx, dy]] = [centre(from.box), direction];
  let [best, least] = [from, Infinity];
  for (const spot of spots) {
    const [toX, toY] = centre(spot.box);
    const [ahead, aside] = [(toX - x) * dx + (toY - y) * dy, Math.abs((toX - x) * dy + (toY - y) * dx)];
    // Left and right keep to a row. Up and down take the next row, wherever its spots lie.
    const distance = ahead + aside * (dx === 0 ? 0.1 : 100);
    if (ahead > 0.5 && distance < least) [best, least] = [spot, distance];
  }
  return best;
}
