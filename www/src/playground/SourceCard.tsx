// The editor with what belongs around it: files, the compiler switch, undo, messages and inputs.

import { useRef, useState } from "preact/hooks";
import { Editor } from "../editor/Editor";
import type { Store } from "../state/store";
import { Choice } from "../ui/fields";
import { Prose } from "../ui/text";
import { arrange, readSourceFile } from "./files";
import { Inputs } from "./Inputs";
import { Messages } from "./Messages";

const COUNTINGS = { compiled: "As compiled", written: "As written" };

export function SourceCard({
  store,
  readOnly,
  compact,
}: {
  store: Store;
  readOnly: boolean;
  compact: boolean;
}) {
  const picker = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState("");
  const [dragging, setDragging] = useState(false);
  const { fileName, asWritten } = store.program.value;
  const forced = !asWritten && store.current.value?.report.as_written;

  async function open(files: File[]): Promise<void> {
    try {
      const change = arrange(await Promise.all(files.map(readSourceFile)), store.state.peek());
      store.replace(`Opened ${files.map(({ name }) => name).join(", ")}`, change);
      setRefusal("");
    } catch (error) {
      setRefusal((error as Error).message);
    }
  }

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (readOnly) return;
    setDragging(event.type === "dragover");
    if (event.type === "drop") void open([...event.dataTransfer.files]);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Open button does the same without dragging
    <div
      class={`card source ${dragging ? "dragging" : ""}`}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <div class="source-bar">
        <code class="file-name">{fileName ?? "kernel.cu"}</code>
        {forced ? (
          <span class="badge" title="Loose statements are always counted as written">
            as written
          </span>
        ) : (
          <Choice
            label="Count accesses as nvcc compiles them, or as they are written"
            value={asWritten ? "written" : "compiled"}
            choices={COUNTINGS}
            onChange={(counting) => store.update({ asWritten: counting === "written" || undefined })}
          />
        )}
        {!readOnly && !compact && (
          <button type="button" class="button" onClick={() => picker.current?.click()}>
            Open files…
          </button>
        )}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            if (currentTarget.files?.length) void open([...currentTarget.files]);
            currentTarget.value = "";
          }}
        />
      </div>
      <Undo store={store} />
      {refusal && (
        <p class="notice bad" role="alert">
          {refusal}
          <button type="button" class="button" onClick={() => setRefusal("")}>
            Dismiss
          </button>
        </p>
      )}
      <Editor store={store} readOnly={readOnly} />
      <Messages store={store} />
      <Inputs store={store} startOpen={!compact} />
    </div>
  );
}

function Undo({ store }: { store: Store }) {
  const undoable = store.undoable.value;
  if (!undoable) return null;
  return (
    <p class="notice" role="status">
      <span>
        <Prose text={undoable.label} />
      </span>
      <button type="button" class="button" onClick={() => store.undo()}>
        Undo
      </button>
    </p>
  );
}
