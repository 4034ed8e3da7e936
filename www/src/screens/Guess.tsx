// Asks for the cost of the request on show while the counters are hidden, and then marks the answer.

import { useId, useState } from "preact/hooks";
import type { Store } from "../state/store";
import { count, nounFor, plural } from "../ui/format";

export function Guess({ store }: { store: Store }) {
  const [verdict, setVerdict] = useState("");
  const field = useId();
  const { concealed } = store.stage;
  const shown = store.session.shown.value;

  const reveal = (guess: number | null) => {
    if (!shown?.picture) return;
    const { cost, unit } = shown.picture;
    const answer = `${shown.access.text} takes ${plural(cost.transactions, unit)}.`;
    const mark = guess === null ? "" : guess === cost.transactions ? "Right: " : `Not ${count(guess)}: `;
    setVerdict(mark + answer);
    concealed.value = false;
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    reveal(Number(new FormData(event.target as HTMLFormElement).get("guess")));
  };

  return (
    <div class="guess" role="status">
      {concealed.value && shown?.picture ? (
        <form onSubmit={submit}>
          <label for={field}>
            How many {nounFor(2, shown.picture.unit)} does one warp's <code>{shown.access.text}</code> take?
          </label>
          <div class="answer">
            <input id={field} class="field whole" name="guess" type="number" min={0} required />
            <button type="submit" class="button primary">
              Check
            </button>
            <button type="button" class="button quiet" onClick={() => reveal(null)}>
              Show me
            </button>
          </div>
        </form>
      ) : (
        verdict && <p>{verdict}</p>
      )}
    </div>
  );
}
