// Underlines each access by its cost, and lets the pointer light it, explain it and select it.

import { type EditorState, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Store } from "../state/store";
import { capitalise, count, overIdeal, plural } from "../ui/format";
import { type Annotation, kindOf, lineNote, type Use, worstUse } from "./annotations";

export interface Marks {
  annotations: Annotation[];
  /** The access in the picture. */
  shown: { launch: number; access: number } | null;
  /** Whether the pointer is on it, here or in the picture. */
  lit: boolean;
  concealed: boolean;
}

export const setMarks = StateEffect.define<Marks>();

/** The pointer must rest this long on a line before the picture follows it. */
const HOVER_MS = 140;

/** Until a new report comes, the marks move with the text. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const given = transaction.effects.find((effect) => effect.is(setMarks));
    return given ? decorate(transaction.state, given.value) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});

function decorate({ doc }: EditorState, { annotations, shown, lit, concealed }: Marks): DecorationSet {
  const isShown = ({ uses }: Annotation) =>
    uses.some(({ launch, access }) => launch === shown?.launch && access === shown.access);
  const inside = annotations.filter(({ to }) => to <= doc.length);
  const underlines = inside.map((annotation) => {
    const classes = `access ${concealed ? "" : kindOf(annotation)} ${isShown(annotation) ? "shown" : ""}`;
    return Decoration.mark({ class: classes, annotation }).range(annotation.from, annotation.to);
  });
  const lines = [...Map.groupBy(inside, ({ from }) => doc.lineAt(from).from)].map(([start, onLine]) => {
    const { text, verdict } = lineNote(onLine);
    const attributes: Record<string, string> =
      concealed || !text ? {} : { "data-note": text, "data-verdict": verdict };
    return Decoration.line({ attributes, class: lit && onLine.some(isShown) ? "lit" : "" }).range(start);
  });
  return Decoration.set([...underlines, ...lines], true);
}

/** The annotations that touch a range, innermost first, at their present places. */
function annotationsIn(state: EditorState, from: number, to: number): Annotation[] {
  const found: Annotation[] = [];
  state.field(marks).between(from, to, (start, end, { spec }) => {
    if (spec.annotation) found.push({ ...spec.annotation, from: start, to: end });
  });
  return found.sort((a, b) => a.to - a.from - (b.to - b.from));
}

function usesAt(state: EditorState, position: number): Use[] {
  return annotationsIn(state, position, position).find(({ uses }) => uses.length > 0)?.uses ?? [];
}

function describeUse({ row }: Use): string {
  const cost = `${plural(row.transactions, row.unit)} in ${plural(row.requests, "request")}`;
  const ideal = row.transactions > row.ideal_transactions ? ` of ${count(row.ideal_transactions)}` : "";
  return `${capitalise(row.space)} ${row.op}, ${row.width} B a lane: ${cost}, ${overIdeal(row)}${ideal}.`;
}

function explanations(store: Store): Extension {
  return hoverTooltip((view, position) => {
    const [annotation] = annotationsIn(view.state, position, position);
    if (!annotation || store.stage.concealed.peek()) return null;
    const dom = Object.assign(document.createElement("div"), { className: "explanation" });
    const remarks = annotation.remarks.map(({ message }) => capitalise(message));
    for (const textContent of new Set([...annotation.uses.map(describeUse), ...remarks])) {
      dom.append(Object.assign(document.createElement("p"), { textContent }));
    }
    return { pos: annotation.from, end: annotation.to, above: true, create: () => ({ dom }) };
  });
}

export function accessMarks(store: Store): Extension {
  const isSelected = (use: Use) =>
    use.launch === store.launchIndex.peek() && use.access === store.selection.peek()?.access;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function light(access: number | null): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      store.stage.litAccess.value = access;
    }, HOVER_MS);
  }

  /** The access under the pointer, or else the line's selected or worst one. */
  function pointedAt(state: EditorState, position: number): number | null {
    const line = state.doc.lineAt(position);
    const exact = usesAt(state, position);
    const near =
      exact.length > 0 ? exact : annotationsIn(state, line.from, line.to).flatMap(({ uses }) => uses);
    const uses = near.filter(({ launch }) => launch === store.launchIndex.peek());
    return (uses.find(isSelected) ?? worstUse(uses))?.access ?? null;
  }

  /** Where one expression is several accesses, each click takes the next. */
  function playAtCursor({ state }: EditorView): boolean {
    const { head, empty } = state.selection.main;
    const uses = empty ? usesAt(state, head) : [];
    const use = uses[(uses.findIndex(isSelected) + 1) % uses.length];
    if (use) store.play(use.launch, use.access);
    clearTimeout(timer);
    store.stage.litAccess.value = null;
    return use !== undefined;
  }

  return [
    marks,
    explanations(store),
    Prec.high(keymap.of([{ key: "Mod-Enter", run: playAtCursor }])),
    EditorView.domEventObservers({
      click: (_, view) => void playAtCursor(view),
      mouseleave: () => light(null),
      mousemove(event, view) {
        const position = view.posAtCoords(event);
        light(position === null ? null : pointedAt(view.state, position));
      },
    }),
  ];
}
