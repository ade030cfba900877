import { Board, flatEnds, savedText } from "./board.js";
import { MOST_COST, flag, flatPositions, position, text, toPositions, whole } from "./checks.js";
import { rules } from "./rules.js";
import { Search } from "./search.js";
import type * as types from "./types.js";
import type { Position } from "./types.js";
import { Board as Inner, Search as InnerSearch } from "./wasm/core.js";

function checkedCosts(width: number, height: number, costs: ArrayLike<number | boolean>): Uint8Array {
  if (costs?.length !== width * height) {
    throw new RangeError(
      `a ${width}x${height} map needs ${width * height} costs in one flat list, row by row, not ${costs?.length}`,
    );
  }
  if (costs instanceof Uint8Array) {
    return costs;
  }
  const bytes = new Uint8Array(costs.length);
  for (let index = 0; index < bytes.length; index++) {
    const cost = costs[index];
    if (typeof cost === "boolean" || (typeof cost === "number" && (cost & MOST_COST) === cost)) {
      bytes[index] = Number(cost);
    } else if (cost !== Infinity) {
      whole(`the cost at [${index % width}, ${Math.floor(index / width)}]`, cost, MOST_COST);
    }
  }
  return bytes;
}

/**
 * A map of tiles to edit and to ask. The next answer after an edit is right.
 *
 * ```js
 * const grid = new Grid(3, 2, [1, 0, 1, 1, 5, 1]);
 * grid.findPath([0, 0], [2, 0]).cost; // 8
 * ```
 */
export class Grid extends Board<Inner> {
  /**
   * @param costs What each tile costs to enter, row by row: a whole number from 1 to 255, or true for 1. A wall is 0,
   * false or Infinity. Without them every tile is open.
   * @param options The moves that are used where a call names none.
   */
  constructor(width: number, height: number, costs?: ArrayLike<number | boolean>, options?: types.MoveOptions);
  /** @internal */
  constructor(inner: Inner);
  constructor(
    width: number | Inner,
    height?: number,
    costs?: ArrayLike<number | boolean>,
    options?: types.MoveOptions,
  ) {
    if (width instanceof Inner) {
      super(width);
      return;
    }
    const size = { width: whole("width", width), height: whole("height", height) };
    const bytes = costs === undefined ? undefined : checkedCosts(size.width, size.height, costs);
    super(new Inner(size.width, size.height, bytes, rules(options, "Move", size)));
  }

  /** Loads what `toJSON` gave. A maze of square cells becomes its tiles. */
  static fromJSON(saved: object | string): Grid {
    const level = Inner.load(savedText(saved));
    try {
      return new Grid(level.to_tiles(false));
    } finally {
      level.free();
    }
  }

