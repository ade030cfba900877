import * as v from "valibot";
import { GENERATORS, SOLVERS } from "../algorithms.js";
import { choice, seed, whole } from "../keeping/shapes.js";
import { Work } from "../keeping/work.js";
import { Sketch } from "../wasm/studio.js";
import { MAPS } from "./maps.js";

export const MOST_PANES = 4;
export const MOST_CELLS_ACROSS = 60;
export const MOST_TILES_ACROSS = 512;
export const SIDES = { solvers: "Find routes", generators: "Make mazes" } as const;
export const NUMBERS = { none: "None", g: "g, so far", h: "h, guess", f: "f, total" } as const;

function panes<Key extends string>(choices: Record<Key, string>): v.GenericSchema<Key[]> {
  return v.pipe(v.array(choice(choices)), v.minLength(1), v.maxLength(MOST_PANES));
}

const Lesson = v.object({
  side: choice(SIDES),
  /** The solvers' maze, in its saved form. */
  maze: v.string(),
  solvers: panes(SOLVERS),
  number: choice(NUMBERS),
  generators: panes(GENERATORS),
  cellsAcross: whole(4, MOST_CELLS_ACROSS),
  seed,
});

export type Lesson = v.InferOutput<typeof Lesson>;

export const lesson = new Work<Lesson>("learn", {
  title: "Learn",
  schema: Lesson,
  first: () => ({
    side: "solvers",
    maze: MAPS.Marsh(),
    solvers: ["bfs", "astar"],
    number: "none",
    generators: ["backtracker", "prim"],
    cellsAcross: 14,
    seed: 1,
  }),
  check: ({ maze }) => new Sketch(maze).free(),
});

/** Gives the solvers a saved maze. It throws if they cannot use it. */
export function study(maze: string, moves?: string): void {
  const sketch = new Sketch(maze, moves);
  lesson.change({ side: "solvers", maze: sketch.save() });
  sketch.free();
}
