/** What a grid and a maze share. */

import { type Size, flatPositions, position, toPositions } from "./checks.js";
import { Handle } from "./handle.js";
import { rules } from "./rules.js";
import type { Place, Position, Route, RouteOptions } from "./types.js";
import type { Board as Core } from "./wasm/core.js";

const STATUSES = ["found", "partial", "gave_up"] as const;

/** What every map has in wasm. */
export type Searched = Pick<Core, "size" | "floors" | "find_path" | "neighbours" | "save" | "free">;

export abstract class Board<Inner extends Searched> extends Handle<Inner> {
  readonly width: number;
  readonly height: number;

  /** @internal */
  protected constructor(inner: Inner) {
    super(inner);
    const size = inner.size();
    this.width = size[0]!;
    this.height = size[1]!;
  }

  /** The number of equal floors that its rows are, first to last. Only links join two. */
  get floors(): number {
    return this.inner.floors();
  }

  /** Where a position of the whole plane is on its floor, and that floor. */
  floorOf(at: Place): [x: number, y: number, floor: number] {
    const [x, y] = position("the position", at, this);
    const height = this.height / this.floors;
    return [x, y % height, Math.floor(y / height)];
  }

  /** A cheapest route to the goal, or to the nearest of several. It is null if there is none. */
  findPath(start: Place, goal: Place | readonly Place[], options?: RouteOptions): Route | null {
    return this.routeBetween(flatEnds(start, goal, this), options);
  }

  /** @internal */
  protected routeBetween(ends: Uint32Array, options: RouteOptions | undefined): Route | null {
    return toRoute(this.inner.find_path(ends, rules(options, "Route", this)));
  }

  /** The positions that one step can reach by the map's own moves. Links are not among them. */
  neighbours(at: Place): Position[] {
    return toPositions(this.inner.neighbours(...position("the position", at, this)));
  }

  /** Its maze JSON, which the program and the other packages read too. */
  toJSON(): object {
    return JSON.parse(this.inner.save()) as object;
  }
}

/** The text of what `toJSON` gave, or of its JSON. */
export function savedText(saved: object | string): string {
  return typeof saved === "string" ? saved : (JSON.stringify(saved) ?? "null");
}

/** The start and then the goals. */
export function flatEnds(start: Place, goal: Place | readonly Place[], map: Size): Uint32Array {
  const origin = position("the start", start, map);
  const ends = flatPositions("the goal", goal, map);
  ends.unshift(origin[0], origin[1]);
  // The glue copies from any list of numbers, and a typed array would cost more to make than a short search.
  return ends as unknown as Uint32Array;
}

export function toRoute(numbers: Float64Array | undefined): Route | null {
  if (!numbers) {
    return null;
  }
  return { status: STATUSES[numbers[2]!]!, cost: numbers[0]!, steps: numbers[1]!, path: toPositions(numbers, 3) };
}