  /** What a tile costs to enter, or 0 for a wall. */
  get(tile: Position): number {
    return this.inner.cost(...this.#tile(tile));
  }

  /** Sets what a tile costs to enter, with 0 for a wall. */
  set(tile: Position, cost: number): void {
    this.inner.set_cost(...this.#tile(tile), cost === Infinity ? 0 : whole("the cost", cost, MOST_COST));
  }

  /** A copy of the costs, row by row. */
  toCosts(): Uint8Array {
    return this.inner.costs();
  }

  kind(tile: Position): number {
    return this.inner.kind(...this.#tile(tile));
  }

  /** Gives a tile a number from 0 to 255, such as one for lava. It matters only to a profile. */
  setKind(tile: Position, kind: number): void {
    this.inner.set_kind(...this.#tile(tile), whole("the kind", kind, 255));
  }

  /** Sets whether a tile stops sight, as smoke does and glass does not. With null, it does if it is a wall. */
  setOpaque(tile: Position, opaque: boolean | null): void {
    this.inner.set_opaque(...this.#tile(tile), opaque === null ? null : flag("opaque", opaque));
  }

  /** Lets a step leave a tile in one direction only, or with null in any. */
  setOneWay(tile: Position, direction: types.Direction | null): void {
    this.inner.set_one_way(...this.#tile(tile), direction === null ? null : text("the direction", direction));
  }

  /** Joins opposite edges: "x" for the left and the right. */
  setWrap(edges: "x" | "y" | "xy" | "none"): void {
    this.inner.set_wrap(text("the edges", edges));
  }

  /** Adds a one-way jump, such as a portal. It is one step, and costs so much in all. */
  addLink(from: Position, to: Position, cost: number = 1): void {
    this.inner.add_link(...this.#tile(from), ...this.#tile(to), whole("the cost", cost));
  }

  /** Returns whether there was one. */
  removeLink(from: Position, to: Position): boolean {
    return this.inner.remove_link(...this.#tile(from), ...this.#tile(to));
  }

  /** The search of `findPath`, to be run a little at a time. It does nothing yet, and it follows edits. */
  search(start: Position, goal: Position | readonly Position[], options?: types.RouteOptions): Search {
    return new Search(new InnerSearch(flatEnds(start, goal, this), rules(options, "Route", this)), this);
  }

  /** Why `findPath` reaches no goal, or null if it can. */
  explain(start: Position, goal: Position | readonly Position[], options?: types.RouteOptions): types.Impasse | null {
    const numbers = this.inner.explain(flatEnds(start, goal, this), rules(options, "Route", this));
    if (!numbers) {
      return null;
    }
    const [closest, itsGoal] = toPositions(numbers.subarray(0, 4));
    return { region: numbers[4]!, closest: closest!, goal: itsGoal! };
  }

  /**
   * Makes one kind of unit's routes to a single goal much faster. Call it once for each kind. The index follows edits.
   * @returns Why routes will still come from plain search, or null.
   */
  buildIndex(options?: types.IndexOptions): string | null {
    return this.inner.build_index(rules(options, "Index", this)) ?? null;
  }

  /** What it costs to walk from each tile to its nearest source, row by row, with Infinity where there is no way. */
  distances(sources: Position | readonly Position[], options?: types.FieldOptions): Float64Array {
    return this.inner.distances(this.#sources(sources), rules(options, "Field", this));
  }

  /** Each tile's next step toward its nearest source, or with `flee` away, as `y * width + x`. It is -1 for none. */
  flow(sources: Position | readonly Position[], options?: types.FlowOptions): Int32Array {
    return this.inner.flow(this.#sources(sources), rules(options, "Flow", this));
  }

  /** Where a unit can go with so many points of movement: each tile with its cost, in reading order. */
  reach(start: Position, points: number, options?: types.RangeOptions): [x: number, y: number, cost: number][] {
    const limit = points === Infinity ? points : whole("the points", points);
    const numbers = this.inner.reach(...this.#tile(start), limit, rules(options, "Range", this));
    const entry = (first: number) =>
      [numbers[first]!, numbers[first + 1]!, numbers[first + 2]!] as [number, number, number];
    return Array.from({ length: numbers.length / 3 }, (_, index) => entry(3 * index));
  }

  /** The tiles that can be seen from one, with the walls that stop the view. */
  view(origin: Position, options?: types.ViewOptions): Position[] {
    return toPositions(this.inner.view(...this.#tile(origin), rules(options, "View", this)));
  }

  /** Whether nothing opaque lies between two tiles. */
  canSee(from: Position, to: Position, options?: types.SightOptions): boolean {
    return this.inner.can_see(...this.#tile(from), ...this.#tile(to), rules(options, "Sight", this));
  }

  /** The tiles of a straight line, with both its ends, whatever is in the way. */
  line(from: Position, to: Position, options?: types.LineOptions): Position[] {
    return toPositions(this.inner.line(...this.#tile(from), ...this.#tile(to), rules(options, "Line", this)));
  }

  #tile(at: Position): Position {
    return position("the tile", at, this);
  }

  #sources(sources: Position | readonly Position[]): Uint32Array {
    return Uint32Array.from(flatPositions("the source", sources, this));
  }
}

/** `whose` names what needs it, for the message. */
export function checkedGrid(whose: string, grid: Grid): Grid {
  if (!(grid instanceof Grid)) {
    throw new TypeError(`${whose} needs a Grid; for a maze, use its toGrid()`);
  }
  return grid;
}
