// What goes in beside the source: guesses, arguments, macros, the seed and headers.

import { useId } from "preact/hooks";
import type { Store } from "../state/store";
import { TextField } from "../ui/fields";
import { plural } from "../ui/format";
import { Guesses } from "./Guesses";
import { formatDefines, joinWords, parseDefines, splitWords } from "./words";

export function Inputs({ store, startOpen }: { store: Store; startOpen: boolean }) {
  const id = useId();
  const { args = [], defines = {}, headers = {}, seed = 0 } = store.program.value;
  // An error may itself be about a guess, so the latest guesses come first.
  const [latest, shown] = [store.session.latest.value, store.session.result.value].map(
    (result) => result?.report.guesses ?? [],
  );
  const guesses = (latest?.length ? latest : shown) ?? [];
  const names = Object.keys(headers);
  const counts = {
    guess: guesses.length,
    argument: args.length,
    macro: Object.keys(defines).length,
    header: names.length,
  };
  const summary = Object.entries(counts).flatMap(([noun, total]) => (total ? [plural(total, noun)] : []));
  const without = (name: string) =>
    Object.fromEntries(Object.entries(headers).filter(([own]) => own !== name));
  return (
    <details class="inputs" open={startOpen && guesses.length > 0}>
      <summary>
        Inputs <span class="muted">{summary.join(", ") || "arguments, macros and headers"}</span>
      </summary>
      <div class="inputs-body">
        <Guesses store={store} guesses={guesses} />
        <fieldset class="form">
          <legend>The program</legend>
          <label for={`${id}-args`}>Arguments</label>
          <TextField
            id={`${id}-args`}
            value={joinWords(args)}
            onCommit={(text) => store.update({ args: splitWords(text) })}
          />
          <p class="muted">
            For <code>main</code>, as in a shell.
          </p>
          <label for={`${id}-defines`}>Macros</label>
          <TextField
            id={`${id}-defines`}
            value={formatDefines(defines)}
            onCommit={(text) => store.update({ defines: parseDefines(text) })}
          />
          <p class="muted">
            Such as <code>TILE=16 FAST</code>.
          </p>
          {guesses.length > 0 && (
            <>
              <label for={`${id}-seed`}>Seed</label>
              <TextField
                id={`${id}-seed`}
                value={String(seed)}
                onCommit={(text) => store.update({ seed: Number(text) >>> 0 })}
              />
              <p class="muted">A whole number, for the data that is made up.</p>
            </>
          )}
        </fieldset>
        <p class="row muted">
          {names.length === 0 && "To add headers, open them or drop them on the page."}
          {names.map((name) => (
            <button
              key={name}
              type="button"
              class="chip"
              aria-label={`Remove ${name}`}
              onClick={() => store.replace(`Removed ${name}`, { headers: without(name) })}
            >
              <code>{name}</code> ×
            </button>
          ))}
        </p>
      </div>
    </details>
  );
}
