// Chooses the launch and the access on show.

import { useEffect, useRef } from "preact/hooks";
import type { AccessRow, LaunchReport } from "warplens";
import type { Store } from "../state/store";
import { Choice } from "../ui/fields";
import { count, kernelName, shape } from "../ui/format";
import { placeName, VerdictMark } from "../ui/text";

export function launchTitle(launch: LaunchReport): string {
  const repeats = launch.repeats > 1 ? `, ${count(launch.repeats)} times` : "";
  return `${kernelName(launch)}<<<${shape(launch.grid)}, ${shape(launch.block)}>>>${repeats}`;
}

export function AccessList({ store }: { store: Store }) {
  const launches = store.session.result.value?.report.launches ?? [];
  const [launch, selected] = [store.launchIndex.value, store.selection.value?.access];
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const chip = list.current?.children[selected ?? 0];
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
        {launches[launch]?.accesses.map((access, index) => (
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
