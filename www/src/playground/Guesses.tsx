// What the engine assumed to make incomplete input run. Every guess can be replaced.

import { useId } from "preact/hooks";
import type { Guess, Report } from "warplens";
import type { Store } from "../state/store";
import { TextField } from "../ui/fields";
import { percent } from "../ui/format";
import { useResource } from "../ui/hooks";
import { Prose } from "../ui/text";

export function Guesses({ store, guesses }: { store: Store; guesses: Guess[] }) {
  return [...Map.groupBy(guesses, ({ group }) => group)].map(([group, members]) => (
    <fieldset key={group} class="form">
      <legend>{group}</legend>
      {members.map((guess) => (
        <GuessRow key={guess.key} store={store} guess={guess} />
      ))}
    </fieldset>
  ));
}

function GuessRow({ store, guess }: { store: Store; guess: Guess }) {
  const id = useId();
  const { key, choices } = guess;
  const value = store.program.value.set?.[key] ?? guess.value;
  const set = (text: string) => store.setGuess(key, text.trim() || undefined);
  const chosen = choices.includes(value);
  return (
    <>
      <label for={id}>
        <Prose text={guess.label} verbatim />
      </label>
      <div class="form-fields">
        {choices.length === 0 ? (
          <TextField id={id} aria-describedby={`${id}-why`} value={value} onCommit={set} />
        ) : (
          <select
            id={id}
            class="field"
            aria-describedby={`${id}-why`}
            value={chosen ? value : ""}
            onChange={(event) => set(event.currentTarget.value)}
          >
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
            {!chosen && <option value="">your own</option>}
          </select>
        )}
        {choices.length > 0 && guess.open && (
          <TextField
            aria-label={`Your own value for ${guess.label}`}
            placeholder="or paste your own"
            value={chosen ? "" : value}
            onCommit={set}
          />
        )}
      </div>
      <p class="muted" id={`${id}-why`}>
        {guess.set ? (
          <button type="button" class="link" onClick={() => store.setGuess(key, undefined)}>
            Guess again
          </button>
        ) : (
          <Prose text={guess.reason} />
        )}
        {key.endsWith(".data") && <Extremes store={store} guess={guess} />}
      </p>
    </>
  );
}

/** The share of the global bytes moved that a whole program uses, in percent. */
function efficiencyOf({ launches }: Report): number {
  const lines = launches.flatMap((launch) => launch.lines).filter(({ space }) => space === "global");
  const sum = (key: "bytes_used" | "bytes_moved") => lines.reduce((total, line) => total + line[key], 0);
  return (100 * sum("bytes_used")) / sum("bytes_moved");
}

/** Runs each choice of data, and names the best and the worst. */
function Extremes({ store, guess: { key, choices } }: { store: Store; guess: Guess }) {
  const { value: outcomes = [] } = useResource(store, (signal) => {
    const program = store.current.value?.program;
    if (!program) return undefined;
    const tryChoice = async (choice: string) => {
      const report = await store.engine.analyze(
        { ...program, set: { ...program.set, [key]: choice } },
        signal,
      );
      return { choice, efficiency: efficiencyOf(report) };
    };
    return Promise.all(choices.map(tryChoice));
  });
  const ranked = outcomes
    .filter(({ efficiency }) => efficiency > 0)
    .sort((a, b) => b.efficiency - a.efficiency);
  const [best, worst] = [ranked[0], ranked.at(-1)];
  if (!best || !worst || best.efficiency === worst.efficiency) return null;
  return (
    <span class="extremes">
      Best case, {best.choice}: {percent(best.efficiency)} of the bytes moved are used. Worst, {worst.choice}:{" "}
      {percent(worst.efficiency)}.
    </span>
  );
}
