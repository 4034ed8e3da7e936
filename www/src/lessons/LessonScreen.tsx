// A lesson: one claim at a time, above the program that shows it.

import { Fault } from "../lab/controls";
import { Sweep } from "../lab/Sweep";
import { Playground } from "../playground/Playground";
import { Guess } from "../screens/Guess";
import type { Layout } from "../screens/layout";
import { BeforeAndAfter } from "./BeforeAndAfter";
import { builtInLesson, LESSON_IDS } from "./catalogue";
import { withConstant } from "./constants";
import type { Knob } from "./lesson";
import { Markdown } from "./Markdown";
import type { LessonVisit } from "./visit";

export function LessonScreen({ visit, layout }: { visit: LessonVisit; layout: Layout }) {
  const lesson = <Card visit={visit} layout={layout} />;
  return (
    <Playground
      store={visit.store}
      {...layout}
      lesson={lesson}
      detailsFirst={visit.step.value.state.panel !== undefined}
    />
  );
}

function Card({ visit, layout }: { visit: LessonVisit; layout: Layout }) {
  const { lesson, store } = visit;
  const step = visit.step.value;
  const { value: worked, error } = visit.figures.value;
  const figures = worked?.step === step ? worked.figures : undefined;
  const revealed = !store.stage.concealed.value;
  const fill = (text: string) => (revealed && !error ? figures?.get(text) : "?");
  const Title = layout.embedded ? "p" : "h1";
  return (
    <article class="lesson card" aria-label={lesson.title}>
      <header>
        <Title class="lesson-title">{lesson.title}</Title>
        {lesson.steps.length > 1 && <Steps visit={visit} />}
      </header>
      <div class="prose" aria-live="polite">
        <h2>{step.claim}</h2>
        <Markdown tokens={step.prose} fill={fill} />
      </div>
      {error && <Fault>A figure could not be worked out. {error}</Fault>}
      {step.knob && <KnobSlider visit={visit} knob={step.knob} />}
      {step.knob && revealed && <KnobPlot visit={visit} knob={step.knob} />}
      {step.against && revealed && (
        <BeforeAndAfter key={step.claim} store={store} before={step.against} words={step.focus.words} />
      )}
      <Guess key={visit.index.value} store={store} />
      <footer>
        {visit.edited.value && (
          <p class="muted hint">
            The text describes the program before your edit.{" "}
            <button type="button" class="button quiet" onClick={() => visit.reset()}>
              Reset
            </button>
          </p>
        )}
        {lesson.steps.length > 1 && <Turner visit={visit} embedded={layout.embedded} />}
      </footer>
    </article>
  );
}

function Steps({ visit }: { visit: LessonVisit }) {
  return (
    <ol class="steps" aria-label="Steps">
      {visit.lesson.steps.map(({ claim }, index) => (
        <li key={claim}>
          <button
            type="button"
            title={claim}
            aria-label={`Step ${index + 1}: ${claim}`}
            aria-current={index === visit.index.value && "step"}
            onClick={() => visit.go(index)}
          >
            {index + 1}
          </button>
        </li>
      ))}
    </ol>
  );
}

/** Each button stays in place at its end of the lesson, so that it keeps the keyboard's focus. */
function Turner({ visit, embedded }: { visit: LessonVisit; embedded: boolean }) {
  const index = visit.index.value;
  const last = index === visit.lesson.steps.length - 1;
  const following = last && !embedded ? LESSON_IDS[LESSON_IDS.indexOf(visit.id ?? "") + 1] : undefined;
  const next = () => (following ? location.assign(`#lesson=${following}`) : visit.go(index + 1));
  return (
    <div class="turner">
      <button
        type="button"
        class="button quiet"
        aria-disabled={index === 0}
        onClick={() => visit.go(index - 1)}
      >
        Back
      </button>
      <button type="button" class="button primary" aria-disabled={last && !following} onClick={next}>
        {following ? `Next lesson: ${builtInLesson(following)?.title}` : "Next"}
      </button>
    </div>
  );
}

function KnobSlider({ visit, knob }: { visit: LessonVisit; knob: Knob }) {
  const value = visit.knob.value;
  if (value === undefined) return null;
  return (
    <div class="slider">
      <code>{knob.name}</code>
      <input
        type="range"
        aria-label={knob.name}
        aria-valuetext={String(value)}
        max={knob.values.length - 1}
        value={Math.max(
          0,
          knob.values.findLastIndex((own) => own <= value),
        )}
        onInput={({ currentTarget }) => visit.turn(knob.values[currentTarget.valueAsNumber] ?? value)}
      />
      <b>{value}</b>
    </div>
  );
}

function KnobPlot({ visit, knob }: { visit: LessonVisit; knob: Knob }) {
  const { engine, program } = visit.store;
  const value = visit.knob.value;
  if (value === undefined) return null;
  const shown = program.value;
  const at = (value: number) => ({ ...shown, source: withConstant(shown.source, knob.name, value) });
  return (
    <Sweep
      name={knob.name}
      values={knob.values}
      value={value}
      words={visit.step.value.focus.words}
      inputs={JSON.stringify([visit.index.value, at(0)])}
      analyze={(value, signal) => engine.analyze(at(value), signal)}
      onPick={(value) => visit.turn(value)}
    />
  );
}
