// What a picture needs around it, with or without a program: a player, a theme and a focus.

import { computed, signal } from "@preact/signals";
import type { Frame, Scene, Spot } from "../draw/scene";
import { PALETTES, type Scheme } from "../styles/palette";
import { Player } from "./player";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
export const systemScheme = computed<Scheme>(() => (systemIsDark.value ? "dark" : "light"));
darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

export class Stage {
  readonly player = new Player();
  readonly theme = signal<Scheme | "system">("system");
  /** Hides the counters and the verdicts, until a reader has guessed. */
  readonly concealed = signal(false);
  /** The scene on show, for exporting. */
  readonly scene = signal<Scene | null>(null);
  /** The part of the picture under the pointer or the keyboard. */
  readonly focus = signal<Spot | null>(null);
  /** The access under the pointer in the source or the table. */
  readonly litAccess = signal<number | null>(null);

  readonly scheme = computed<Scheme>(() => {
    const theme = this.theme.value;
    return theme === "system" ? systemScheme.value : theme;
  });
  readonly palette = computed(() => PALETTES[this.scheme.value]);

  readonly frame = computed<Frame>(() => ({
    time: this.player.time.value,
    palette: this.palette.value,
    focus: this.focus.value,
    litAccess: this.litAccess.value,
    concealed: this.concealed.value,
  }));
}
