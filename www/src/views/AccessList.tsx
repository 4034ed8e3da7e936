// Chooses the launch and the access on show.

import { useEffect, useRef } from "preact/hooks";
import type { AccessRow } from "warplens";
import type { Store } from "../state/store";
import { Choice } from "../ui/fields";
import { launchTitle } from "../ui/format";
import { placeName, VerdictMark } from "../ui/text";

/** A kernel with more accesses lists those around the selected one. */
const MAX_CHIPS = 60;

export function AccessList({ store }: { store: Store }) {
  const launches = store.session.result.value?.report.launches ?? [];
  const [launch, selected] = [store.launchIndex.value, store.selection.value?.access];
  const first = Math.max(0, (selected ?? 0) - MAX_CHIPS / 2);
  const nearby = [...(launches[launch]?.accesses.entries() ?? [])].slice(first, first + MAX_CHIPS);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const chip = list.current?.querySelector("[aria-pressed=true]");
    if (list.current && chip instanceof HTMLElement) {
      list.current.scrollLeft = chip.offsetLeft + (chip.offsetWidth - list.current.clientWidth) / 2;
    }
  }, [launch, selected]);
  return (
    <div class="accesses">
      {launches.length > 1 && (
        <Choice
          label="Launch"
          value={String(launch)}
          choices={Object.fromEntries(
            launches.map((own, index) => [index, `${index + 1}. ${launchTitle(own)}`]),
          )}
          onChange={(value) => store.select({ launch: Number(value) })}
        />
      )}
      <div class="chips" role="toolbar" aria-label="Accesses" ref={list}>
        {nearby.map(([index, access]) => (
          <button
            key={index}
            type="button"
            class="chip"
            aria-pressed={index === selected}
            title={whereabouts(access)}
            onClick={() => store.play(launch, index)}
          >
            {!store.stage.concealed.value && <VerdictMark verdict={access.verdict} />}
            <span class="muted">{access.op}</span>
            <code>{access.text}</code>
          </button>
        ))}
      </div>
    </div>
  );
}

function whereabouts(access: AccessRow): string {
  const call = access.call ? `, called from ${placeName(access.call).toLowerCase()}` : "";
  return `${placeName(access)}${call}: ${access.space} ${access.op}, ${access.width} B a lane`;
}
