/** The second module, which is much larger than the core: reading any file, pictures, books and plans. */

import { Board } from "./board.js";
import { position, requireObject, seedText, shown, toJson, whole } from "./checks.js";
import type { Grid } from "./grid.js";
import { Maze, maskOf } from "./maze.js";
import type { MazeOptions, MoveOptions, Position, Seed } from "./types.js";
import { unsettled } from "./unsettled.js";
import * as wasm from "./wasm/pictures.js";

export type Contents = Uint8Array | ArrayBuffer | string;
/** A built-in shape, a word, the open tiles of a grid, or the bytes of a picture or a text. */
export type Mask = "triangle" | "hexagon" | `word:${string}` | Grid | Uint8Array;

/** A line through some pixels of a picture, which adds a wall or removes one. */
export interface Stroke {
  kind: "wall" | "floor";
  points: readonly Position[];
  /** In pixels. By default a wall is as thick as the picture's own, and floor a third of a corridor. */
  width?: number;
}

/** Each settles a doubt, as the program's flag of that name does. */
export interface ReadOptions {
  /** Ends in place of the file's own. In a picture they are pixels. */
  start?: Position;
  goals?: readonly Position[];
  /** Two opposite corners of the part of a picture to read. Positions still count in the whole picture. */
  crop?: readonly [Position, Position];
  /** A later one covers an earlier one. */
  strokes?: readonly Stroke[];
  /** Such as "text", "tiled", "ldtk" or "ros". */
  format?: string;
  /** Their symbols. For a picture, "dark", "light" or "faint". */
  wall?: string | number;
  floor?: string | number;
  /** Symbols with their costs, such as `{ "~": 5 }`. */
  costs?: Record<string, number>;
  /** Whether each digit is its own cost. */
  digitCosts?: boolean;
  /** Multiplies the costs and rounds them, so that they can be fractions. A route's cost is in the file's units. */
  scale?: number | "auto";
  /** How many equal floors its rows are. */
  floors?: number;
  arrows?: boolean;
  strict?: boolean;
  level?: string;
  layers?: readonly string[];
  properties?: readonly string[];
  tileIds?: readonly number[];
  /** Each file that a map refers to, by its name: an editor's tilesets, or the picture of a ROS map. */
  tilesets?: Record<string, Contents>;
  /** The answers to doubts, each one of a doubt's `assumptions`, such as "Rocks=wall". */
  assume?: string | readonly string[];
}

/** What is thrown where the answer depends on how a file is read. */
export interface Doubt extends RangeError {
  /** Its two answers, the likelier first. Either settles it as the option `assume`. */
  assumptions: [likelier: string, other: string];
}

export interface Reading {
  /** A picture's is in pixels. While there are `doubts`, it throws one for whatever differs between the readings. */
  maze: Maze;
  /** The questions that the file leaves open. */
  doubts: Doubt[];
  /** The maze of square cells that a picture shows, if it is clear. */
  cells: Maze | null;
  format: string;
  /** What the reader had to assume, which its user should be told. */
  warnings: string[];
  /** What the file holds and the maze does not. */
  skipped: string[];
}

export interface DrawOptions {
  /** The default is "png". */
  format?: "png" | "svg" | "pdf" | "json" | "tmj" | "tmx" | "text" | "plus" | "box" | "micromouse" | "movingai";
  /** Every position of a route to draw. */
  path?: readonly Position[];
  /** The picture that the maze was read from, to draw the route on. */
  over?: Contents;
  /** Such as "rounded" or "tubes,arrows". */
  style?: string;
  ink?: "black" | "colour";
  /** Whether each place is coloured by its distance from the start. */
  heat?: boolean;
  cellPixels?: number;
}

export interface Section {
  title?: string;
  introduction?: string;
  /** Your own mazes, in place of made ones. */
  mazes?: readonly Maze[];
  count?: number;
  /** A level, or a range such as "2..8". */
  difficulty?: number | string;
  /** They take turns, and so do the masks. */
  shapes?: readonly (NonNullable<MazeOptions["shape"]> | "mixed")[];
  masks?: readonly Mask[];
  designed?: boolean;
  weave?: number;
  style?: string;
  perPage?: number;
}

export interface BookOptions {
  sections?: readonly Section[];
  /** What is printed in place of the usual words, such as `title`, `subtitle`, `author` and `copyright`. */
  words?: Record<string, string>;
  seed?: Seed;
  /** Such as "a4" or "6x9". */
  paper?: string;
  /** Lengths, such as "15mm". */
  margin?: string;
  gutter?: string;
  bleed?: string;
  /** Makes the file that this press asks for, and refuses a book that it would not print. */
  printer?: "kdp" | "lulu";
  ink?: "black" | "colour";
  cover?: boolean;
  titlePage?: boolean;
  answersPerPage?: number;
  /** A font file, for letters that DejaVu lacks. */
  font?: Contents;
  onProgress?: (done: number, total: number) => void;
}

export interface Book {
  pdf: Uint8Array;
  pages: number;
  seed: string;
  /** What had to be tidied in its masks. */
  warnings: string[];
}

export interface PlanOptions extends MoveOptions {
  /** The most time to spend on improving the plan. The default is 5. */
  seconds?: number;
  seed?: Seed;
}

export interface Plan {
  /** It is "gave_up" if the time ran out first. */
  status: "found" | "unreachable" | "gave_up";
  /** Each agent's position at every tick. */
  paths: Position[][];
  makespan: number | null;
  /** What the agents' moves cost, and 1 for each tick that one waits before it stays on its goal. */
  sumOfCosts: number | null;
  /** What the agents' routes would cost if each were alone. */
  lowerBound: number | null;
}

