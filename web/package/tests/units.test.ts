import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Crowd, Grid, Patrol, type Position } from "mazewright";

const START: Position = [0, 0];
const GOAL: Position = [10, 0];

/** A wall with a gap of one tile at the top, and a gate of two at the bottom. */
function walled() {
  const grid = new Grid(12, 12);
  for (let y = 1; y < 10; y++) {
    grid.set([6, y], 0);
  }
  return grid;
}

test("an index serves a large unit with a profile", () => {
  const grid = walled();
  grid.setKind([4, 5], 1);
  const tank = { unitSize: 2, profile: { costs: { 1: 7 } } };
  const searched = grid.findPath(START, GOAL, tank)!;
  assert.deepEqual([grid.buildIndex(), grid.buildIndex(tank)], [null, null]);
  // A search would give up.
  assert.equal(grid.findPath(START, GOAL, { ...tank, budget: 1 })?.cost, searched.cost);
  grid.set([6, 1], 1);
  assert.equal(grid.findPath(START, GOAL, tank)?.steps, 10);
});

test("a search in slices minds an edit between them", () => {
  const grid = walled();
  const search = grid.search(START, GOAL, { algorithm: "dijkstra" });
  let route = search.run(5);
  assert.equal(route?.status, "gave_up");
  grid.set([6, 0], 0);
  while (search.paused) {
    route = search.run(5);
  }
  assert.deepEqual([route?.status, route?.cost], ["found", 30]);
});

test("it says why there is no route", () => {
  const grid = walled();
  assert.equal(grid.explain(START, GOAL), null);
  grid.set([6, 10], 0);
  assert.deepEqual(grid.explain(START, GOAL, { unitSize: 2 }), { region: 55, closest: [4, 0], goal: GOAL });
});

test("a patrol goes on after it is saved", () => {
  const grid = walled();
  const patrol = new Patrol(grid, [START, [2, 0], [2, 2]], { outAndBack: true });
  const walk = (walker: Patrol, at: Position, steps: number) =>
    Array.from({ length: steps }, () => (at = walker.next(at))).join(" ");
  assert.equal(walk(patrol, START, 5), "1,0 2,0 2,1 2,2 2,1");
  assert.equal(walk(Patrol.fromJSON(JSON.stringify(patrol), grid), [2, 1], 3), "2,0 1,0 0,0");
});

test("the types list the declared options", () => {
  const types = readFileSync(new URL("../src/types.ts", import.meta.url), "utf8");
  const typed = (name: string): string[] => {
    const [, parents, body] = new RegExp(`interface ${name} (?:extends (.*) )?{([^}]*)}`).exec(types)!;
    const own = Array.from(body.matchAll(/^ {2}(\w+)\?:/gm), ([, key]) => key);
    return [...own, ...(parents?.split(", ").flatMap(typed) ?? [])];
  };
  const grid = walled();
  const calls: Record<string, (options: object) => unknown> = {
    Agent: (options) => new Crowd(grid).add(START, GOAL, options),
    Field: (options) => grid.distances(START, options),
    Flow: (options) => grid.flow(START, options),
    Index: (options) => grid.buildIndex(options),
    Line: (options) => grid.line(START, GOAL, options),
    Move: (options) => new Crowd(grid, options),
    Patrol: (options) => new Patrol(grid, [START], options),
    Range: (options) => grid.reach(START, 1, options),
    Region: (options) => grid.region(START, options),
    Route: (options) => grid.findPath(START, GOAL, options),
    Sight: (options) => grid.canSee(START, GOAL, options),
    View: (options) => grid.view(START, options),
  };
  for (const [set, call] of Object.entries(calls)) {
    const isAsTyped = ({ message }: Error) => {
      assert.deepEqual(message.split("the options are ")[1].split(", ").sort(), typed(`${set}Options`).sort());
      return true;
    };
    assert.throws(() => call({ unknown: 1 }), isAsTyped);
  }
});
