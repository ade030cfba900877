import type { Grid } from "./grid.js";

/** A column and a row, counted from 0 at the top left. */
export type Position = readonly [x: number, y: number];
/** A position, or one that counts from the top left of a floor. What comes back always counts in the whole plane. */
export type Place = Position | readonly [x: number, y: number, floor: number];
/** A whole number from 0 to 2^64 - 1. Past 2^53 it must be a BigInt or text. */
export type Seed = number | bigint | string;
export type Direction = "north" | "north-east" | "east" | "south-east" | "south" | "south-west" | "west" | "north-west";

export interface MoveOptions {
  /** With 8 a diagonal costs √2 times a straight step, and with "king" the same. The default is the map's own. */
  moves?: 4 | 8 | "king" | "hex" | "hex-even-rows" | "hex-odd-columns" | "hex-even-columns";
  /** How many walls a diagonal may pass between: none, one or both. */
  corners?: "never" | "one" | "always";
  /** What a diagonal costs on plain ground in place of √2: from 1 to 2, with up to two decimals. */
  diagonal?: number;
}

/** How one kind of unit moves over the kinds of tile, step and link. Any other is as the grid has it. */
export interface Profile {
  /** What open tiles of a kind cost, with 0 to block them. */
  costs?: Record<number, number>;
  /** The kinds of wall that it can enter, and at what cost. */
  through?: Record<number, number>;
  /**
   * What steps of a kind cost, with 0 to forbid them, and null to pay only for the tile, as a flier does at a river.
   * Kind 0 is every step that has its own cost and no kind, such as a fence.
   */
  steps?: Record<number, number | null>;
  /** What links of a kind cost, with null or Infinity for those that it cannot take. */
  links?: Record<number, number | null>;
}

export interface BodyOptions {
  profile?: Profile;
  /** The width of a square unit, whose position is its top-left tile. */
  unitSize?: number;
}

export interface AgentOptions extends BodyOptions {
  /** Tiles a step, up to 1. A diagonal and dearer ground take longer. With no speed, any move takes one step. */
  speed?: number;
}

export interface RegionOptions extends MoveOptions, BodyOptions {}

/** The positions that are joined to each other, and to no others. */
export interface Region {
  /** The same for all its positions. An edit can change it. */
  id: number;
  size: number;
}

export interface UnitOptions extends MoveOptions, BodyOptions {
  /** Tiles that are closed for this question. */
  avoid?: readonly Place[];
}

export interface IndexOptions extends MoveOptions, BodyOptions {
  /** The most memory for the tables of all kinds of unit together. */
  maxBytes?: number;
}

export interface PatrolOptions extends MoveOptions, BodyOptions {
  /** Come back through the same waypoints, and not straight from the last to the first. */
  outAndBack?: boolean;
}

export interface RouteOptions extends UnitOptions {
  /** A solver of the program, such as "dijkstra" or "astar:euclidean:1.5". The default always finds a cheapest route. */
  algorithm?: string;
  /** Stop so many moves short of the goal. */
  within?: number;
  /** Stop where the goal can be seen within this range. */
  inSight?: number;
  /** If no goal can be reached, go as near as possible. */
  nearest?: boolean;
  /** Of the cheapest routes, take one that turns least. */
  fewestTurns?: boolean;
  /** Give up after so many expansions, with the best route so far. */
  budget?: number;
  /** The order in which "bfs" and "dfs" try the directions, such as "NESW". */
  order?: string;
  /** Keep in the path only its ends and its turns. */
  waypoints?: boolean;
  /** Keep fewer still, joined by straight lines at any angle that touch no wall. */
  smooth?: boolean;
}

export interface Route {
  /** It is "partial" if `nearest` reached no goal, and "gave_up" if the search did. */
  status: "found" | "partial" | "gave_up";
  /** The sum of the costs of the tiles that it enters. */
  cost: number;
  steps: number;
  /** With both its ends. */
  path: Position[];
}

/** Why no goal can be reached. */
export interface Impasse {
  /** The number of positions that can be reached from the start, itself included. */
  region: number;
  /** The one of them that is closest to a goal. */
  closest: Position;
  /** That goal. */
  goal: Position;
}

export interface FieldOptions extends UnitOptions {
  /** Leave out the tiles that cost more. */
  limit?: number;
  /** What each source starts with, so that one with less has a head start. */
  sourceCosts?: readonly number[];
}

export interface FlowOptions extends FieldOptions {
  /** Lead away from the sources. */
  flee?: boolean;
}

export interface RangeOptions extends UnitOptions {
  /** A move ends on any of these, as in a zone of control. */
  stopAt?: readonly Place[];
}

export interface LineOptions {
  /** It matters only for hexagons. */
  moves?: MoveOptions["moves"];
}

export interface FenceOptions extends LineOptions {
  /** Whether it stops sight too. */
  opaque?: boolean;
}

export interface SightOptions extends LineOptions {
  radius?: number;
}

export interface ViewOptions extends SightOptions {
  /** Makes the view a cone. */
  facing?: Direction;
  /** The width of the cone. The default is 90. */
  degrees?: number;
}

export interface MazeOptions<Mask = "triangle" | "hexagon" | Grid> {
  /** In cells, or in tiles for caves and dungeons. One of the two makes it square. */
  width?: number;
  height?: number;
  /** It gives the same maze as in the program, for ever. Without it, one is drawn. */
  seed?: Seed;
  /** A generator of the program, such as "backtracker", "wilson", "kruskal", "caves" or "dungeon". */
  algorithm?: string;
  shape?: "square" | "hex" | "triangle" | "circle";
  /** An outline to fill. Of a grid it is the open tiles. */
  mask?: Mask;
  /** The share of the dead ends to open into loops, from 0 to 1. */
  braid?: number;
  /** How often corridors pass over and under, from 0 to 1. */
  weave?: number;
  /** From 1 to 10, for a designed puzzle. It picks the size if none is given. */
  difficulty?: number;
  ends?: "corners" | "border" | "farthest";
  /** The least and the greatest side of a dungeon's rooms. */
  roomSize?: readonly [number, number];
}

export interface Room {
  x: number;
  y: number;
  width: number;
  height: number;
  /** The open tiles in the wall round it. */
  doorways: Position[];
}
