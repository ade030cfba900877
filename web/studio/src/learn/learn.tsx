/** Learn: algorithms at work, on a map that can be drawn on. */

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { GENERATORS, SOLVERS } from "../algorithms.js";
import { messageOf, notify } from "../notices.js";
import { Action, Check, FileButton, Group, NumberField, Segments, Select, Slider } from "../ui/controls.js";
import { Seed } from "../ui/seed.js";
import { LiveStatus } from "../ui/status.js";
import { ZoomButtons } from "../ui/viewport.js";
import { Cancelled } from "../work/background.js";
import { KEYS, zoom } from "./board.js";
import { TOOLS, draft, hasDiagonals, resize, terrainCost, tool } from "./drawing.js";
import { openMap, saveLesson } from "./files.js";
import { MAPS } from "./maps.js";
import { Panes } from "./panes.js";
import { followLesson, frames, subjects, tutor } from "./playback.js";
import { MOST_CELLS_ACROSS, MOST_PANES, MOST_TILES_ACROSS, NUMBERS, SIDES, lesson, study } from "./state.js";
import { Legend, Transport } from "./transport.js";

function addAlgorithm(): void {
  const { side } = lesson.state;
  const names: readonly string[] = lesson.state[side];
  const next = Object.keys(side === "solvers" ? SOLVERS : GENERATORS).find((name) => !names.includes(name));
  lesson.change({ [side]: [...names, next] });
}

async function solveFirstMaze(): Promise<void> {
  try {
    study(await tutor.run("finishedMaze", subjects.value!));
  } catch (error) {
    if (!(error instanceof Cancelled)) {
      notify(messageOf(error));
    }
  }
}

const COSTS = Object.fromEntries([2, 3, 4, 5, 6, 7, 8, 9].map((cost) => [cost, `Cost ${cost}`]));

function Tools(): JSX.Element {
  const isSolving = lesson.state.side === "solvers";
  return (
    <div class="tools">
      {isSolving && (
        <Segments label="Tool" value={tool.value} choices={TOOLS} onChange={(chosen) => (tool.value = chosen)} />
      )}
      {isSolving && tool.value === "terrain" ? (
        <Select
          label="Cost to enter"
          choices={COSTS}
          value={String(terrainCost.value)}
          onChange={(chosen) => (terrainCost.value = Number(chosen))}
        />
      ) : (
        <ZoomButtons zoom={zoom} />
      )}
    </div>
  );
}

function BoardSize(): JSX.Element {
  const { width, height } = draft.value;
  const range = { least: 2, most: MOST_TILES_ACROSS };
  return (
    <div class="columns">
      <NumberField label="Tiles across" {...range} value={width} onChange={(across) => resize(across!, height)} />
      <NumberField label="Tiles down" {...range} value={height} onChange={(down) => resize(width, down!)} />
    </div>
  );
}

function SolverSettings(): JSX.Element {
  const moves = hasDiagonals.value ? "8" : "4";
  return (
    <>
      <Group title="Map">
        <div class="columns fluid maps">
          {Object.entries(MAPS).map(([title, map]) => (
            <button key={title} onClick={() => study(map(), moves)}>
              {title}
            </button>
          ))}
        </div>
        <BoardSize />
        <div class="columns">
          <FileButton label="Open a map" takesSeveral onFiles={(files) => void openMap(files)} />
          <Action act={saveLesson}>Save the map</Action>
        </div>
      </Group>
      <Group title="Rules and numbers">
        <Check
          label="Diagonal moves"
          value={hasDiagonals.value}
          onChange={(allowed) => study(lesson.state.maze, allowed ? "8" : "4")}
        />
        <Select
          label="Numbers on the tiles"
          value={lesson.state.number}
          choices={NUMBERS}
          onChange={(number) => lesson.change({ number })}
        />
        <p class="hint">
          Draw on a map, or drag the dot and the star. Rest a finger before you draw up or down. Zoom in if the numbers
          do not show.
        </p>
        <p class="hint">{KEYS}</p>
      </Group>
    </>
  );
}

function GeneratorSettings(): JSX.Element {
  const { cellsAcross } = lesson.state;
  return (
    <Group title="Maze">
      <Slider
        label="Cells across"
        least={4}
        most={MOST_CELLS_ACROSS}
        value={cellsAcross}
        shown={String(cellsAcross)}
        onChange={(cellsAcross) => lesson.adjust({ cellsAcross })}
      />
      <Seed work={lesson} />
      <button onClick={() => void solveFirstMaze()}>Find routes in the first maze</button>
    </Group>
  );
}

export function Learn(): JSX.Element {
  useLayoutEffect(followLesson, []);
  const { side } = lesson.state;
  return (
    <>
      <div class="stage">
        <Transport />
        <LiveStatus live={frames} label="Running the algorithms" />
        <Tools />
        <Panes />
        <Legend />
      </div>
      <aside class="card" aria-label="Settings">
        <Group title="Watch algorithms">
          <Segments label="What to watch" value={side} choices={SIDES} onChange={(side) => lesson.change({ side })} />
          <button disabled={lesson.state[side].length >= MOST_PANES} onClick={addAlgorithm}>
            Add one to the race
          </button>
        </Group>
        {side === "solvers" ? <SolverSettings /> : <GeneratorSettings />}
      </aside>
    </>
  );
}
