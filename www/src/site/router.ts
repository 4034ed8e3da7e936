// Keeps the URL, the history and the drafts in step with what is on show.

import { effect, signal, untracked } from "@preact/signals";
import type { Engine } from "../engine/engine";
import { FIRST_PATTERN } from "../lab/presets";
import { FIRST_LESSON } from "../lessons/catalogue";
import { Drafts } from "../links/drafts";
import { readLink, writeLink } from "../links/fragment";
import { DEFAULT_GPU, type Link, LinkError } from "../links/link";
import { openLink, type Visit } from "../screens/visit";
import { chosenState } from "../state/focus";
import { type State, sameProgram } from "../state/state";
import starter from "./starter.cu?raw";

/** Browsers refuse to rewrite the URL more than a few times a second. */
const WRITE_DELAY_MS = 350;

/** Fragments that name a place to start from. */
const STARTS = new Map<string, () => Link>([
  ["", () => ({ lesson: FIRST_LESSON })],
  ["#lab", () => readLink(FIRST_PATTERN)],
  ["#new", () => ({ source: starter, gpu: DEFAULT_GPU })],
]);

/** What is on show at one moment. */
interface Moment {
  link: Link;
  /** A lesson's step. Each has a history entry of its own. */
  step: number;
  /** The state, where its source is the reader's own work. */
  draft: State | null;
  /** Whether the source was put in place of the one before, rather than edited from it. */
  replaced: boolean;
}

export class Router {
  /** What is on show, or why the link could not be opened. `serial` counts the links opened. */
  readonly opened = signal<{ serial: number; visit?: Visit; fault?: string }>({ serial: 0 });
  /** False once the browser has refused to keep a draft. */
  readonly keepsDrafts = signal(true);

  readonly #engine: Engine;
  #unwatch: (() => void) | undefined;
  #written: Moment | undefined;
  #pending: Moment | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    addEventListener("hashchange", () => this.#open());
    // Before a link is followed or the tab is left, the entry that it leaves is brought up to date.
    addEventListener("click", () => this.#write(), { capture: true });
    addEventListener("pagehide", () => this.#write());
    addEventListener("blur", () => this.#write());
    this.#open();
  }

  /** Runs an action on the drafts, unless the browser has turned storage off or it is full. */
  withDrafts<T>(action: (drafts: Drafts) => T): T | undefined {
    try {
      return action(new Drafts(localStorage));
    } catch {
      this.keepsDrafts.value = false;
    }
  }

  #open(): void {
    // The URL is the next entry's by now, so only the draft can still be saved.
    if (this.#pending) this.#saveDraft(this.#pending);
    this.#pending = this.#written = undefined;
    this.#unwatch?.();
    const { serial, visit: left } = this.opened.peek();
    left?.dispose();
    try {
      const visit = openLink(this.#engine, STARTS.get(location.hash)?.() ?? readLink(location.hash));
      this.opened.value = { serial: serial + 1, visit };
      this.#unwatch = this.#watch(visit);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.opened.value = { serial: serial + 1, fault: error.message };
    }
  }

  #watch(visit: Visit): () => void {
    const opening = visit.store.state.peek();
    let touched = false;
    return effect(() => {
      const state = chosenState(visit.store.state.value);
      // A program that was only opened, or tried on another GPU, is no draft.
      touched ||= !sameProgram({ ...state, gpu: opening.gpu }, opening);
      const moment = {
        link: visit.link.value,
        step: visit.kind === "lesson" ? visit.index.value : 0,
        draft: visit.edited.value && touched ? state : null,
        replaced: visit.store.undoable.value !== null,
      };
      untracked(() => this.#note(moment));
    });
  }

  #note(moment: Moment): void {
    const last = this.#pending ?? this.#written;
    if (!last) {
      this.#written = moment;
    } else if (moment.step !== last.step) {
      this.#write();
      history.pushState(null, "", writeLink(moment.link));
      this.#written = moment;
    } else {
      if (moment.replaced && !last.replaced) this.#write();
      this.#pending = moment;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#write(), WRITE_DELAY_MS);
    }
  }

  #write(): void {
    const moment = this.#pending;
    if (!moment) return;
    this.#saveDraft(moment);
    const fragment = writeLink(moment.link);
    // A start keeps its own address until something changes.
    if (!this.#written || fragment !== writeLink(this.#written.link))
      history.replaceState(null, "", fragment);
    this.#written = moment;
    this.#pending = undefined;
  }

  #saveDraft({ draft, replaced }: Moment): void {
    const editedFrom = replaced ? undefined : this.#written?.link.source;
    if (draft?.source.trim()) this.withDrafts((drafts) => drafts.save(draft, editedFrom, Date.now()));
  }
}