function bytesOf(file: Contents): Uint8Array {
  if (typeof file === "string") {
    return new TextEncoder().encode(file);
  }
  if (!(file instanceof Uint8Array || file instanceof ArrayBuffer)) {
    throw new TypeError("a file's contents must be a Uint8Array, an ArrayBuffer or a string");
  }
  return file instanceof Uint8Array ? file : new Uint8Array(file);
}

function saved(map: Grid | Maze): string {
  if (!(map instanceof Board)) {
    throw new TypeError("this needs a Grid or a Maze");
  }
  return map.inner.save();
}

/** In the form that the program's flags take. */
function pixels(name: string, points: readonly Position[]): string {
  if (!Array.isArray(points)) {
    throw new TypeError(`${name} must be a list of [x, y], not ${shown(points)}`);
  }
  return points.map((at) => position(`a point of ${name}`, at, { width: 2 ** 32, height: 2 ** 32 })).join();
}

function strokeText(stroke: Stroke): string {
  requireObject(stroke, "a stroke");
  const width = stroke.width === undefined ? "" : `:${whole("a stroke's width", stroke.width)}`;
  return `${stroke.kind}${width}=${pixels("a stroke", stroke.points)}`;
}

function toRead(file: Contents, options: ReadOptions): [file: Uint8Array, options: string, tilesets: object] {
  requireObject(options);
  const { tilesets, crop, strokes, ...rest } = options;
  requireObject(tilesets ?? {}, "tilesets");
  const files = Object.entries(tilesets ?? {}).map(([name, contents]) => [name, bytesOf(contents)]);
  const corrections = { crop: crop && pixels("the crop", crop), strokes: strokes?.map(strokeText) };
  return [bytesOf(file), toJson({ ...rest, ...corrections }), Object.fromEntries(files)];
}

/** Reads text, JSON, an editor's or a robot's map, a drawing or a photograph. It throws if a picture's ends are unclear. */
export function read(file: Contents, options: ReadOptions = {}): Reading {
  const readings = new wasm.Readings(...toRead(file, options));
  const { likeliest, cells, ...account } = JSON.parse(readings.account());
  const doubts = readings.doubts();
  if (doubts.length > 0) {
    return { ...account, maze: Maze.of(unsettled(readings, likeliest)), cells: null, doubts };
  }
  readings.free();
  return { ...account, maze: Maze.fromJSON(likeliest), cells: cells && Maze.fromJSON(cells), doubts };
}

/** A PNG of what is read from a picture: its walls, the ink that is ignored, and the possible ends. */
export function drawReading(file: Contents, options: ReadOptions = {}): Uint8Array {
  return wasm.draw_reading(...toRead(file, options));
}

/** The bytes of a file of a map, with any route on it. */
export function draw(map: Grid | Maze, options: DrawOptions = {}): Uint8Array {
  requireObject(options);
  const { over, ...rest } = options;
  // A route that was found stands in every reading, so any of them can show it.
  const showsRoute = rest.path?.length && ["png", "svg", "pdf"].includes(rest.format ?? "png");
  const likeliest = showsRoute && map instanceof Maze ? map.inner.likeliest?.() : undefined;
  return wasm.draw(likeliest ?? saved(map), over === undefined ? undefined : bytesOf(over), toJson(rest));
}

/** The core's `generate`, which here can also fill the shape of a word or a picture. */
export function generate(options: MazeOptions<Mask> = {}): Maze {
  return Maze.generated(options, wasm.generate);
}

function sectionOf(section: Section): object {
  requireObject(section);
  const making = (["count", "difficulty", "shapes", "masks", "designed", "weave"] as const).find(
    (key) => key in section,
  );
  if (section.mazes && (making || section.mazes.length === 0)) {
    throw new RangeError(`a section of your own mazes needs some, and takes no ${making ?? "other puzzles"}`);
  }
  return { ...section, mazes: section.mazes?.map(saved), masks: section.masks?.map(maskOf) };
}

/** Makes puzzles, and lays them out with their answers. */
export function book(options: BookOptions = {}): Book {
  requireObject(options);
  const { font, onProgress, sections = [{}], ...rest } = options;
  const seed = seedText(options.seed);
  // An exception cannot pass through wasm, so the first waits until the book is done.
  const thrown: unknown[] = [];
  const progress = (done: number, total: number) => {
    try {
      onProgress?.(done, total);
    } catch (error) {
      thrown.push(error);
    }
  };
  const edition = wasm.book(
    toJson({ ...rest, seed, sections: sections.map(sectionOf) }),
    font === undefined ? undefined : bytesOf(font),
    progress,
  );
  const { pdf, pages, warnings } = edition;
  edition.free();
  if (thrown.length > 0) {
    throw thrown[0];
  }
  return { pdf, pages, seed, warnings };
}

/** Moves that bring every agent from its start to its goal with no collision. */
export function plan(
  map: Grid | Maze,
  trips: readonly (readonly [start: Position, goal: Position])[],
  options: PlanOptions = {},
): Plan {
  requireObject(options);
  const level = saved(map);
  const ends = trips.flatMap(([start, goal]) => [
    ...position("the start", start, map),
    ...position("the goal", goal, map),
  ]);
  const found = JSON.parse(
    wasm.plan(level, Uint32Array.from(ends), toJson({ ...options, seed: seedText(options.seed ?? 0) })),
  );
  const { status, paths, makespan } = found;
  return { status, paths, makespan, sumOfCosts: found.sum_of_costs, lowerBound: found.lower_bound };
}
