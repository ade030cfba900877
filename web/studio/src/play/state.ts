import * as v from "valibot";
import { bytes, randomSeed, seed, whole } from "../keeping/shapes.js";
import { Work } from "../keeping/work.js";
import { Game, best_scores, practice_maze } from "../wasm/studio.js";

export const LEVELS = 10;

const Adventure = v.object({
  seed,
  /** The one that it began on. */
  level: whole(1, LEVELS),
  /** The game so far, as the program's replay. */
  replay: v.nullable(v.string()),
});

export const adventure = new Work("play", {
  title: "Ten levels",
  schema: Adventure,
  first: () => ({ seed: randomSeed(), level: 1, replay: null }),
  check: ({ seed, level, replay }) => new Game(seed, level, replay, "").free(),
  shared: (state) => ({ ...state, replay: null }),
});

/** The table is the program's file of scores, or empty. No link or Undo touches it. */
export const scores = new Work("scores", {
  schema: v.object({ table: v.string() }),
  first: () => ({ table: "" }),
  check: ({ table }) => void best_scores(table),
});

export const beat = new Work("patrol", {
  title: "The patrol",
  schema: v.object({ seed }),
  first: () => ({ seed: randomSeed() }),
});

const Tracing = v.object({
  maze: v.string(),
  /** The picture to trace it on, and the part of the maze's plane that this covers. Without one, the maze is drawn. */
  backdrop: v.nullable(v.object({ file: bytes, margin: v.number(), width: v.number(), height: v.number() })),
  /** The x and the y of each position of the line. */
  trail: v.array(whole(0, 2 ** 30)),
});

export function practice(): v.InferOutput<typeof Tracing> {
  return { maze: practice_maze("backtracker", 12, 12, 0, randomSeed()), backdrop: null, trail: [] };
}

export const tracing = new Work<v.InferOutput<typeof Tracing>>("trace", {
  title: "Trace a maze",
  schema: Tracing,
  first: practice,
  shared: ({ maze }) => ({ maze, backdrop: null, trail: [] }),
});
