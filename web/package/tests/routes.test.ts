import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Grid, type Position, generate } from "mazewright";

function randomNumbers(seed: number) {
  let state = seed * 7919 + 1;
  return (below: number) => (state = (state * 48271) % 2147483647) % below;
}

/** A plain Dijkstra from one tile, with no diagonal past a wall. */
function dijkstra(width: number, costs: number[], start: Position, moves: 4 | 8) {
  const cost = (x: number, y: number) => (x >= 0 && x < width ? (costs[y * width + x] ?? 0) : 0);
  const best = costs.map(() => Infinity);
  best[start[1] * width + start[0]] = 0;
  const waiting = new Set(costs.keys());
  while (waiting.size > 0) {
    const at = [...waiting].reduce((one, other) => (best[other] < best[one] ? other : one));
    waiting.delete(at);
    const [x, y] = [at % width, Math.floor(at / width)];
    for (let step = 0; step < 9; step++) {
      const [across, down] = [(step % 3) - 1, Math.floor(step / 3) - 1];
      const isLegal = !across || !down || (moves === 8 && cost(x + across, y) && cost(x, y + down));
      const next = at + down * width + across;
      if (isLegal && cost(x + across, y + down)) {
        best[next] = Math.min(best[next], best[at] + Math.hypot(across, down) * costs[next]);
      }
    }
  }
  return best;
}

function assertNear(actual: number, expected: number) {
  assert.ok(actual === expected || Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
}

test("routes, ranges and fields agree with Dijkstra through edits, with an index or without", () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = randomNumbers(seed);
    const [width, height, moves] = [2 + random(13), 2 + random(13), seed % 2 ? 8 : 4] as const;
    const anyCost = () => (random(4) === 0 ? 0 : 1 + random(seed % 3 ? 9 : 1));
    const costs = Array.from({ length: width * height }, anyCost);
    const grid = new Grid(width, height, costs, { moves });
    if (seed % 4 < 2) {
      assert.equal(grid.buildIndex(), null);
    }
    for (let round = 0; round < 4; round++) {
      const [edited, start, goal] = [anyCost(), 1, 2].map((cost): Position => {
        const at = [random(width), random(height)] as const;
        grid.set(at, (costs[at[1] * width + at[0]] = cost));
        return at;
      });
      assert.equal(grid.get(edited), costs[edited[1] * width + edited[0]]);
      const best = dijkstra(width, costs, start, moves);
      const route = grid.findPath(start, goal);
      assertNear(route?.cost ?? Infinity, best[goal[1] * width + goal[0]]);
      assertNear(grid.distances(goal)[start[1] * width + start[0]], best[goal[1] * width + goal[0]]);
      assert.deepEqual(route && [route.path[0], route.path[route.steps]], route && [start, goal]);
      const reach = grid.reach(start, 12);
      assert.equal(reach.length, best.filter((cost) => cost <= 12).length);
      reach.forEach(([x, y, cost]) => assertNear(cost, best[y * width + x]));
    }
  }
});

test("an index gives the waypoints of its whole route", () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = randomNumbers(seed);
    const costs = Array.from({ length: 400 }, () => Number(random(6) > 0));
    const grid = new Grid(20, 20, costs.fill(1, 0, 1).fill(1, 399), { moves: seed % 2 ? 8 : 4 });
    grid.buildIndex();
    const route = grid.findPath([0, 0], [19, 19]);
    const step = (path: Position[], index: number) => path[index + 1]?.map((to, axis) => to - path[index][axis]).join();
    const path = route?.path.filter((_, index, all) => index === 0 || step(all, index - 1) !== step(all, index));
    assert.deepEqual(grid.findPath([0, 0], [19, 19], { waypoints: true }), route && { ...route, path });
  }
});

const room = () => new Grid(5, 2, [1, 1, 0, 1, 1, 1, 1, 1, 1, 1]);

test("an answer is plain data", () => {
  const route = room().findPath([1, 0], [3, 0], { waypoints: true });
  assert.deepEqual(structuredClone(route), {
    status: "found",
    cost: 4,
    steps: 4,
    path: JSON.parse("[[1,0],[1,1],[3,1],[3,0]]"),
  });
});

test("a search that gives up does not say that there is no route", () => {
  assert.equal(room().findPath([0, 0], [4, 0], { algorithm: "bfs", budget: 1 })?.status, "gave_up");
});

