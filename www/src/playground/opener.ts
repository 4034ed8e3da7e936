// Opens files that are picked or dropped.

import { signal } from "@preact/signals";
import type { Store } from "../state/store";
import { arrange, readSourceFile } from "./files";

export class Opener {
  /** Why the latest files were not opened. */
  readonly refusal = signal("");
  readonly dragging = signal(false);
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async open(files: File[]): Promise<void> {
    try {
      const read = await Promise.all(files.map(readSourceFile));
      this.#store.replace(
        `Opened ${files.map(({ name }) => name).join(", ")}`,
        arrange(read, this.#store.state.peek()),
      );
      this.refusal.value = "";
    } catch (error) {
      this.refusal.value = (error as Error).message;
    }
  }

  /** The event handlers of an element that files may be dropped on. */
  dropHandlers() {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.dragging.value = event.type === "dragover";
      if (event.type === "drop") void this.open([...event.dataTransfer.files]);
    };
    return { onDragOver: onDrag, onDragLeave: onDrag, onDrop: onDrag };
  }
}
