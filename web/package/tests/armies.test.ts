import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Grid, generate } from "mazewright";

test("a speed is in tiles a step, and an agent is drawn between its tiles", () => {
  const crowd = new Crowd(new Grid(11, 3));
  const tank = crowd.add([0, 1], [10, 1], { speed: 0.25 });
  crowd.step();
  assert.deepEqual([crowd.position(tank), crowd.exactPositions, crowd.route(tank).length], [[1, 1], [[0.25, 1]], 10]);
  crowd.setSpeed(tank, 0.5);
  let steps = 1;
  for (; !crowd.isAtGoal(tank); steps++) {
    crowd.step();
  }
  assert.equal(steps, 22);
  for (const speed of [0, 1.5, NaN]) {
    assert.throws(() => crowd.add([0, 0], [0, 0], { speed }), /speed/);
  }
  assert.deepEqual(crowd.agents, [tank]);
});

test("an army gathers round its goal, and goes on alike after a save", () => {
  const grid = new Grid(90, 90, undefined, { moves: 8 });
  grid.buildIndex();
  grid.buildIndex({ unitSize: 2 });
  const crowd = new Crowd(grid);
  const army = Array.from({ length: 20 }, (_, n) =>
    crowd.add([3 * n, 0], [3 * n, 0], { unitSize: 1 + (n % 2), speed: 0.7 }),
  );
  crowd.order(army, [70, 70]);
  crowd.step();
  for (let x = 20; x < 80; x++) {
    grid.set([x, 40], 0);
  }
  const saved = JSON.parse(JSON.stringify({ grid, crowd }));
  const loaded = Crowd.fromJSON(saved.crowd, Grid.fromJSON(saved.grid));
  for (let step = 0; step < 1000 && !crowd.arrived; step++) {
    crowd.step(5000);
    loaded.step(5000);
    assert.deepEqual(loaded.exactPositions, crowd.exactPositions);
  }
  assert.ok(crowd.arrived && crowd.positions.every(([x, y]) => Math.hypot(x - 70, y - 70) < 10));
  assert.throws(() => crowd.order([0, 99], [0, 0]), /no agent 99/);
  assert.throws(() => crowd.order(0 as never, [0, 0]), /TypeError: the agents/);
  assert.throws(() => crowd.order(army, [90, 0]), /outside|off/);
  assert.ok(crowd.arrived);
});

test("a map tells what is connected, and what would cut it", () => {
  const grid = new Grid(5, 3, [1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1]);
  assert.deepEqual([grid.connected([0, 0], [3, 0]), grid.connected([0, 0], [3, 0], { unitSize: 2 })], [true, false]);
  assert.deepEqual([grid.wouldBlock([[2, 1]], [0, 0], [4, 0]), grid.wouldBlock([1, 0], [0, 0], [4, 0])], [true, false]);
  assert.deepEqual(grid.chokepoints().flat(), [1, 1, 2, 1, 3, 1]);
  assert.deepEqual([grid.region([0, 0])?.size, grid.region([2, 0])], [13, null]);
  grid.set([2, 1], 0);
  assert.ok(!grid.connected([0, 0], [3, 0]) && grid.region([0, 0])?.id !== grid.region([3, 0])?.id);
});

test("a covered goal or none has no route, and a unit leaves a forbidden door", () => {
  const grid = new Grid(4, 1, [1, 1, 1, 0]);
  grid.setKind([1, 0], 1);
  assert.deepEqual([grid.findPath([0, 0], [3, 0]), grid.findPath([0, 0], [])], [null, null]);
  assert.equal(grid.findPath([1, 0], [2, 0], { profile: { costs: { 1: 0 } } })?.steps, 1);
  assert.equal(generate({ width: 4, height: 4 }).findPath([0, 0], []), null);
  assert.equal(generate({ width: 4, height: 4 }).toGrid().findPath([1, 1], [0, 0]), null);
});