test("profiles, sight and flight", () => {
  const grid = room();
  grid.setKind([2, 0], 7);
  assert.equal(grid.findPath([1, 0], [3, 0], { profile: { through: { 7: 2 } } })?.cost, 3);
  assert.equal(grid.canSee([0, 0], [4, 0]), false);
  grid.setOpaque([2, 0], false);
  assert.equal(grid.canSee([0, 0], [4, 0]), true);
  assert.deepEqual(grid.view([0, 1], { radius: 2, facing: "east", degrees: 10 }).sort(), grid.line([0, 1], [2, 1]));
  assert.deepEqual([grid.flow([0, 1])[7], grid.flow([0, 1], { flee: true })[7]], [6, 8]);
});

test("a crowd arrives, and a saved one goes on as it would have", () => {
  const crowd = new Crowd(room());
  crowd.remove(crowd.add([0, 1], [0, 1]));
  crowd.add([0, 0], [4, 0]);
  crowd.add([4, 0], [0, 0]);
  crowd.step();
  const saved = JSON.parse(JSON.stringify({ crowd, grid: crowd.grid }));
  const loaded = Crowd.fromJSON(saved.crowd, Grid.fromJSON(saved.grid));
  for (let step = 0; step < 30; step++) {
    crowd.step();
    loaded.step();
    assert.deepEqual(loaded.positions, crowd.positions);
    assert.notDeepEqual(crowd.position(1), crowd.position(2));
  }
  assert.deepEqual([crowd.arrived, loaded.agents], [true, [1, 2]]);
});

test("a crowd that is saved while a door is shut on an agent loads, and the agent walks out", () => {
  const crowd = new Crowd(new Grid(3, 1));
  crowd.add([1, 0], [2, 0]);
  crowd.grid.set([1, 0], 0);
  const loaded = Crowd.fromJSON(crowd.toJSON(), Grid.fromJSON(crowd.grid.toJSON()));
  loaded.step();
  assert.ok(loaded.arrived);
  assert.throws(() => Crowd.fromJSON(crowd.toJSON(), new Grid(4, 1)), /from a 3x1 map/);
});

test("through any edits, a grid and its crowd load, and go on as the live ones do", () => {
  for (let seed = 0; seed < 80; seed++) {
    const random = randomNumbers(seed);
    const pick = <Item>(items: readonly Item[]) => items[random(items.length)];
    const grid = new Grid(2 + random(9), 2 + random(9), undefined, { moves: pick([4, 8, "king", "hex"] as const) });
    const crowd = new Crowd(grid);
    const tile = (): Position => [random(grid.width), random(grid.height)];
    const edits = [
      () => crowd.add(tile(), tile()),
      () => crowd.add(tile(), tile(), { unitSize: 1 + random(3), profile: { costs: { 1: 0 }, through: { 2: 3 } } }),
      () => crowd.remove(pick(crowd.agents) ?? 0),
      () => crowd.place(pick(crowd.agents) ?? 0, tile()),
      () => crowd.setGoal(pick(crowd.agents) ?? 0, tile()),
      () => crowd.setHeld(pick(crowd.agents) ?? 0, random(2) === 0),
      () => grid.set(pick(crowd.positions) ?? tile(), 0),
      () => grid.set(tile(), random(4)),
      () => grid.setKind(pick(crowd.positions) ?? tile(), random(3)),
      () => grid.setOneWay(tile(), pick(["east", "north", null] as const)),
      () => grid.setWrap(pick(["x", "y", "xy", "none"] as const)),
      () => grid.addLink(tile(), tile()),
    ];
    /** Some edits make no sense, and so does a step while hexagons are joined wrongly. */
    const refusal = (call: () => unknown) => {
      try {
        return void call();
      } catch (error) {
        assert.ok(error instanceof RangeError, String(error));
        return error.message;
      }
    };
    for (let round = 0; round < 40; round++) {
      [edits[random(2)], pick(edits), pick(edits)].forEach(refusal);
      const saved = JSON.parse(JSON.stringify({ crowd, grid }));
      const loaded = Crowd.fromJSON(saved.crowd, Grid.fromJSON(saved.grid));
      const budget = pick([undefined, 40]);
      const [live, again] = [crowd, loaded].map((each) => [
        refusal(() => each.step(budget)),
        JSON.stringify([each, each.grid]),
      ]);
      assert.deepEqual(again, live, `seed ${seed}, round ${round}`);
      loaded.free();
    }
  }
});

