/** Learn: algorithms at work, on a map that can be drawn on. */

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { GENERATORS, SOLVERS } from "../algorithms.js";
import { messageOf, notify } from "../notices.js";
import { Check, Group, Segments, Select, Slider } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { Seed } from "../ui/seed.js";
import { LiveStatus } from "../ui/status.js";
import { Cancelled } from "../work/background.js";
import { TOOLS, hasDiagonals, terrainCost, tool } from "./drawing.js";
import { MAPS } from "./maps.js";
import { Panes } from "./panes.js";
import { followLesson, frames, subjects, tutor } from "./playback.js";
import { MOST_CELLS_ACROSS, MOST_PANES, NUMBERS, SIDES, lesson, study } from "./state.js";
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

function Tools(): JSX.Element {
  const cost = terrainCost.value;
  return (
    <div class="row tools">
      <Segments label="Tool" value={tool.value} choices={TOOLS} onChange={(chosen) => (tool.value = chosen)} />
      {tool.value === "terrain" ? (
        <Slider
          label="Cost to enter"
          least={2}
          most={9}
          value={cost}
          shown={String(cost)}
          onChange={(chosen) => (terrainCost.value = chosen)}
        />
      ) : (
        <p class="hint">Draw on a map, or drag the dot and the star.</p>
      )}
    </div>
  );
}

function SolverSettings(): JSX.Element {
  const moves = hasDiagonals.value ? "8" : "4";
  return (
    <>
      <Group title="Start from">
        <div class="columns three">
          {Object.entries(MAPS).map(([title, map]) => (
            <button key={title} onClick={() => study(map(), moves)}>
              {title}
            </button>
          ))}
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
        <button onClick={() => download("lesson.json", lesson.state.maze)}>Save the map</button>
        <p class="hint">By keyboard, on a map: the arrows move, Space draws, and Shift drags.</p>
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
        {side === "solvers" && <Tools />}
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
