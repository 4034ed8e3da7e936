// The playground: source on one side, and on the other a verdict, the picture and the details.

import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Store } from "../state/store";
import { GpuPicker } from "../views/GpuPicker";
import { RunStatus } from "../views/RunStatus";
import { VerdictBar } from "../views/VerdictBar";
import { DetailsCard } from "./DetailsCard";
import { Opener } from "./opener";
import { PictureCard } from "./PictureCard";
import { SourceCard } from "./SourceCard";

export interface PlaygroundProps {
  store: Store;
  /** Above the editor. */
  lesson?: ComponentChildren;
  /** In place of the editor. */
  source?: ComponentChildren;
  /** Puts the details above the picture, where they are what the reader is meant to look at. */
  detailsFirst?: boolean | undefined;
  /** Sizes itself by its content, rather than filling its parent. */
  compact?: boolean | undefined;
  readOnly?: boolean | undefined;
  /** Parts to leave out. */
  show?: { editor?: boolean; picture?: boolean; details?: boolean } | undefined;
}

export function Playground(props: PlaygroundProps) {
  const { store, lesson, source, detailsFirst, compact = false, readOnly = false } = props;
  const { editor = true, picture = true, details = true } = props.show ?? {};
  const detailsBox = useRef<HTMLDivElement>(null);
  const opener = useMemo(() => new Opener(store), [store]);
  const takesFiles = editor && !source && !readOnly;

  function explain(): void {
    store.update({ panel: "findings" });
    const behavior = store.stage.player.calm ? "instant" : "smooth";
    requestAnimationFrame(() => detailsBox.current?.scrollIntoView({ behavior, block: "start" }));
  }

  return (
    <div class={`playground ${compact ? "compact" : "full"}`} {...(takesFiles && opener.dropHandlers())}>
      <div class={editor ? "columns" : "columns single"}>
        <div class="source-column">
          {lesson && <div class="lesson-slot">{lesson}</div>}
          {editor && (
            <div class="source-slot">
              {source ?? <SourceCard store={store} opener={opener} readOnly={readOnly} compact={compact} />}
            </div>
          )}
        </div>
        <div class="result-column">
          <div class="toolbar">
            <GpuPicker store={store} />
            <RunStatus store={store} />
          </div>
          <VerdictBar
            store={store}
            example={Boolean(lesson || source)}
            sourceless={!editor || Boolean(source)}
            onExplain={details ? explain : undefined}
          />
          {picture && !detailsFirst && <PictureCard store={store} />}
          {details && !store.stage.concealed.value && (
            <div class={detailsFirst ? undefined : "details-slot"} ref={detailsBox}>
              <DetailsCard store={store} />
            </div>
          )}
          {picture && detailsFirst && <PictureCard store={store} />}
        </div>
      </div>
    </div>
  );
}
