// Chooses the GPU by generation, by card or by name, and its cache and bank modes where it has them.

import { useState } from "preact/hooks";
import type { Gpu } from "warplens";
import type { Store } from "../state/store";
import { Choice } from "../ui/fields";
import { capability, shortName } from "../ui/format";

const CACHE_MODES = { ca: "Loads cached in L1", cg: "Loads skip L1" };
const BANK_MODES = { bank4: "4-byte banks", bank8: "8-byte banks" };

export function GpuPicker({ store }: { store: Store }) {
  const { generations, cards } = store.engine.catalogue.value;
  const gpu = store.gpu.value;
  const { cache, banks, gpu: name } = store.program.value;
  const option = (card: Gpu, title: string) => (
    <option key={card.id} value={card.id}>
      {title} · cc {capability(card)}
    </option>
  );
  return (
    <div class="gpu-picker">
      <label>
        GPU
        <select
          class="field"
          value={gpu?.id ?? ""}
          onChange={(event) => store.setGpu(event.currentTarget.value)}
        >
          {!gpu && <option value="">{name}</option>}
          <optgroup label="Generations">{generations.map((card) => option(card, shortName(card)))}</optgroup>
          {[...Map.groupBy(cards, (card) => card.generation)].map(([generation, members]) => (
            <optgroup key={generation} label={`${generation} cards`}>
              {members.map((card) => option(card, shortName(card)))}
            </optgroup>
          ))}
        </select>
      </label>
      {gpu?.cache_modes && (
        <Choice
          label="Cache mode"
          value={cache ?? gpu.cache}
          choices={CACHE_MODES}
          onChange={(mode) => store.update({ cache: mode })}
        />
      )}
      {gpu?.bank_modes && (
        <Choice
          label="Bank mode"
          value={banks ?? gpu.banks}
          choices={BANK_MODES}
          onChange={(mode) => store.update({ banks: mode })}
        />
      )}
      <CardSearch store={store} />
    </div>
  );
}

function CardSearch({ store }: { store: Store }) {
  const [unknown, setUnknown] = useState("");
  async function find(input: HTMLInputElement): Promise<void> {
    const name = input.value.trim();
    const { foreground, background } = store.engine;
    const thread = store.session.status.peek().kind === "running" ? background : foreground;
    const gpu = name ? await thread.call((api) => api.findGpu(name)) : null;
    setUnknown(gpu ? "" : name);
    if (!gpu) return;
    store.setGpu(gpu.id);
    input.value = "";
  }
  return (
    <>
      <input
        class="field card-search"
        type="search"
        aria-label="Find a card by name"
        placeholder="or type a card"
        title="Such as GTX 260, RTX 5090 or sm_86"
        onChange={(event) => find(event.currentTarget)}
      />
      {unknown && (
        <p class="bad" role="alert">
          No card is called “{unknown}”. Try its compute capability, such as 8.6.
        </p>
      )}
    </>
  );
}
