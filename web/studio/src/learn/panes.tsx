/** The algorithms, side by side. */

import type { JSX } from "preact";
import { GENERATORS, SOLVERS } from "../algorithms.js";
import { Select } from "../ui/controls.js";
import { IconButton } from "../ui/icons.js";
import { Counters } from "../ui/status.js";
import type { Pane } from "../work/lesson-jobs.js";
import { BoardView } from "./board.js";
import { draft, isSmall } from "./drawing.js";
import { cursor, frame, frames } from "./playback.js";
import { lesson } from "./state.js";

/** The maze with a cheapest route, for as long as the algorithms have not run on it. */
function drafted(): Pane {
  const { cost } = draft.value;
  const sentence = cost === undefined ? "There is no route." : `A cheapest route costs ${Number(cost.toFixed(2))}.`;
  return { ...draft.value, sentence, counters: [], worklist: "", numbers: null };
}

/** In place of a solver that cannot run on the map. */
function refused(name: string): Pane & { problem: string } {
  const needs = name === "jps" ? "with no terrain and no fences" : "of another kind";
  const problem = `${SOLVERS[name as keyof typeof SOLVERS]} needs a map ${needs}.`;
  return { ...drafted(), route: [], sentence: "", problem };
}

function panesToShow(names: readonly string[]): readonly (Pane & { problem?: string })[] {
  const count = names.length;
  const filled = (panes: readonly (Pane | undefined)[]): Pane[] =>
    panes.map((pane, index) => pane ?? refused(names[index]!));
  if (frame.value) {
    return filled(frame.value.panes);
  }
  const { done, problem } = frames.state.value;
  const isSolving = lesson.state.side === "solvers";
  const isOfThisSide = done !== undefined && "maze" in done.request.subjects === isSolving;
  const last =
    isOfThisSide && problem === undefined && done.result.panes.length === count ? filled(done.result.panes) : undefined;
  if (!isSolving) {
    return last ?? [];
  }
  // The next frame of a small map is only a moment away, and anything shown in between would flicker.
  const isAlike = isSmall.value && last?.[0]?.width === draft.value.width && last[0].height === draft.value.height;
  return isAlike ? last : new Array<Pane>(count).fill(drafted());
}

function underCursor(pane: Pane): string {
  const [x, y] = cursor.value ?? [];
  if (x === undefined || y === undefined || x >= pane.width || y >= pane.height) {
    return "";
  }
  const offset = 2 * (y * pane.width + x);
  const tile = pane.tiles[offset] === 0 ? "wall" : `cost ${pane.tiles[offset + 1]}`;
  return `(${x},${y}) ${tile} ${pane.numbers ?? ""}`;
}

export function Panes(): JSX.Element {
  const { side } = lesson.state;
  const names: readonly string[] = lesson.state[side];
  const titles: Record<string, string> = side === "solvers" ? SOLVERS : GENERATORS;
  const panes = panesToShow(names);
  const rename = (renamed: readonly string[]): void => lesson.change({ [side]: renamed });
  return (
    <div class="panes" data-count={names.length}>
      {names.map((name, index) => {
        const pane = panes[index];
        return (
          <section key={index} class="pane card" aria-label={titles[name]}>
            <div class="row">
              <Select
                label={`Algorithm ${index + 1}`}
                value={name}
                choices={titles}
                onChange={(other) => rename(names.with(index, other))}
              />
              {names.length > 1 && (
                <IconButton
                  icon="close"
                  label={`Remove ${titles[name]}`}
                  onClick={() => rename(names.toSpliced(index, 1))}
                />
              )}
            </div>
            {pane && (
              <>
                <BoardView board={pane} title={titles[name]!} isEditable={side === "solvers"} />
                {pane.problem && (
                  <p class="problem" role="alert">
                    {pane.problem}
                  </p>
                )}
                <Counters counters={pane.counters} />
                <p class="sentence">{pane.sentence}</p>
                <p class="figures worklist">{pane.worklist}</p>
                <p class="figures" role={index === 0 ? "status" : undefined}>
                  {side === "solvers" && underCursor(pane)}
                </p>
              </>
            )}
          </section>
        );
      })}
    </div>
  );
}
