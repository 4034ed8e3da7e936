// The source editor: it feeds the store, and shows the store's report in place.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Message } from "warplens";
import type { Store } from "../state/store";
import { annotate } from "./annotations";
import { accessMarks, setMarks } from "./marks";
import { createView } from "./setup";

/** An edit that replaces more than this share of the text brings another program. */
const MOSTLY = 0.8;

export function Editor({ store, readOnly = false }: { store: Store; readOnly?: boolean | undefined }) {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => (host.current ? connect(host.current, store, readOnly) : undefined), [store, readOnly]);
  return <div class="editor" ref={host} />;
}

function editing(onEdit: (source: string) => void): Extension {
  return [
    history(),
    EditorView.lineWrapping,
    bracketMatching(),
    indentOnInput(),
    indentUnit.of("    "),
    highlightSpecialChars(),
    placeholder("Paste a CUDA program, a kernel or a few statements, or drop files here."),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    // Dropped files are opened by the playground, not pasted in.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    EditorView.domEventHandlers({ beforeinput: typeOverLines }),
    EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString())),
  ];
}

/** Left to itself, Chromium joins the lines with inline styles, which a strict content security policy reports. */
function typeOverLines({ inputType, data }: InputEvent, view: EditorView): boolean {
  const { state } = view;
  const { from, to } = state.selection.main;
  if (inputType !== "insertText" || !data || state.readOnly || state.doc.lineAt(from).to >= to) return false;
  view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** Returns the function that takes the editor down again. */
function connect(host: HTMLElement, store: Store, readOnly: boolean): () => void {
  const { session, stage } = store;
  let text = store.state.peek().source;
  /** Whether the text came from outside, so that the reader has yet to be shown its access. */
  let opened = true;
  const onEdit = (source: string) => {
    if (source === text) return;
    const { from, to } = difference(text, source);
    const replaced = to - from > text.length * MOSTLY;
    text = source;
    opened = false;
    if (replaced) store.open({ source });
    else store.update({ source });
  };
  const view = createView(host, text, "CUDA source", [
    editing(onEdit),
    accessMarks(store),
    EditorState.readOnly.of(readOnly),
  ]);
  const annotations = computed(() => {
    const result = session.result.value;
    return result ? annotate(result.report, store.launchIndex.value) : [];
  });

  function followSource(): void {
    const { source } = store.program.value;
    if (source === text) return;
    const changes = difference(text, source);
    text = source;
    opened = true;
    view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  function followMessages(): void {
    const latest = session.latest.value;
    if (latest?.program.source !== text) return;
    view.dispatch(
      setDiagnostics(
        view.state,
        latest.report.diagnostics.flatMap((message) => inPlace(message, text.length)),
      ),
    );
  }

  function followMarks(): void {
    const [result, shown, focus] = [session.result.value, session.shown.value, stage.focus.value];
    const pointed = focus?.access ?? stage.litAccess.value;
    const marks = {
      annotations: annotations.value,
      shown: shown && { launch: shown.selection.launch, access: pointed ?? shown.selection.access },
      lit: focus !== null || pointed !== null,
      concealed: stage.concealed.value,
    };
    if (result?.program.source !== text) return;
    view.dispatch({ effects: setMarks.of(marks) });
    if (!opened || shown?.result !== result) return;
    opened = false;
    if (!shown.access.file) scrollTo(view, shown.access.from);
  }

  function followRequests(): void {
    const range = store.revealed.value;
    if (!range || range.from > text.length) return;
    scrollTo(view, range.from);
    view.dispatch({ selection: { anchor: range.from } });
  }

  const stops = [followSource, followMessages, followMarks, followRequests].map((follow) => effect(follow));
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
}

function inPlace({ file, from, to, severity, message, hints }: Message, length: number): Diagnostic[] {
  if (file || to === 0) return [];
  return [
    {
      from: Math.min(from, length),
      to: Math.min(to, length),
      severity: severity === "note" ? "info" : severity,
      message: [message, ...hints.map((hint) => hint.message)].join("\n"),
    },
  ];
}

/** The one change that turns a text into another, leaving their common start and end alone. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shortest = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (end < shortest - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/** It moves the editor alone. CodeMirror's own scrolling would move the page around it too. */
function scrollTo(view: EditorView, position: number): void {
  view.requestMeasure({
    read: () => view.lineBlockAt(Math.min(position, view.state.doc.length)),
    write({ top, bottom }, { scrollDOM }) {
      const visible =
        top >= scrollDOM.scrollTop && bottom + 60 <= scrollDOM.scrollTop + scrollDOM.clientHeight;
      if (!visible) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    },
  });
}
