// A read-only view of the difference between two sources. It is loaded when first needed.

import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { createView } from "./setup";

export function createDiff(host: HTMLElement, before: string, after: string, brief: boolean): EditorView {
  return createView(host, after, "Changes to the source", [
    EditorState.readOnly.of(true),
    EditorView.editable.of(false),
    EditorView.lineWrapping,
    EditorView.editorAttributes.of({ class: brief ? "diff brief" : "diff" }),
    unifiedMergeView({
      original: before,
      mergeControls: false,
      gutter: false,
      collapseUnchanged: brief ? { margin: 0, minSize: 1 } : { margin: 1, minSize: 2 },
    }),
  ]);
}
