// The address box: a pasted list, drawn in lane order and, where it has rows, by column too.

import { useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { AddressList, Picture } from "warplens";
import type { Addresses } from "../links/link";
import type { Layout } from "../screens/layout";
import { Stage } from "../state/stage";
import { GpuPicker } from "../views/GpuPicker";
import { RequestFigure } from "../views/RequestFigure";
import type { AddressVisit } from "./addresses";
import { Fault, KindChoices, LabTabs, Radios, Whole } from "./controls";
import { SAMPLE_ADDRESSES } from "./presets";

export function AddressScreen({ visit, layout }: { visit: AddressVisit; layout: Layout }) {
  const { text, space, op } = visit.addresses.value;
  const { value: drawn, error } = visit.drawn.value;
  const paste = (text: string) => visit.change({ text, width: undefined, warp: 0 });
  return (
    <div class="addresses">
      <div class="lab card">
        {!layout.embedded && <LabTabs current="addresses" />}
        <label>
          Byte addresses, in lane order
          <textarea
            class="field code"
            rows={4}
            wrap="off"
            spellcheck={false}
            readOnly={layout.readOnly}
            placeholder="0x1000, 0x1004, 0x1008, …"
            value={text}
            onInput={({ currentTarget }) => paste(currentTarget.value)}
          />
        </label>
        {error ? (
          <Fault>{error}</Fault>
        ) : (
          <p class="muted hint">
            Decimal or hex, parted by spaces, commas, semicolons or lines. The first is thread 0's, the next
            thread 1's, and <code>-</code> is an idle lane.
          </p>
        )}
        <div class="lab-form lab-row">
          {text === "" && (
            <button type="button" class="button" onClick={() => paste(SAMPLE_ADDRESSES)}>
              Try an example
            </button>
          )}
          {drawn && <ListChoices visit={visit} list={drawn.list} />}
          <KindChoices space={space} op={op} onChange={(change) => visit.change(change)} />
          <GpuPicker store={visit.store} />
        </div>
      </div>
      {drawn?.list.title && <p class="list-title">{drawn.list.title}</p>}
      <div class="readings">
        {drawn?.readings.map((reading, index) => (
          <Reading key={reading.name} {...reading} main={visit.store.stage} first={index === 0} />
        ))}
      </div>
    </div>
  );
}

function ListChoices({ visit, list }: { visit: AddressVisit; list: AddressList }) {
  const widths = [list.width, ...list.other_widths].sort((a, b) => a - b);
  const warps = Math.max(...list.readings.map(({ warps }) => warps.length));
  return (
    <>
      {widths.length > 1 && (
        <Radios
          label="How many bytes does each lane move?"
          value={visit.addresses.value.width ?? list.width}
          choices={widths}
          name={(width) => `${width} B`}
          onChange={(width) => visit.change({ width: width as Addresses["width"] })}
        />
      )}
      {warps > 1 && (
        <fieldset class="sides">
          <legend>Warp, 0 to {warps - 1}</legend>
          <Whole
            label="Warp"
            value={visit.addresses.value.warp}
            min={0}
            max={warps - 1}
            onChange={(warp) => visit.change({ warp })}
          />
        </fieldset>
      )}
    </>
  );
}

interface ReadingProps {
  name: string;
  explanation: string;
  picture: Picture;
  main: Stage;
  /** The first reading is the one that is exported. Others play on stages of their own. */
  first: boolean;
}

function Reading({ name, explanation, picture, main, first }: ReadingProps) {
  const stage = useMemo(() => (first ? main : new Stage()), [main, first]);
  useSignalEffect(() => {
    stage.theme.value = main.theme.value;
  });
  return (
    <section class="card" aria-label={name}>
      <h2>{name}</h2>
      <p class="muted hint">{explanation}</p>
      <RequestFigure stage={stage} picture={picture} />
    </section>
  );
}
