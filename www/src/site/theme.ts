// The site's colour scheme: the system's, unless the reader chose the other.

import { computed, signal } from "@preact/signals";
import { systemScheme } from "../state/stage";
import type { Scheme } from "../styles/palette";

const KEY = "warplens:theme";

const chosen = signal(remembering((storage) => storage.getItem(KEY)));

export const scheme = computed<Scheme>(() =>
  chosen.value === "light" || chosen.value === "dark" ? chosen.value : systemScheme.value,
);

export function toggleScheme(): void {
  const next = scheme.peek() === "dark" ? "light" : "dark";
  chosen.value = next === systemScheme.peek() ? "system" : next;
  remembering((storage) => storage.setItem(KEY, chosen.peek() ?? ""));
}

/** Where storage is turned off, the choice lasts for this visit. */
function remembering<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}
