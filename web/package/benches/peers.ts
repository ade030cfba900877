/**
 * Mazewright against pathfinding, easystarjs and l1-path-finder, 4-way, in one run.
 *
 * Usage: npm run bench -- CORPUS
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import EasyStar from "easystarjs";
import createPlanner from "l1-path-finder";
import { type Grid, type Position } from "mazewright";
import { read } from "mazewright/pictures";
import ndarray from "ndarray";
import PF from "pathfinding";

const MAPS = ["brc202d", "Berlin_0_512", "maze512-8-0", "terrain512"];
const QUERIES = 60;
const ROUNDS = 3;
const LEAST_MILLISECONDS = 300;

type Trip = [start: Position, goal: Position];
/** It finds a route, and gives its cost. */
type Finder = (trip: Trip) => number;

/** The grid, and queries that are spread evenly over the map's own list. */
function load(corpus: string, name: string): [Grid, Trip[]] {
  const isTerrain = name.startsWith("terrain");
  const path = join(corpus, isTerrain ? "terrain" : "movingai", name);
  const { maze } = read(readFileSync(path + (isTerrain ? ".txt" : ".map")), { digitCosts: isTerrain });
  const lines = readFileSync(path + (isTerrain ? "-4.csv" : ".map.scen"), "utf8")
    .trim()
    .split("\n");
  const rows = isTerrain
    ? lines.map((line) => line.split(","))
    : lines.slice(1).map((line) => line.split("\t").slice(4));
  const trip = (index: number): Trip => {
    const [x, y, goalX, goalY] = rows[Math.floor((index * rows.length) / QUERIES)].map(Number);
    return [
      [x, y],
      [goalX, goalY],
    ];
  };
  return [maze.toGrid(), Array.from({ length: QUERIES }, (_, index) => trip(index))];
}

function rowsOf(grid: Grid): number[][] {
  const costs = grid.toCosts();
  return Array.from({ length: grid.height }, (_, y) => [...costs.subarray(y * grid.width, (y + 1) * grid.width)]);
}

function easystar(grid: Grid): Finder {
  const rows = rowsOf(grid);
  const finder = new EasyStar.js();
  const costs = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  finder.setGrid(rows);
  finder.setAcceptableTiles(costs);
  costs.forEach((cost) => finder.setTileCost(cost, cost));
  finder.enableSync();
  return ([start, goal]) => {
    let total = 0;
    finder.findPath(
      ...start,
      ...goal,
      (path) => (total = path.slice(1).reduce((sum, { x, y }) => sum + rows[y][x], 0)),
    );
    finder.calculate();
    return total;
  };
}

/** A search spoils its grid. Resetting the nodes is faster than the clone that its manual asks for. */
function pathfinding(grid: Grid): Finder {
  const walls = new PF.Grid(rowsOf(grid).map((row) => row.map((cost) => Number(cost === 0))));
  const nodes = (walls as unknown as { nodes: Record<string, unknown>[][] }).nodes
    .flat()
    .filter((node) => node.walkable);
  const finder = new PF.AStarFinder();
  return ([start, goal]) => {
    const steps = finder.findPath(...start, ...goal, walls).length - 1;
    for (const node of nodes) {
      if (node.opened) {
        node.opened = node.closed = false;
        node.h = node.parent = undefined;
      }
    }
    return steps;
  };
}

function l1(grid: Grid): Finder {
  const walls = Uint8Array.from(grid.toCosts(), (cost) => Number(cost === 0));
  const planner = createPlanner(ndarray(walls, [grid.width, grid.height], [1, grid.width]));
  return ([start, goal]) => planner.search(...start, ...goal, []);
}

/** The best milliseconds a query of each. They take turns, so that a busy moment hurts none alone. */
function measure(finders: Finder[], trips: Trip[]): number[] {
  for (const trip of trips) {
    if (new Set(finders.map((find) => find(trip))).size !== 1) {
      throw new Error(`the routes of ${JSON.stringify(trip)} differ in cost`);
    }
  }
  const best = finders.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    finders.forEach((find, index) => {
      const began = performance.now();
      let queries = 0;
      while (performance.now() - began < LEAST_MILLISECONDS) {
        trips.forEach(find);
        queries += trips.length;
      }
      best[index] = Math.min(best[index], (performance.now() - began) / queries);
    });
  }
  return best;
}

function times(peer: number | undefined, ours: number): string {
  return peer === undefined ? "" : `${(peer / ours).toFixed(peer / ours < 10 ? 1 : 0)}x`;
}

const corpus = process.argv[2];
if (corpus === undefined) {
  throw new Error("usage: npm run bench -- CORPUS");
}
console.log(
  "| map | ours, ms | `easystarjs` | `pathfinding` | with an index, ms | `l1-path-finder` |\n|---|--:|--:|--:|--:|--:|",
);
for (const name of MAPS) {
  const [grid, trips] = load(corpus, name);
  const [indexed] = load(corpus, name);
  indexed.buildIndex({ moves: 4 });
  const finders: Finder[] = [
    ([start, goal]) => grid.findPath(start, goal, { moves: 4 })?.cost ?? NaN,
    ([start, goal]) => indexed.findPath(start, goal, { moves: 4, waypoints: true })?.cost ?? NaN,
    easystar(grid),
    ...(name.startsWith("terrain") ? [] : [pathfinding(grid), l1(grid)]),
  ];
  const [ours, withIndex, ...peers] = measure(finders, trips);
  const row = [
    name,
    ours.toPrecision(2),
    times(peers[0], ours),
    times(peers[1], ours),
    withIndex.toPrecision(2),
    times(peers[2], withIndex),
  ];
  console.log(`| ${row.join(" | ")} |`);
}
