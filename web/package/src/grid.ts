import { Board, flatEnds, savedText } from "./board.js";
import {
  MOST_COST,
  flag,
  flatPositions,
  position,
  requireObject,
  text,
  toPositions,
  whole,
  wholeCost,
} from "./checks.js";
import { rules } from "./rules.js";
import { Search } from "./search.js";
import type * as types from "./types.js";
import type { Place, Position } from "./types.js";
import { Board as Inner, Search as InnerSearch } from "./wasm/core.js";

const DIRECTIONS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
/** How wasm takes a step that is left to the tile. */
const NO_COST = -1;

function checkedCosts(width: number, height: number, costs: ArrayLike<number | boolean>): Uint8Array | Uint16Array {
  if (costs?.length !== width * height) {
    throw new RangeError(
      `a ${width}x${height} map needs ${width * height} costs in one flat list, row by row, not ${costs?.length}`,
    );
  }
  if (costs instanceof Uint8Array || costs instanceof Uint16Array) {
    return costs;
  }
  const numbers = new Uint16Array(costs.length);
  for (let index = 0; index < numbers.length; index++) {
    const cost = costs[index];
    if (typeof cost === "boolean" || (typeof cost === "number" && (cost & MOST_COST) === cost)) {
      numbers[index] = Number(cost);
    } else if (cost !== Infinity) {
      whole(`the cost at [${index % width}, ${Math.floor(index / width)}]`, cost, MOST_COST);
    }
  }
  return numbers;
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
   * @param costs What each tile costs to enter, row by row: a whole number from 1 to 65,535, or true for 1. A wall
   * is 0, false or Infinity. Without them every tile is open.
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
    const checked = costs === undefined ? undefined : checkedCosts(size.width, size.height, costs);
    const [narrow, wide] = checked instanceof Uint8Array ? [checked, undefined] : [undefined, checked];
    super(new Inner(size.width, size.height, narrow, wide, rules(options, "Move", size)));
  }

  /** Loads what `toJSON` gave. A maze of square cells becomes its tiles. */
  static fromJSON(saved: object | string): Grid {
    const parsed: unknown = typeof saved === "string" && saved.includes('"tables"') ? JSON.parse(saved) : saved;
    if (parsed instanceof Object && "tables" in parsed) {
      const { tables, ...map } = parsed as { tables: object };
      return new Grid(Inner.load_indexed(JSON.stringify({ ...tables, map })));
    }
    const level = Inner.load(savedText(saved));
    try {
      return new Grid(level.to_tiles(false));
    } finally {
      level.free();
    }
  }

  /** Its maze JSON. The key `tables` says how to build any index again, so that a loaded grid gives the same routes. */
  override toJSON(): object {
    const { map, ...tables } = JSON.parse(this.inner.save_indexed()) as { map: object; units: unknown[] };
    return tables.units.length > 0 ? { ...map, tables } : map;
  }

  /** What a tile costs to enter, or 0 for a wall. */
  get(tile: Place): number {
    return this.inner.cost(...this.#tile(tile));
  }

  /** Sets what a tile costs to enter, with 0 for a wall. */
  set(tile: Place, cost: number): void {
    this.inner.set_cost(...this.#tile(tile), wholeCost("the cost", cost));
  }

  /** A copy of the costs, row by row. They are bytes if none is past 255. */
  toCosts(): Uint8Array | Uint16Array {
    const costs = this.inner.costs();
    return costs.every((cost) => cost <= 255) ? new Uint8Array(costs) : costs;
  }

  /** Divides the rows into so many equal floors. A position can then be given as `[x, y, floor]`. */
  setFloors(floors: number): void {
    this.inner.set_floors(whole("the floors", floors));
  }

  /** What one step has been given for its own cost. It is 0 if it is forbidden, and null if it has none. */
  step(tile: Place, direction: types.Direction): number | null {
    return this.inner.step(...this.#step(tile, direction)) ?? null;
  }

  /**
   * Gives one step its own cost, in place of that of the tile that it enters. 0 forbids it, and null gives it back to
   * the tile. A diagonal still multiplies it by its length, and the step back is another step.
   */
  setStep(tile: Place, direction: types.Direction, cost: number | null): void {
    const [x, y, way] = this.#step(tile, direction);
    this.inner.set_steps(way, Int32Array.of(x, y, cost === null ? NO_COST : wholeCost("the cost", cost)));
  }

  /** Sets every step of the grid's moves, or of those that are named, to what a function gives for its two tiles. */
  setSteps(cost: (from: Position, to: Position) => number | null, options?: types.MoveOptions): void {
    const edits = DIRECTIONS.map((direction) => {
      const ends = this.inner.steps_toward(direction, rules(options, "Move", this));
      const steps = new Int32Array((ends.length / 4) * 3);
      for (let step = 0; 4 * step < ends.length; step++) {
        const x = (steps[3 * step] = ends[4 * step]!);
        const y = (steps[3 * step + 1] = ends[4 * step + 1]!);
        const given = cost([x, y], [ends[4 * step + 2]!, ends[4 * step + 3]!]);
        steps[3 * step + 2] = given === null ? NO_COST : wholeCost(`the cost ${direction} from [${x}, ${y}]`, given);
      }
      return [direction, steps] as const;
    });
    // Nothing changes until every cost is known to be good.
    edits.forEach((edit) => this.inner.set_steps(...edit));
  }

  /** Puts a fence on a side of a tile, or takes it down. It forbids the step each way, and no diagonal slips past it. */
  setFence(tile: Place, side: types.Direction, up: boolean = true, options: types.FenceOptions = {}): void {
    requireObject(options);
    const { opaque, ...others } = options;
    const isOpaque = flag("up", up) ? flag("opaque", opaque ?? false) : null;
    this.inner.set_fence(...this.#step(tile, side), isOpaque, rules(others, "Line", this));
  }

  stepKind(tile: Place, direction: types.Direction): number {
    return this.inner.step_kind(...this.#step(tile, direction));
  }

  /** Gives one step a number from 0 to 255, such as one for a river. It matters only to a profile. */
  setStepKind(tile: Place, direction: types.Direction, kind: number): void {
    this.inner.set_step_kind(...this.#step(tile, direction), whole("the kind", kind, 255));
  }

  kind(tile: Place): number {
    return this.inner.kind(...this.#tile(tile));
  }

  /** Gives a tile a number from 0 to 255, such as one for lava. It matters only to a profile. */
  setKind(tile: Place, kind: number): void {
    this.inner.set_kind(...this.#tile(tile), whole("the kind", kind, 255));
  }

  /** Sets whether a tile stops sight, as smoke does and glass does not. With null, it does if it is a wall. */
  setOpaque(tile: Place, opaque: boolean | null): void {
    this.inner.set_opaque(...this.#tile(tile), opaque === null ? null : flag("opaque", opaque));
  }

  /** Lets a step leave a tile in one direction only, or with null in any. */
  setOneWay(tile: Place, direction: types.Direction | null): void {
    this.inner.set_one_way(...this.#tile(tile), direction === null ? null : text("the direction", direction));
  }

  /** Joins opposite edges: "x" for the left and the right. */
  setWrap(edges: "x" | "y" | "xy" | "none"): void {
    this.inner.set_wrap(text("the edges", edges));
  }

  /** Adds a one-way jump, such as a stair. It is one step, and costs so much in all. Its kind matters to a profile. */
  addLink(from: Place, to: Place, cost: number = 1, kind: number = 0): void {
    this.inner.add_link(...this.#tile(from), ...this.#tile(to), whole("the cost", cost), whole("the kind", kind, 255));
  }

  /** Returns whether there was one. */
  removeLink(from: Place, to: Place): boolean {
    return this.inner.remove_link(...this.#tile(from), ...this.#tile(to));
  }

  /** The search of `findPath`, to be run a little at a time. It does nothing yet, and it follows edits. */
  search(start: Place, goal: Place | readonly Place[], options?: types.RouteOptions): Search {
    return new Search(new InnerSearch(flatEnds(start, goal, this), rules(options, "Route", this)), this);
  }

  /** Why `findPath` reaches no goal, or null if it can. */
  explain(start: Place, goal: Place | readonly Place[], options?: types.RouteOptions): types.Impasse | null {
    const numbers = this.inner.explain(flatEnds(start, goal, this), rules(options, "Route", this));
    if (!numbers) {
      return null;
    }
    const [closest, itsGoal] = toPositions(numbers.subarray(0, 4));
    return { region: numbers[4]!, closest: closest!, goal: itsGoal! };
  }

  /** Whether `findPath` would find a route. Between edits, that mostly takes no search. */
  connected(start: Place, goal: Place | readonly Place[], options?: types.RouteOptions): boolean {
    return this.inner.connected(flatEnds(start, goal, this), rules(options, "Route", this));
  }

  /** Whether closing some tiles would leave no route, where there is one now. The grid does not change. */
  wouldBlock(
    tiles: Place | readonly Place[],
    start: Place,
    goal: Place | readonly Place[],
    options?: types.RouteOptions,
  ): boolean {
    const closed = flatPositions("the tile", tiles, this) as unknown as Uint32Array;
    return this.inner.would_block(closed, flatEnds(start, goal, this), rules(options, "Route", this));
  }

  /** The positions that are joined to a tile, or null where the unit cannot stand. */
  region(tile: Place, options?: types.RegionOptions): types.Region | null {
    const numbers = this.inner.region(...this.#tile(tile), rules(options, "Region", this));
    return numbers ? { id: numbers[0]!, size: numbers[1]! } : null;
  }

  /** Each position without which its region would fall apart, in reading order. */
  chokepoints(options?: types.RegionOptions): Position[] {
    return toPositions(this.inner.chokepoints(rules(options, "Region", this)));
  }

  /**
   * Makes one kind of unit's routes to a single goal much faster. Call it once for each kind. The index follows edits.
   * @returns Why routes will still come from plain search, or null.
   */
  buildIndex(options?: types.IndexOptions): string | null {
    return this.inner.build_index(rules(options, "Index", this)) ?? null;
  }

  /** What it costs to walk from each tile to its nearest source, row by row, with Infinity where there is no way. */
  distances(sources: Place | readonly Place[], options?: types.FieldOptions): Float64Array {
    return this.inner.distances(this.#sources(sources), rules(options, "Field", this));
  }

  /** Each tile's next step toward its nearest source, or with `flee` away, as `y * width + x`. It is -1 for none. */
  flow(sources: Place | readonly Place[], options?: types.FlowOptions): Int32Array {
    return this.inner.flow(this.#sources(sources), rules(options, "Flow", this));
  }

  /** Where a unit can go with so many points of movement: each tile with its cost, in reading order. */
  reach(start: Place, points: number, options?: types.RangeOptions): [x: number, y: number, cost: number][] {
    const limit = points === Infinity ? points : whole("the points", points);
    const numbers = this.inner.reach(...this.#tile(start), limit, rules(options, "Range", this));
    const entry = (first: number) =>
      [numbers[first]!, numbers[first + 1]!, numbers[first + 2]!] as [number, number, number];
    return Array.from({ length: numbers.length / 3 }, (_, index) => entry(3 * index));
  }

  /** The tiles that can be seen from one, with the walls that stop the view. */
  view(origin: Place, options?: types.ViewOptions): Position[] {
    return toPositions(this.inner.view(...this.#tile(origin), rules(options, "View", this)));
  }

  /** Whether nothing opaque lies between two tiles. */
  canSee(from: Place, to: Place, options?: types.SightOptions): boolean {
    return this.inner.can_see(...this.#tile(from), ...this.#tile(to), rules(options, "Sight", this));
  }

  /** The tiles of a straight line, with both its ends, whatever is in the way. */
  line(from: Place, to: Place, options?: types.LineOptions): Position[] {
    return toPositions(this.inner.line(...this.#tile(from), ...this.#tile(to), rules(options, "Line", this)));
  }

  #tile(at: Place): Position {
    return position("the tile", at, this);
  }

  #step(tile: Place, direction: types.Direction): [x: number, y: number, direction: string] {
    return [...this.#tile(tile), text("the direction", direction)];
  }

  #sources(sources: Place | readonly Place[]): Uint32Array {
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
