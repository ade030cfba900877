/** Solve: the route through a maze that the user brings. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Bytes } from "../bytes.js";
import { notify } from "../notices.js";
import { Onward } from "../onward.js";
import { FileButton, Group, Segments } from "../ui/controls.js";
import { SaveButtons } from "../ui/files.js";
import { Icon } from "../ui/icons.js";
import { Picture, placeOf } from "../ui/picture.js";
import { LiveStatus, Notes } from "../ui/status.js";
import { Background } from "../work/background.js";
import { errand } from "../work/errands.js";
import { Live } from "../work/live.js";
import type { Outcome, Position, Puzzle, Solved, Source } from "../work/picture-jobs.js";
import { Chosen, Question, QuestionBox, settled } from "./doubts.js";
import { openExample, openFiles } from "./opening.js";
import { type End, EndFields, ReadingSettings } from "./settings.js";
import { reading, sourceOf } from "./state.js";

const VIEWS = { route: "Route", seen: "What was read" } as const;
const TAPS = { none: "Nothing", start: "The start", goal: "The goal" } as const;

const reader = new Background("pictures");
const solutions = new Live(reader, "solved");
const sightings = new Live(reader, "seen");

function Openers(): JSX.Element {
  return (
    <>
      <FileButton isPrimary label="Open a file" takesSeveral onFiles={(files) => void openFiles(files)} />
      <FileButton label="Take a photo" accept="image/*" usesCamera onFiles={(files) => void openFiles(files)} />
    </>
  );
}

function Welcome(): JSX.Element {
  return (
    <div class="welcome card">
      <Icon name="maze" />
      <h2>Bring any maze</h2>
      <p>
        Drop or paste a photograph, a screenshot, a text, or a Tiled, LDtk or ROS map. It is solved here, and never
        leaves your device.
      </p>
      <div class="row">
        <Openers />
        <button onClick={() => void openExample()}>Try an example</button>
      </div>
    </div>
  );
}

/** The end that a doubt is waiting for. */
function wantedEnd(facts: Solved | undefined): End | undefined {
  if (!facts?.wantsEnds) {
    return undefined;
  }
  return reading.state.start && facts.start ? "goal" : "start";
}

async function setEnd(end: End, source: Source, place: Position): Promise<void> {
  const at = await reader.run("positionAt", { source, place }).catch(() => undefined);
  if (at === null) {
    notify("There is no floor near there. Tap inside the maze.");
  } else if (at && source.bytes === reading.state.file?.bytes) {
    reading.change({ [end]: at });
  }
}

async function written(format: string): Promise<Bytes | undefined> {
  const source = await settled(format);
  return source && errand("Saving", "written", { source, format });
}

async function puzzle(): Promise<Outcome<Puzzle> | undefined> {
  const source = await settled();
  return source && errand("Reading the maze", "puzzleIn", source);
}

function Facts({ rows }: { rows: readonly (readonly [string, string])[] }): JSX.Element {
  return (
    <dl class="facts">
      {rows.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Opened({ source, name }: { source: Source; name: string }): JSX.Element {
  const view = useSignal<keyof typeof VIEWS>("route");
  const chosenTap = useSignal<keyof typeof TAPS>("none");
  useLayoutEffect(() => solutions.want(source), [source]);
  useLayoutEffect(() => void (view.value === "seen" && sightings.want(source)), [source, view.value]);
  const ofThisFile = <Done extends { request: Source }>(done: Done | undefined): Done | undefined =>
    done?.request.id === source.id ? done : undefined;
  const solution = ofThisFile(solutions.state.value.done);
  const sighting = view.value === "seen" ? ofThisFile(sightings.state.value.done) : undefined;
  const shown = sighting ?? solution;
  const facts = solution?.request === source ? solution.result.facts : undefined;
  const tap = chosenTap.value === "none" ? wantedEnd(facts) : chosenTap.value;
  const hasFailed = solutions.state.value.problem !== undefined;
  const found = solution?.result.facts;
  const doubt = facts?.doubt;
  const isStuck = facts?.isInDoubt === true && !doubt;
  const needsSettings = isStuck && !facts.wantsEnds;
  return (
    <>
      <div class="stage">
        <div class="card result">
          <div class="row spread">
            <h2 class="name">{name}</h2>
            <Segments label="View" value={view.value} choices={VIEWS} onChange={(chosen) => (view.value = chosen)} />
          </div>
          <LiveStatus live={solutions} label="Reading the maze" />
          {facts && view.value === "seen" && <LiveStatus live={sightings} label="Drawing what was read" />}
          <div role="status" class={isStuck ? "problem" : undefined}>
            {facts && !doubt && <p class="summary">{facts.summary}</p>}
            {needsSettings && <p>Look at what was read, and settle it under “How to read it”.</p>}
            {facts && tap && <p class="ask">Tap the {tap} in the picture.</p>}
          </div>
          {doubt && <Question doubt={doubt} />}
          {shown && (!doubt || tap || sighting) && (
            <Picture
              file={shown.result.file}
              description={sighting ? "What was read" : "The maze and its route"}
              isStale={shown.request !== source}
            >
              {tap && (
                <div class="overlay target" onClick={(event) => void setEnd(tap, shown.request, placeOf(event))} />
              )}
            </Picture>
          )}
          <Chosen />
          <Notes notes={facts?.notes ?? []} />
          {sighting && facts?.isPicture && (
            <p class="hint">
              Walls are black, the outline is blue, ignored ink is grey, and each possible end has a number.
            </p>
          )}
          {sighting && <Facts rows={sighting.result.facts} />}
        </div>
      </div>
      <aside class="card" aria-label="Settings">
        <Group title="Another maze">
          <div class="columns">
            <Openers />
          </div>
        </Group>
        <Group title="A tap sets">
          <Segments
            label="A tap sets"
            value={tap ?? "none"}
            choices={TAPS}
            onChange={(chosen) => (chosenTap.value = chosen)}
          />
          <EndFields end="start" found={found?.start} />
          <EndFields end="goal" found={found?.goal} />
          <button
            disabled={!reading.state.start && !reading.state.goal}
            onClick={() => reading.change({ start: null, goal: null })}
          >
            Use the file's own ends
          </button>
        </Group>
        <ReadingSettings isPicture={found?.isPicture} isInDoubt={hasFailed || needsSettings} />
        <Group title="Save the result">
          <SaveButtons stem={`${name.replace(/\.[^.]*$/, "")}-solved`} disabled={!facts} write={written} />
        </Group>
        <Group title="Use it">
          <Onward disabled={!facts || isStuck} fetch={puzzle} />
        </Group>
      </aside>
      <QuestionBox />
    </>
  );
}

export function Solve(): JSX.Element {
  const { state } = reading;
  const source = useMemo(() => sourceOf(state), [state]);
  return source && state.file ? <Opened key={source.id} source={source} name={state.file.name} /> : <Welcome />;
}
