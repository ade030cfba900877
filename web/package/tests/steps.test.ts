import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid, Maze, type Position } from "mazewright";
import { read } from "mazewright/pictures";

test("a step has its own cost, one way, until it is given back", () => {
  const grid = new Grid(2, 1, [300, 65535]);
  const costs = () => [grid.findPath([0, 0], [1, 0])?.cost, grid.findPath([1, 0], [0, 0])?.cost];
  for (const [cost, expected] of [
    [5, 5],
    [0, undefined],
    [null, 65535],
  ] as const) {
    grid.setStep([0, 0], "east", cost);
    assert.deepEqual([grid.step([0, 0], "east"), ...costs()], [cost, expected, 300]);
  }
  assert.deepEqual(grid.toCosts(), Uint16Array.of(300, 65535));
  assert.throws(() => grid.setStep([0, 0], "east", 65536), RangeError);
});

test("fences, kinds of step and a diagonal's price", () => {
  const grid = new Grid(3, 2, undefined, { diagonal: 1.5 });
  assert.equal(grid.findPath([0, 0], [1, 1])?.cost, 1.5);
  grid.setFence([0, 0], "east", true, { opaque: true });
  assert.deepEqual([grid.findPath([0, 0], [1, 0])?.cost, grid.canSee([0, 0], [2, 0])], [3, false]);
  grid.setStepKind([0, 0], "east", 4);
  assert.equal(grid.findPath([0, 0], [1, 0], { profile: { steps: { 4: null } } })?.cost, 1);
  grid.setFence([1, 0], "west", false);
  assert.deepEqual([grid.stepKind([0, 0], "east"), grid.canSee([0, 0], [2, 0])], [4, true]);
  assert.throws(() => grid.setSteps((from) => (from[1] ? 1.5 : 9)), /RangeError: the cost north from \[0, 1\]/);
  assert.equal(grid.step([0, 0], "east"), null);
});

test("only links join floors, and a position can name one", () => {
  const grid = new Grid(3, 4);
  grid.setFloors(2);
  assert.equal(grid.findPath([0, 1], [0, 2]), null);
  grid.addLink([2, 0, 0], [2, 0, 1], 0, 9);
  const route = grid.findPath([0, 0, 0], [[0, 0, 1]])!;
  assert.deepEqual([route.cost, grid.floorOf(route.path.at(-1)!), grid.floors], [4, [0, 0, 1], 2]);
  assert.equal(grid.findPath([0, 0], [0, 2], { profile: { links: { 9: null } } }), null);
  assert.throws(() => grid.get([0, 2, 0]), RangeError);
  assert.throws(() => grid.get([0, 0, 2]), RangeError);
});

test("a file of fractions keeps its units", () => {
  const { maze } = read("S,0.25,1.5,G", { scale: "auto" });
  assert.deepEqual([maze.solve()?.cost, Maze.fromJSON(maze.toJSON()).solve()?.cost], [2.75, 2.75]);
});

test("an index on slopes gives the tiles of a search, and a loaded grid those of the saved one", () => {
  const height = ([x, y]: Position) => (x * 7 + y * 13 + ((x * y) % 11)) % 9;
  const slope = new Grid(80, 80);
  slope.setSteps((from, to) => 1 + Math.max(0, height(to) - height(from)));
  const searched = slope.findPath([1, 2], [77, 70]);
  slope.buildIndex();
  assert.deepEqual(slope.findPath([1, 2], [77, 70]), searched);

  const plain = new Grid(
    80,
    80,
    Array.from({ length: 6400 }, (_, tile) => (tile * tile + (tile >> 3)) % 23 !== 5),
  );
  plain.buildIndex();
  for (const grid of [slope, plain, plain]) {
    const loaded = Grid.fromJSON(JSON.stringify(grid));
    for (let x = 0; x < 80; x += 5) {
      if (grid.get([x, 0]) && grid.get([79 - x, 79])) {
        assert.deepEqual(loaded.findPath([x, 0], [79 - x, 79]), grid.findPath([x, 0], [79 - x, 79]));
      }
    }
    grid.set([40, 40], 0);
  }
});
