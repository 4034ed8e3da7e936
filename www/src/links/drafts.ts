// The reader's own programs, kept in the browser. Only the reader deletes one.

import type { State } from "../state/state";
import { checkLink, DEFAULT_GPU, stateOf } from "./link";

export interface Draft {
  key: string;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
  state: State;
}

/** Each draft has a key of its own, so that two tabs never write over each other's. */
const PREFIX = "warplens:draft:";

type Shelf = Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">;

export class Drafts {
  readonly #shelf: Shelf;

  constructor(shelf: Shelf) {
    this.#shelf = shelf;
  }

  /** Newest first. */
  list(): Draft[] {
    const keys = Array.from({ length: this.#shelf.length }, (_, index) => this.#shelf.key(index) ?? "");
    return keys
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => this.#read(key))
      .sort((a, b) => b.time - a.time);
  }

  /**
   * Keeps a state. It replaces the draft with its own text, or else the one with the text that it was edited
   * from; anything else becomes a new draft. Throws where the browser's storage is full.
   */
  save(state: State, editedFrom: string | undefined, time: number): void {
    const drafts = this.list();
    const holding = (source: string | undefined) => drafts.find((draft) => draft.state.source === source);
    const key = (holding(state.source) ?? holding(editedFrom))?.key ?? `${PREFIX}${time}-${Math.random()}`;
    this.#shelf.setItem(key, JSON.stringify({ time, state }));
  }

  remove(draft: Draft): void {
    this.#shelf.removeItem(draft.key);
  }

  /** An entry that cannot be read, perhaps a later version's, is left where it is. */
  #read(key: string): Draft[] {
    try {
      const { time, state } = JSON.parse(this.#shelf.getItem(key) ?? "");
      return [
        { key, time: Number(time), state: stateOf(checkLink(state), { source: "", gpu: DEFAULT_GPU }) },
      ];
    } catch {
      return [];
    }
  }
}

/** A program's file name, or else its first kernel's name, or else its first words. */
export function titleOf({ source, fileName }: State): string {
  const kernel = /__global__[^(){};]{0,200}?(\w+)\s{0,9}\(/.exec(source)?.[1];
  return fileName ?? kernel ?? (source.trim().slice(0, 32).split("\n")[0] || "Empty program");
}
