/** The maze that is open: what was read, the answer or a question, and the picture to settle it on. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { notify } from "../notices.js";
import { Segments } from "../ui/controls.js";
import type { Place } from "../ui/gestures.js";
import { Picture } from "../ui/picture.js";
import { LiveStatus, Notes } from "../ui/status.js";
import { ZoomButtons, useZoom } from "../ui/viewport.js";
import { Background } from "../work/background.js";
import { Live } from "../work/live.js";
import type { Outcome, Refused, Solved, Source } from "../work/picture-jobs.js";
import { Choice, Chosen } from "./doubts.js";
import { Marks, TOOLS, type Tool, handOn, pixelAt } from "./marks.js";
import { AddFiles, Controls, type End } from "./settings.js";
import { reading } from "./state.js";
import { summaryOf, withRing } from "./wording.js";

const VIEWS = { route: "Route", seen: "What was read" } as const;
const PROMPTS: Readonly<Record<Exclude<Tool, "ends">, string>> = {
  crop: "Drag a box round the maze.",
  wall: "Draw along a wall that was missed.",
  floor: "Rub out what is no wall.",
};

const reader = new Background("pictures");
const solutions = new Live(reader, "solved");
const sightings = new Live(reader, "seen");

export interface Standing {
  /** The last reading of this file that had a picture, and whether it is of the settings as they are. */
  drawn?: Outcome<Solved>;
  isCurrent: boolean;
  /** What stands in the way of an answer. */
  refusal?: Refused;
}

export function useStanding(source: Source): Standing {
  useLayoutEffect(() => solutions.want(source), [source]);
  const drawn = useRef<Outcome<Solved>>(undefined);
  const { done } = solutions.state.value;
  if (done?.request.id !== source.id) {
    return { isCurrent: false };
  }
  if (!("facts" in done.result)) {
    return { drawn: drawn.current, isCurrent: false, refusal: done.result };
  }
  drawn.current = done.result;
  const { problem, settings } = done.result.facts;
  const refusal = problem === null ? undefined : { problem: withRing(problem, done.result.facts), settings };
  return { drawn: done.result, isCurrent: done.request === source, refusal };
}

async function setEnd(end: End, place: Place, facts: Solved, source: Source): Promise<void> {
  if (facts.countsPixels) {
    // The other end stays, where the reader might otherwise guess again.
    const { start, goal } = reading.state;
    reading.change({ start: start ?? facts.start, goal: goal ?? facts.goal, [end]: pixelAt(facts, place) });
    return;
  }
  const at = await reader.run("positionAt", { source, place }).catch(() => undefined);
  if (at === null) {
    notify("There is no floor near there. Tap inside the maze.");
  } else if (at && source.bytes === reading.state.file?.bytes) {
    reading.change({ [end]: at });
  }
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

/** The end that is missing, or that was given and cannot be used. */
function missingEnd(facts: Solved | undefined, refusal: Refused | undefined): End | undefined {
  if (!facts || facts.doubt || !refusal?.settings.some((setting) => setting === "from" || setting === "to")) {
    return undefined;
  }
  const { start, goal } = reading.state;
  if (start && goal) {
    return refusal.problem.startsWith("The goal") ? "goal" : "start";
  }
  return start || facts.start ? "goal" : "start";
}

export function Result({ source, name, standing }: { source: Source; name: string; standing: Standing }): JSX.Element {
  const { drawn, isCurrent, refusal } = standing;
  const view = useSignal<keyof typeof VIEWS>("route");
  const tool = useSignal<Tool>("ends");
  /** Whoever was asked for the start taps the goal next, even if the reader has found one meanwhile. */
  const awaitsGoal = useSignal(false);
  const zoom = useZoom();
  useLayoutEffect(() => void (view.value === "seen" && sightings.want(source)), [source, view.value]);
  const seen = sightings.state.value.done;
  const sighting = view.value === "seen" && seen?.request.id === source.id ? seen : undefined;
  const facts = drawn?.facts;
  const doubt = isCurrent ? facts?.doubt : undefined;
  const missing = missingEnd(facts, refusal);
  const wanted = missing ?? (awaitsGoal.value && !reading.state.goal && reading.state.start ? "goal" : undefined);
  const prompt = tool.value === "ends" ? missing && `Tap the ${missing}.` : PROMPTS[tool.value];
  const hand =
    facts &&
    handOn({
      facts,
      tool: tool.value,
      wanted,
      onCropped: () => (tool.value = "ends"),
      setEnd(end, place) {
        awaitsGoal.value = missing === "start";
        void setEnd(end, place, facts, source);
      },
    });
  const hasPicture = drawn !== undefined && (!doubt || drawn.facts.isPicture || sighting !== undefined);
  return (
    <div class={hasPicture ? "card result pictured" : "card result"}>
      <div class="heading">
        <h2 class="name">{name}</h2>
        <Segments label="View" value={view.value} choices={VIEWS} onChange={(chosen) => (view.value = chosen)} />
      </div>
      <LiveStatus live={solutions} label="Reading the maze" />
      {isCurrent && view.value === "seen" && <LiveStatus live={sightings} label="Drawing what was read" />}
      <section class={refusal ? "talk problem" : "talk"} aria-label={refusal ? "Question" : "Answer"}>
        <p role={refusal && !facts ? "alert" : "status"}>
          {refusal?.problem ?? (facts && isCurrent && summaryOf(facts))} {doubt && <strong>Which is right? </strong>}
          {prompt ? (
            <strong>{prompt}</strong>
          ) : (
            isCurrent && !refusal && <span class="hint">Tap to move {wanted ? "the goal" : "an end"}.</span>
          )}
        </p>
        {doubt && <Choice doubt={doubt} isPicture={facts!.isPicture} />}
        {refusal && !doubt && <Controls settings={refusal.settings} isPicture={facts?.isPicture ?? false} />}
        {refusal?.settings.includes("crop") && tool.value !== "crop" && (
          <button onClick={() => (tool.value = "crop")}>Crop it to the maze</button>
        )}
        {refusal && !missing && <AddFiles />}
      </section>
      {hasPicture && (
        <>
          <div class="tools">
            {drawn.facts.isPicture && (
              <Segments label="Tool" value={tool.value} choices={TOOLS} onChange={(chosen) => (tool.value = chosen)} />
            )}
            <ZoomButtons zoom={zoom} />
          </div>
          <Picture
            file={(sighting?.result ?? drawn).file}
            description={sighting ? "What was read" : "The maze and its route"}
            isStale={sighting ? sighting.request !== source : !isCurrent && !refusal}
            zoom={zoom}
            hand={hand}
          >
            {(size) => <Marks facts={drawn.facts} size={size} />}
          </Picture>
        </>
      )}
      <div class="details">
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
  );
}
