// What every view of CUDA source shares: the language, its colours, and a shadow root to live in.

import { cpp } from "@codemirror/lang-cpp";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import css from "../styles/editor.css?inline";

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], class: "keyword" },
  { tag: tags.standard(tags.typeName), class: "type" },
  { tag: [tags.literal, tags.string], class: "literal" },
  { tag: tags.comment, class: "comment" },
]);

const cudaWords = new MatchDecorator({
  regexp:
    /\b(?:__(?:global|device|host|shared|constant|restrict)__|__sync\w+|(?:thread|block)Idx|(?:block|grid)Dim)\b/g,
  decoration: Decoration.mark({ class: "cuda" }),
});

const cuda = ViewPlugin.define(
  (view) => ({
    decorations: cudaWords.createDeco(view),
    update(update: ViewUpdate) {
      this.decorations = cudaWords.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

/** In a shadow root CodeMirror uses constructed style sheets, which a strict content security policy allows. */
export function createView(host: HTMLElement, doc: string, label: string, extensions: Extension): EditorView {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
  return new EditorView({
    root,
    parent: root,
    doc,
    extensions: [lineNumbers(), cpp(), syntaxHighlighting(colours), cuda, attributes, extensions],
  });
}
