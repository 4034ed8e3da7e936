// The pattern lab: an index expression with sliders, in place of the editor.

import { useState } from "preact/hooks";
import { readLink, writeLink } from "../links/fragment";
import type { Pattern } from "../links/link";
import { Playground } from "../playground/Playground";
import type { Layout } from "../screens/layout";
import { shape } from "../ui/format";
import { Fault, KindChoices, LabTabs, Whole } from "./controls";
import { ELEMENTS, PRESETS } from "./presets";
import { Sweep } from "./Sweep";
import type { PatternVisit } from "./visit";

const INT_MAX = 2 ** 31 - 1;
const PLOT_STEPS = 64;

export function PatternScreen({ visit, layout }: { visit: PatternVisit; layout: Layout }) {
  const [reach, setReach] = useState<Map<string, number>>(new Map());
  /** A slider runs to 64, or to the power of two above the largest value that it was given. */
  const reachOf = (name: string) =>
    Math.max(reach.get(name) ?? 0, 2 ** Math.ceil(Math.log2(Math.max(PLOT_STEPS, visit.constant(name)))));
  const set = (name: string, value: number) => {
    setReach(new Map(reach).set(name, reachOf(name)));
    visit.set(name, value);
  };
  const plotted = visit.plotted.value;
  // The sliders stay near the picture, which is below the form in an embed and above it on a phone.
  const shapeFields = !layout.readOnly && <Shape visit={visit} />;

  const form = (
    <div class="lab card">
      {!layout.embedded && <LabTabs current="pattern" />}
      {layout.readOnly ? <Summary pattern={visit.pattern.value} /> : <Expressions visit={visit} />}
      {layout.embedded && shapeFields}
      {visit.names.value.map((name) => (
        <div class="slider" key={name}>
          <code>{name}</code>
          <input
            type="range"
            aria-label={name}
            max={reachOf(name)}
            value={visit.constant(name)}
            onInput={({ currentTarget }) => set(name, currentTarget.valueAsNumber)}
          />
          <Whole
            label={`Value of ${name}`}
            value={visit.constant(name)}
            min={-INT_MAX}
            max={INT_MAX}
            onChange={(value) => set(name, value)}
          />
          {visit.names.value.length > 1 && (
            <button
              type="button"
              class="button quiet"
              aria-pressed={name === plotted}
              aria-label={`Plot ${name}`}
              onClick={() => visit.plot(name)}
            >
              Plot
            </button>
          )}
        </div>
      ))}
      {plotted && !visit.store.stage.concealed.value && (
        <Plot visit={visit} name={plotted} reach={reachOf(plotted)} />
      )}
      {!layout.embedded && shapeFields}
      {!layout.embedded && <Presets visit={visit} />}
    </div>
  );
  return <Playground store={visit.store} {...layout} source={visit.edited.value ? undefined : form} />;
}

function Summary({ pattern: { index, condition, element, block, space, op } }: { pattern: Pattern }) {
  return (
    <p>
      In a block of {shape(block)}, each thread {op}s the <code>{element}</code> at <code>{index}</code> in{" "}
      {space} memory
      {condition && (
        <>
          , if <code>{condition}</code>
        </>
      )}
      .
    </p>
  );
}

function Expressions({ visit }: { visit: PatternVisit }) {
  const { error } = visit.program.value;
  const field = (key: "index" | "condition", label: string, placeholder: string) => (
    <label class={key}>
      {label}
      <input
        class="field code"
        value={visit.pattern.value[key]}
        placeholder={placeholder}
        spellcheck={false}
        autocapitalize="off"
        onInput={({ currentTarget }) => visit.change({ [key]: currentTarget.value })}
      />
    </label>
  );
  return (
    <div class="lab-form expressions">
      {field("index", "Each thread takes the element at index", "i * stride")}
      {field("condition", "Only if", "always")}
      {error ? (
        <Fault>{error} The picture shows the last pattern that worked.</Fault>
      ) : (
        <p class="muted hint">
          Use <code>i</code>, <code>lane</code>, <code>warp</code>, <code>tx</code>, <code>ty</code> or CUDA's
          own names. Any other name gets a slider.
        </p>
      )}
    </div>
  );
}

function Shape({ visit }: { visit: PatternVisit }) {
  const { element, block, space, op } = visit.pattern.value;
  const resize = (axis: number, side: number) =>
    visit.change({ block: block.with(axis, side) as Pattern["block"] });
  return (
    <div class="lab-form lab-row">
      <label>
        Element
        <select
          class="field"
          value={element}
          onChange={({ currentTarget }) => visit.change({ element: currentTarget.value })}
        >
          {[...new Set([...ELEMENTS, element])].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <fieldset class="sides">
        <legend>Block</legend>
        {["x", "y", "z"].map((axis, index) => (
          <Whole
            key={axis}
            label={`Block ${axis}`}
            value={block[index] ?? 1}
            min={1}
            max={1024}
            onChange={(side) => resize(index, side)}
          />
        ))}
      </fieldset>
      <KindChoices space={space} op={op} onChange={(change) => visit.change(change)} />
    </div>
  );
}

function Plot({ visit, name, reach }: { visit: PatternVisit; name: string; reach: number }) {
  const { engine, program } = visit.store;
  const pattern = visit.pattern.value;
  const { source, ...options } = program.value;
  const at = (value: number) => ({ ...pattern, constants: { ...pattern.constants, [name]: value } });
  return (
    <Sweep
      name={name}
      values={Array.from({ length: PLOT_STEPS + 1 }, (_, step) => (step * reach) / PLOT_STEPS)}
      value={visit.constant(name)}
      words={[pattern.space, pattern.op]}
      inputs={JSON.stringify([name, at(0), reach, options])}
      analyze={async (value, signal) => {
        const { source } = await engine.background.call((api) => api.patternProgram(at(value)), { signal });
        return engine.analyze({ ...options, source }, signal);
      }}
      onPick={(value) => visit.set(name, value)}
    />
  );
}

function Presets({ visit }: { visit: PatternVisit }) {
  const { gpu } = visit.link.value;
  const { source, gpu: chosen } = visit.store.state.value;
  return (
    <>
      <nav class="presets" aria-label="Patterns to start from">
        {PRESETS.map(([name, link]) => (
          <a key={name} class="chip" href={writeLink({ ...readLink(link), gpu })}>
            {name}
          </a>
        ))}
      </nav>
      <a class="link" href={writeLink({ source, gpu: chosen })}>
        Open this pattern as a program
      </a>
    </>
  );
}