test("a dungeon tells its rooms and its seed", () => {
  const dungeon = generate({ width: 50, height: 30, algorithm: "dungeon" });
  assert.equal(
    generate({ width: 50, height: 30, algorithm: "dungeon", seed: BigInt(dungeon.seed!) }).toText(),
    dungeon.toText(),
  );
  assert.ok(dungeon.rooms.length > 1 && dungeon.rooms.every(({ x, y }) => dungeon.toGrid().get([x, y]) === 1));
});

test("a wrong number is refused by its name", () => {
  const cases: [() => unknown, RegExp][] = [
    [
      () => new Grid(2, 1, [1, 1.9]),
      /RangeError: the cost at \[1, 0\] must be a whole number from 0 to 65535, not 1.9/,
    ],
    [() => new Grid(2, 1, [1, NaN]), /not NaN/],
    [() => new Grid(2, 1, [1, 65536]), /not 65536/],
    [() => new Grid(2, 1, [1, undefined as never]), /TypeError/],
    [() => new Grid(2, 2, [1, 1]), /needs 4 costs/],
    [() => new Grid(2 ** 20, 2 ** 20), /past the limit/],
    [() => room().findPath([0.5, 0], [1, 1]), /whole numbers/],
    [() => room().findPath([0, 0], [1, 2]), /the goal \[1, 2\] is outside the 5x2 map/],
    [() => room().findPath([2, 0], [1, 1]), /the start \(2,0\) is inside a wall/],
    [() => room().findPath([0, 0], [1, 1], { within: NaN }), /within must be a whole number .* not NaN/],
    [() => room().findPath([0, 0], [1, 1], { within: 1.5 }), /within must be a whole number .* not 1.5/],
    [() => room().findPath([0, 0], [1, 1], { nearest: 1 } as never), /nearest must be true or false/],
    [() => room().findPath([0, 0], [1, 1], { avoid: [[5, 0]] }), /a position in avoid \[5, 0\] is outside/],
    [() => room().findPath([0, 0], [1, 1], { profile: { costs: { 256: 1 } } }), /a kind in profile.costs .* not 256/],
    [() => room().findPath([0, 0], [1, 1], { profile: { through: { 1: 0.5 } } }), /profile.through\[1\] .* not 0.5/],
    [() => room().findPath([0, 0], [1, 1], { profile: { costs: new Map([[1, 2]]) } as never }), /a plain object/],
    [() => room().findPath([0, 0], [1, 1], { profile: { cost: {} } as never }), /no option "cost"/],
    [() => room().findPath([0, 0], [1, 1], { toString: 1 } as never), /no option "toString"/],
    [() => room().distances([0, 0], { sourceCosts: [-1] }), /each of sourceCosts .* not -1/],
    [() => generate({ width: NaN }), /width must be a finite number/],
    [() => generate({ width: 1.5 }), /width: .*expected a whole number/],
    [() => room().findPath([0, 0], [1, 1], { unitSize: 0 }), /\(unitSize\)/],
    [() => room().findPath([0, 0], [1, 1], { limit: 3 } as never), /no option "limit"/],
    [() => generate({ seed: 2 ** 60 }), /BigInt/],
    [() => generate({ size: 3 } as never), /no option "size"/],
  ];
  for (const [call, message] of cases) {
    assert.throws(call, message);
  }
});

test("no odd input stops the module", () => {
  const odd = [
    undefined,
    null,
    -1,
    0,
    1.5,
    NaN,
    2 ** 32 - 1,
    2 ** 53,
    7n,
    "",
    "hex",
    true,
    [],
    [0, 0],
    [[1, 1]],
    [NaN, 0],
    {},
    { moves: 3 },
  ];
  const grid = room();
  const maze = generate({ width: 4, shape: "circle" });
  const crowd = new Crowd(grid);
  crowd.add([0, 0], [4, 0]);
  for (const thing of [grid, maze, crowd]) {
    const own = Object.getPrototypeOf(thing);
    const names = [own, Object.getPrototypeOf(own)].flatMap((each) => Object.getOwnPropertyNames(each));
    for (const name of names.filter((name) => !["constructor", "free", "search"].includes(name))) {
      const method = Reflect.get(thing, name);
      for (const given of odd.flatMap((first) =>
        odd.flatMap((second) => [
          [first, second],
          [[0, 1], first, second],
        ]),
      )) {
        try {
          void (typeof method === "function" && method.apply(thing, given));
        } catch (error) {
          assert.ok(error instanceof TypeError || error instanceof RangeError, `${name}(${given}): ${error}`);
        }
      }
    }
  }
  assert.equal(room().findPath([0, 0], [4, 0])?.steps, 6);
});
