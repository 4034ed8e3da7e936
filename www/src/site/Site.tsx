// The site around a screen: its header, and the message for a link that does not open.

import { useSignalEffect } from "@preact/signals";
import { Fault } from "../lab/controls";
import { builtInLesson, FIRST_LESSON, SHELVES } from "../lessons/catalogue";
import { Screen } from "../screens/Screen";
import type { Visit } from "../screens/visit";
import { DraftsMenu } from "./DraftsMenu";
import { Menu } from "./Menu";
import type { Router } from "./router";
import { ShareMenu } from "./ShareMenu";
import { scheme, toggleScheme } from "./theme";

export function Site({ router }: { router: Router }) {
  const { serial, visit, fault } = router.opened.value;
  useSignalEffect(() => {
    const { visit } = router.opened.value;
    document.title = visit ? `${visit.title} · warplens` : "warplens";
    document.documentElement.style.colorScheme = scheme.value;
    if (visit) visit.store.stage.theme.value = scheme.value;
  });
  return (
    <div class="warplens site" style={{ colorScheme: scheme.value }}>
      <Header router={router} visit={visit} />
      <main key={serial}>
        {!router.keepsDrafts.value && (
          <Fault>This browser will not keep drafts. Your work is in the address bar: bookmark it.</Fault>
        )}
        {visit ? <Screen visit={visit} layout={{ embedded: false }} /> : <BadLink message={fault} />}
      </main>
    </div>
  );
}

function Header({ router, visit }: { router: Router; visit: Visit | undefined }) {
  const kind = visit?.kind;
  return (
    <header class="masthead">
      <a class="brand" href={`#lesson=${FIRST_LESSON}`}>
        <img src="icon.svg" alt="" width={24} height={24} />
        warplens
      </a>
      <nav aria-label="Site">
        <Menu label="Lessons" current={kind === "lesson"}>
          {() => <Lessons current={visit?.kind === "lesson" ? visit.id : undefined} />}
        </Menu>
        <a class="tab" href="#lab" aria-current={kind === "pattern" || kind === "addresses"}>
          Pattern lab
        </a>
        <Menu label="Your code" current={kind === "program"}>
          {() => <DraftsMenu router={router} />}
        </Menu>
      </nav>
      <div class="tools">
        <button
          type="button"
          class="button quiet"
          aria-label="Dark theme"
          aria-pressed={scheme.value === "dark"}
          onClick={toggleScheme}
        >
          <span class="moon" />
        </button>
        {visit && (
          <Menu label="Share" primary>
            {() => <ShareMenu visit={visit} />}
          </Menu>
        )}
      </div>
    </header>
  );
}

function Lessons({ current }: { current: string | undefined }) {
  return SHELVES.map(({ name, ids }) => (
    <section key={name}>
      <h2>{name}</h2>
      {ids.map((id) => (
        <a key={id} href={`#lesson=${id}`} aria-current={id === current && "page"}>
          {builtInLesson(id)?.title}
          <small>{builtInLesson(id)?.summary}</small>
        </a>
      ))}
    </section>
  ));
}

function BadLink({ message }: { message: string | undefined }) {
  return (
    <div class="card bad-link">
      <h1>This link does not open</h1>
      <p role="alert">{message}</p>
      <p class="muted">Your drafts are untouched, under “Your code”.</p>
      <a class="button primary" href={`#lesson=${FIRST_LESSON}`}>
        Go to the first lesson
      </a>
    </div>
  );
}
