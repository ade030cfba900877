/** Files that can be read in two ways. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { generate } from "mazewright";
import { book, draw, plan, read } from "mazewright/pictures";

/** Its 0s are a border of walls, or else the floor. The start is 2, and the goal 3. */
const ring = (row: string) => `0 0 0 0 0\n${row}\n0 0 1 0 0\n0 0 0 0 0`;
const DOUBT = { name: "RangeError", message: /could be the wall; say which/, assumptions: ["0=wall", "0=floor"] };

test("a doubt that changes the answer is thrown, and either of its assumptions settles it", () => {
  const file = ring("0 2 1 3 0");
  const { maze, doubts } = read(file);
  assert.throws(() => maze.solve(), DOUBT);
  assert.throws(() => maze.findPath([1, 1], [3, 1]), DOUBT);
  assert.equal(doubts.length, 1);
  const settled = doubts[0].assumptions.map((assume) => read(file, { assume }));
  assert.deepEqual(
    settled.map(({ maze, doubts }) => [maze.solve()?.steps, maze.toGrid().get([2, 1]), doubts]),
    [
      [2, 1, []],
      [4, 0, []],
    ],
  );
  assert.throws(() => read(file, { assume: ["0=lava"] }), /cannot be "lava"/);
});

test("a route that stands in every reading is given and drawn, and nothing gives out one reading's map", () => {
  const file = ring("0 2 3 1 0");
  const { maze } = read(file);
  const settled = read(file, { assume: "0=wall" }).maze;
  const route = maze.solve()!;
  assert.deepEqual([route, maze.start, maze.goals], [settled.solve(), settled.start, settled.goals]);
  assert.deepEqual(draw(maze, { path: route.path }), draw(settled, { path: route.path }));
  const needingTheMap = [
    () => maze.toGrid(),
    () => maze.toTiles(),
    () => maze.toText(),
    () => JSON.stringify(maze),
    () => maze.neighbours([1, 1]),
    () => draw(maze),
    () => draw(maze, { format: "json", path: route.path }),
    () => plan(maze, [[maze.start!, maze.goals[0]]]),
    () => book({ sections: [{ mazes: [maze] }] }),
  ];
  needingTheMap.forEach((call) => assert.throws(call, DOUBT, String(call)));
});

test("a ROS map is read with its picture", () => {
  const yaml =
    "image: room.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
  const picture = Buffer.concat([Buffer.from("P5 3 2 255\n"), Buffer.from([254, 205, 254, 254, 254, 254])]);
  const { maze, format } = read(yaml, { tilesets: { "room.pgm": picture } });
  assert.deepEqual([format, maze.findPath([0, 0], [2, 0])?.steps], ["ros", 4]);
});

test("a picture takes a crop and strokes", () => {
  const page = draw(generate({ width: 9, height: 4, seed: 1, ends: "border" }), { cellPixels: 20 });
  const steps = (options: Parameters<typeof read>[1]) => read(page, options).maze.solve()?.steps;
  assert.equal(
    steps({
      crop: [
        [5, 5],
        [215, 115],
      ],
    }),
    steps({}),
  );
  const wall = {
    kind: "wall",
    points: [
      [110, 20],
      [110, 100],
    ],
  } as const;
  const shortcut = {
    kind: "floor",
    points: [
      [30, 30],
      [190, 30],
      [190, 90],
    ],
    width: 5,
  } as const;
  assert.deepEqual([steps({ strokes: [wall] }), steps({ strokes: [wall, shortcut] })], [undefined, 220]);
  assert.throws(() => steps({ strokes: [{ kind: "wall", points: [[1, 200]] }] }), /off the picture.*strokes/);
  assert.throws(() => steps({ strokes: [{ kind: "wall", points: [[1.5, 2]] }] }), /a point of a stroke/);
});
