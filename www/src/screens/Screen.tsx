// Shows a visit, on the site or in an embed.

import { AddressScreen } from "../lab/AddressScreen";
import { PatternScreen } from "../lab/PatternScreen";
import { LessonScreen } from "../lessons/LessonScreen";
import { Playground } from "../playground/Playground";
import { Guess } from "./Guess";
import type { Layout } from "./layout";
import type { Visit } from "./visit";

export function Screen({ visit, layout }: { visit: Visit; layout: Layout }) {
  if (visit.kind === "lesson") return <LessonScreen visit={visit} layout={layout} />;
  return (
    <>
      {!layout.embedded && <h1 class="visually-hidden">{visit.title}</h1>}
      <Guess store={visit.store} />
      {visit.kind === "addresses" && <AddressScreen visit={visit} layout={layout} />}
      {visit.kind === "pattern" && <PatternScreen visit={visit} layout={layout} />}
      {visit.kind === "program" && <Playground store={visit.store} {...layout} />}
    </>
  );
}
