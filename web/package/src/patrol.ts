import { savedText } from "./board.js";
import { flatPositions, position, toPositions } from "./checks.js";
import { type Grid, checkedGrid } from "./grid.js";
import { Handle } from "./handle.js";
import { rules } from "./rules.js";
import type { PatrolOptions, Place, Position } from "./types.js";
import { Patrol as Inner } from "./wasm/core.js";

/** A round of waypoints, walked by cheapest routes. It follows edits, and skips a waypoint that it cannot reach. */
export class Patrol extends Handle<Inner> {
  readonly grid: Grid;

  constructor(grid: Grid, waypoints: readonly Place[], options?: PatrolOptions);
  /** @internal */
  constructor(grid: Grid, inner: Inner);
  constructor(grid: Grid, waypoints: readonly Place[] | Inner, options?: PatrolOptions) {
    const board = checkedGrid("a patrol", grid).inner;
    const stops = (given: readonly Place[]) => Uint32Array.from(flatPositions("a waypoint", given, grid));
    super(waypoints instanceof Inner ? waypoints : new Inner(board, stops(waypoints), rules(options, "Patrol", grid)));
    this.grid = grid;
  }

  /** Loads what `toJSON` gave onto its grid, which is saved apart. It goes on as it would have. */
  static fromJSON(saved: object | string, grid: Grid): Patrol {
    return new Patrol(grid, Inner.load(savedText(saved)));
  }

  toJSON(): object {
    return JSON.parse(this.inner.save()) as object;
  }

  /** The tile to step to from `at`. It is `at` itself if no other waypoint can be reached. */
  next(at: Place): Position {
    return toPositions(this.inner.next(this.grid.inner, ...position("the position", at, this.grid)))[0]!;
  }
}
