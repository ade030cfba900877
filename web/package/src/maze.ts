import { Board, type Searched, savedText } from "./board.js";
import { requireObject, seedText, text, toJson, toPositions } from "./checks.js";
import { Grid } from "./grid.js";
import type { MazeOptions, Position, Room, Route, RouteOptions } from "./types.js";
import { Board as Core, generate as generateInCore } from "./wasm/core.js";

/** The core's board, or what stands in for it while a file is in doubt. */
export interface Inner
  extends Searched, Pick<Core, "scale" | "cell_shape" | "start" | "goals" | "to_tiles" | "to_text"> {
  /** Only while it is in doubt: the saved form of its likeliest reading, to draw a route on. */
  likeliest?(): string;
}

/**
 * A maze with its start and its goals, which never changes.
 *
 * Its positions count cells if its walls lie between them, as those of a generated maze do. In `toTiles` and `toGrid`
 * the cell [x, y] is the tile [2x + 1, 2y + 1].
 */
export class Maze extends Board<Inner> {
  /** The shape of its cells, or null if its walls are tiles. */
  readonly shape: NonNullable<MazeOptions["shape"]> | null;

  private constructor(
    inner: Inner,
    /** The seed that it was just generated from, as text. */
    readonly seed: string | null = null,
    /** The rooms of a dungeon that was just generated. */
    readonly rooms: readonly Room[] = [],
    /** What had to be tidied in its mask. */
    readonly warnings: readonly string[] = [],
  ) {
    super(inner);
    this.shape = (inner.cell_shape() ?? null) as Maze["shape"];
  }

  get start(): Position | null {
    return toPositions(this.inner.start())[0] ?? null;
  }

  /** Reaching any one of them will do. */
  get goals(): readonly Position[] {
    return toPositions(this.inner.goals());
  }

  /** The factor by which its file's costs were multiplied. Its routes are divided by it, and `toGrid` is not. */
  get scale(): number {
    return this.inner.scale();
  }

  /** @internal */
  protected override routeBetween(ends: Uint32Array, options: RouteOptions | undefined): Route | null {
    const route = super.routeBetween(ends, options);
    return route && { ...route, cost: route.cost / this.scale };
  }

  /** @internal */
  static of(inner: Inner): Maze {
    return new Maze(inner);
  }

  /** Loads what `toJSON` gave, or the program's maze JSON. */
  static fromJSON(saved: object | string): Maze {
    return new Maze(Core.load(savedText(saved)));
  }

  /** @internal */
  static generated(options: MazeOptions<unknown>, generateIn: (options: string) => string): Maze {
    requireObject(options);
    const seed = seedText(options.seed);
    const [saved, rooms, warnings] = JSON.parse(generateIn(toJson({ ...options, seed, mask: maskOf(options.mask) })));
    return new Maze(Core.load(saved), seed, rooms, warnings);
  }

  /** A cheapest route between its own ends, or null if there is none. */
  solve(options?: RouteOptions): Route | null {
    return this.routeBetween(new Uint32Array(), options);
  }

  /** The same maze with its walls as tiles. */
  toTiles(): Maze {
    return new Maze(this.inner.to_tiles(true));
  }

  /** Its tiles, to edit and to ask more of. */
  toGrid(): Grid {
    return new Grid(this.inner.to_tiles(false));
  }

  /** The maze as rows of `#`. `draw`, in the second module, writes every other format. */
  toText(): string {
    return this.inner.to_text();
  }
}

/** @internal */
export function maskOf(mask: unknown): object | undefined {
  if (mask instanceof Grid) {
    return { tiles: mask.inner.save() };
  }
  if (mask instanceof Uint8Array) {
    // A Buffer would turn itself into an object.
    return { file: Array.from(mask) };
  }
  return mask === undefined || mask === null ? undefined : { name: text("mask", mask) };
}

/**
 * Makes a maze, a cave or a dungeon.
 *
 * ```js
 * generate({ width: 20, height: 10, algorithm: "wilson", seed: 7 }).toText();
 * ```
 */
export function generate(options: MazeOptions = {}): Maze {
  return Maze.generated(options, generateInCore);
}
