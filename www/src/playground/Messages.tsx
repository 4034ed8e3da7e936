// The errors, warnings and notes, each with a way to its place.

import type { Location, Message } from "warplens";
import type { Store } from "../state/store";
import { capitalise, count } from "../ui/format";
import { Prose, placeName, Scroller } from "../ui/text";

const MAX_LISTED = 50;

export function Messages({ store }: { store: Store }) {
  const messages = store.session.latest.value?.report.diagnostics ?? [];
  if (messages.length === 0 || store.blank.value) return null;
  return (
    <div class="messages">
      <Scroller label="Errors, warnings and notes">
        <ul>
          {messages.slice(0, MAX_LISTED).map((message, index) => (
            <Entry key={index} store={store} message={message} />
          ))}
          {messages.length > MAX_LISTED && (
            <li class="muted">And {count(messages.length - MAX_LISTED)} more.</li>
          )}
        </ul>
      </Scroller>
    </div>
  );
}

function Entry({ store, message }: { store: Store; message: Message }) {
  const isRepair = message.code === "repair";
  // A repair's hint only says how to undo it without the button.
  const hints = isRepair ? [] : message.hints;
  return (
    <li class={message.severity}>
      <strong class="severity">{capitalise(message.severity)}</strong>
      <div>
        <Place store={store} at={message} /> <Prose text={message.message} />{" "}
        {isRepair && (
          <button type="button" class="link" onClick={() => store.setGuess("repair", "off")}>
            Undo
          </button>
        )}
        {hints.map((hint, index) => (
          <p key={index} class="muted">
            {hint.at && <Place store={store} at={hint.at} />} <Prose text={hint.message} />
          </p>
        ))}
      </div>
    </li>
  );
}

function Place({ store, at }: { store: Store; at: Location }) {
  if (at.file) return <span>{placeName(at)}</span>;
  if (at.to === 0) return null;
  const reveal = () => {
    store.revealed.value = { from: at.from, to: at.to };
  };
  return (
    <button type="button" class="link" onClick={reveal}>
      {placeName(at)}
    </button>
  );
}
