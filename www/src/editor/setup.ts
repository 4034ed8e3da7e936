// What every view of CUDA source shares: the language, its colours, and a shadow root to live in.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import css from "../styles/editor.css?inline";

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "keyword" },
  { tag: tags.typeName, class: "type" },
  { tag: tags.standard(tags.variableName), class: "cuda" },
  { tag: [tags.literal, tags.atom], class: "literal" },
  { tag: tags.comment, class: "comment" },
]);

const CUDA_WORD = /^(__\w+__|__sync\w+|(thread|block)Idx|(block|grid)Dim)$/;

/** A tokeniser is enough for colours and indents, and unlike a grammar it is not thrown by `<<<` or by prose. */
const cuda = StreamLanguage.define({
  ...cpp,
  token(stream, state) {
    const style = cpp.token(stream, state);
    return style !== "comment" && CUDA_WORD.test(stream.current()) ? "builtin" : style;
  },
});

/** In a shadow root CodeMirror uses constructed style sheets, which a strict content security policy allows. */
export function createView(host: HTMLElement, doc: string, label: string, extensions: Extension): EditorView {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
  return new EditorView({
    root,
    parent: root,
    doc,
    extensions: [lineNumbers(), cuda, syntaxHighlighting(colours), attributes, extensions],
  });
}
