// The editor with what belongs around it: files, the compiler switch, undo, messages and inputs.

import { useRef } from "preact/hooks";
import { Editor } from "../editor/Editor";
import type { Store } from "../state/store";
import { Choice } from "../ui/fields";
import { Prose } from "../ui/text";
import { Inputs } from "./Inputs";
import { Messages } from "./Messages";
import type { Opener } from "./opener";

const COUNTINGS = { compiled: "As compiled", written: "As written" };

interface Props {
  store: Store;
  opener: Opener;
  readOnly: boolean;
  compact: boolean;
}

export function SourceCard({ store, opener, readOnly, compact }: Props) {
  const [undoable, refusal] = [store.undoable.value, opener.refusal.value];
  const dismiss = () => {
    opener.refusal.value = "";
  };
  return (
    <div class={`card source ${opener.dragging.value ? "dragging" : ""}`}>
      <div class="source-bar">
        <code class="file-name">{store.program.value.fileName ?? "kernel.cu"}</code>
        <Counting store={store} />
        {!readOnly && !compact && <OpenButton opener={opener} />}
      </div>
      {undoable && <Notice text={undoable.label} action="Undo" onAction={() => store.undo()} />}
      {refusal && <Notice text={refusal} action="Dismiss" onAction={dismiss} bad />}
      <Editor store={store} readOnly={readOnly} />
      <Messages store={store} />
      <Inputs store={store} startOpen={!compact} />
    </div>
  );
}

function Counting({ store }: { store: Store }) {
  const { asWritten } = store.program.value;
  const result = store.session.result.value;
  if (result?.report.as_written && !result.program.asWritten) {
    return (
      <span class="badge" title="Loose statements are always counted as written">
        as written
      </span>
    );
  }
  return (
    <Choice
      label="Count accesses as nvcc compiles them, or as they are written"
      value={asWritten ? "written" : "compiled"}
      choices={COUNTINGS}
      onChange={(counting) => store.update({ asWritten: counting === "written" || undefined })}
    />
  );
}

function OpenButton({ opener }: { opener: Opener }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button" onClick={() => picker.current?.click()}>
        Open files…
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) void opener.open([...currentTarget.files]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

function Notice(props: { text: string; action: string; onAction: () => void; bad?: boolean }) {
  return (
    <p class={`notice ${props.bad ? "bad" : ""}`} role={props.bad ? "alert" : "status"}>
      <span>
        <Prose text={props.text} verbatim />
      </span>
      <button type="button" class="button" onClick={props.onAction}>
        {props.action}
      </button>
    </p>
  );
}
