/** Make: a maze from its settings, with a live preview. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Onward } from "../onward.js";
import { Check, FileButton, Group, NumberField, Segments, Select, Slider, TextField } from "../ui/controls.js";
import { SaveButtons } from "../ui/files.js";
import { Picture } from "../ui/picture.js";
import { Seed } from "../ui/seed.js";
import { Counters, LiveStatus, Notes } from "../ui/status.js";
import { ZoomButtons, useZoom } from "../ui/viewport.js";
import { Background } from "../work/background.js";
import { errand } from "../work/errands.js";
import { Live } from "../work/live.js";
import { Book } from "./book.js";
import { adjusted, chosen, picked } from "./fields.js";
import { algorithmOf, generatorsFor, endsFor, endsOf, hasCells, isDesigned, making, takesMask } from "./requests.js";
import { LONGEST_WORD, MARKS, MASKS, MOST_SIDE, PAPERS, SHAPES, WALLS, design } from "./state.js";

const previews = new Live(new Background("pictures"), "make");

function share(tenths: number): string {
  return tenths === 0 ? "none" : `${10 * tenths}%`;
}

function Size(): JSX.Element {
  const { shape, width, height } = design.state;
  const side = { hint: "automatic", least: 2, most: MOST_SIDE };
  if (shape === "circle") {
    const across = width === null || height === null ? (width ?? height) : Math.min(width, height);
    const onChange = (width: number | null): void => design.adjust({ width, height: null });
    return <NumberField label="Width" {...side} value={across} onChange={onChange} />;
  }
  return (
    <div class="columns">
      <NumberField label="Width" {...side} {...adjusted("width")} />
      <NumberField label="Height" {...side} {...adjusted("height")} />
    </div>
  );
}

function Shape(): JSX.Element {
  const { state } = design;
  const mask = takesMask(state) ? state.mask : "none";
  return (
    <Group title="Shape">
      <Segments label="Cells" choices={SHAPES} {...chosen("shape")} />
      <div class="columns">
        <Select label="Mask" choices={MASKS} {...chosen("mask")} value={mask} disabled={!takesMask(state)} />
        {mask === "word" && <TextField label="Word" longest={LONGEST_WORD} {...adjusted("word")} />}
        {mask === "picture" && (
          <FileButton label={state.picture ? "Change it" : "Choose one"} onFiles={picked("picture")} />
        )}
      </div>
      <Size />
    </Group>
  );
}

function Puzzle(): JSX.Element {
  const { state } = design;
  const isSquare = state.shape === "square";
  const canLoop = hasCells(state) && !isDesigned(state);
  return (
    <Group title="Puzzle">
      <Slider
        label="Difficulty"
        least={0}
        most={10}
        shown={isDesigned(state) ? `level ${state.difficulty}` : "not designed"}
        disabled={!hasCells(state)}
        {...adjusted("difficulty")}
      />
      <Slider
        label="Weave"
        least={0}
        most={10}
        shown={isSquare ? share(state.weave) : "only for squares"}
        disabled={!isSquare}
        {...adjusted("weave")}
      />
      <Slider
        label="Loops"
        least={0}
        most={10}
        shown={isDesigned(state) ? "only at difficulty 0" : share(canLoop ? state.braid : 0)}
        disabled={!canLoop}
        {...adjusted("braid")}
      />
      <div class="columns">
        <Select label="Generator" choices={generatorsFor(state)} {...chosen("algorithm")} value={algorithmOf(state)} />
        <Select label="Ends" choices={endsFor(state)} {...chosen("ends")} value={endsOf(state)} />
      </div>
      <Seed work={design} />
    </Group>
  );
}

export function Make(): JSX.Element {
  const { state } = design;
  const wanted = making({ ...state, paper: "a4" }, "svg");
  const zoom = useZoom();
  // A book's settings change nothing here, and a mask's file is too long to compare.
  const key = JSON.stringify(wanted, (name, value: unknown) => (name === "file" ? true : value));
  const request = useMemo(() => wanted, [key, state.picture]);
  useLayoutEffect(() => previews.want(request), [request]);
  const { done } = previews.state.value;
  const facts = done?.request === request ? done.result.facts : undefined;
  const shown = done?.result.facts;
  const isRound = (done?.request.options as { shape?: string } | undefined)?.shape === "circle";
  const size = isRound ? `${shown?.height} rings` : `${shown?.width}×${shown?.height}`;
  const stemOf = (format: string): string =>
    `maze-${state.seed}${state.hasAnswer && format !== "pdf" ? "-answer" : ""}`;
  return (
    <>
      <div class="stage">
        <div class="card result">
          <LiveStatus live={previews} label="Making the maze" />
          {done && <Picture file={done.result.file} description="The maze" isStale={!facts} zoom={zoom} />}
          <div class="tools">
            <Counters counters={shown ? [size, `answer: ${shown.steps ?? "no"} steps`] : []} />
            <ZoomButtons zoom={zoom} />
          </div>
        </div>
      </div>
      <aside class="card" aria-label="Settings">
        <Shape />
        <Notes notes={shown?.notes ?? []} />
        <Puzzle />
        <Group title="Style">
          <div class="columns">
            <Select label="Walls" choices={WALLS} disabled={!hasCells(state)} {...chosen("walls")} />
            <Select label="Marks" choices={MARKS} {...chosen("marks")} />
            <Check label="Black ink" {...chosen("isBlack")} />
            <Check label="Answer" {...chosen("hasAnswer")} />
          </div>
        </Group>
      </aside>
      <div class="group">
        <section class="card group uses">
          <h2>Save it, or use it</h2>
          <Select label="Paper" choices={PAPERS} {...chosen("paper")} />
          <SaveButtons
            stemOf={stemOf}
            disabled={!facts}
            unable={shown?.unable ?? []}
            write={async (format) => (await errand("Saving", "make", making(state, format)))?.file}
          />
          <p class="hint">A PDF has the puzzle on one page, and its answer on the next.</p>
          <Onward
            disabled={!facts}
            unable={shown?.unable ?? []}
            fetch={() => errand("Making the maze", "make", { ...request, hasAnswer: false })}
          />
        </section>
        <Book />
      </div>
    </>
  );
}
