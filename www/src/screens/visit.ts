// Opens a link as one of the four things that it can hold.

import { computed } from "@preact/signals";
import type { Engine } from "../engine/engine";
import { AddressVisit } from "../lab/addresses";
import { PatternVisit } from "../lab/visit";
import { builtInLesson } from "../lessons/catalogue";
import { LessonVisit } from "../lessons/visit";
import { titleOf } from "../links/drafts";
import { DEFAULT_GPU, type Link, LinkError, stateOf } from "../links/link";
import { follow } from "../state/focus";
import { Store } from "../state/store";

/** Each has a store, a title, a link that holds all its state, and `edited`: whether its source is the reader's. */
export type Visit = LessonVisit | PatternVisit | AddressVisit | ProgramVisit;

/** `words` choose the access that a program shows first. */
export function openLink(engine: Engine, link: Link, words: string[] = []): Visit {
  if (link.pattern) return new PatternVisit(engine, link.pattern, link);
  if (link.addresses) return new AddressVisit(engine, link.addresses, link);
  const lesson = link.lesson === undefined ? undefined : builtInLesson(link.lesson);
  if (lesson) return new LessonVisit(engine, lesson, link.lesson, link);
  if (link.source !== undefined) return new ProgramVisit(engine, link, words);
  throw new LinkError(`There is no lesson called “${link.lesson?.slice(0, 40)}”.`);
}

class ProgramVisit {
  readonly kind = "program";
  readonly store: Store;
  readonly edited = computed(() => true);
  readonly link = computed<Link>(() => this.store.state.value);
  readonly #unfollow: () => void;

  constructor(engine: Engine, link: Link, words: string[]) {
    this.store = new Store(engine, stateOf(link, { source: "", gpu: DEFAULT_GPU }));
    this.#unfollow = follow(this.store, () => ({ words }));
  }

  get title(): string {
    return titleOf(this.store.state.value);
  }

  dispose(): void {
    this.#unfollow();
    this.store.dispose();
  }
}
