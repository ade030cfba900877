import assert from "node:assert/strict";
import { Maze, generate } from "mazewright";
import type { Page } from "playwright-core";
import {
  DESKTOP,
  choose,
  dragThrough,
  field,
  look,
  press,
  reload,
  saved,
  see,
  visit,
  visitAtBothSizes,
} from "./browser.js";

const GUTTER = 18;

async function dragTiles(page: Page, [width, height]: number[], tiles: number[][]) {
  const canvas = page.getByRole("application").first();
  const box = (await canvas.boundingBox())!;
  const share = (tile: number, count: number, side: number) =>
    (GUTTER + ((tile + 0.5) * (side - GUTTER)) / count) / side;
  await dragThrough(
    canvas,
    tiles.map(([x, y]) => [share(x, width, box.width), share(y, height, box.height)]),
  );
}

const mapOf = async (page: Page) => Maze.fromJSON(String(await saved(page, "Save the map")));

visitAtBothSizes("the first screen is a race that can be stepped, scrubbed and drawn on", async (page) => {
  await see(page, /step [2-9]\d\//);
  await look(page, "learn first");
  await press(page, "Trap");
  await see(page, /step \d+\/\d\d,/);
  await press(page, "Go to the start");
  await press(page, "Step forward");
  await see(page, "Took (3,4) from the front of the queue, and added 4 tiles.");
  await see(page, "queue 4: (3,3) (2,4) (3,5) (4,4)");
  await field(page, "Step").fill("12");
  await field(page, "Numbers on the tiles").selectOption("f");
  await see(page, "step 12/");
  await look(page, "learn numbers");

  await press(page, "Add one to the race");
  await field(page, "Algorithm 3").selectOption("greedy");
  await page
    .getByRole("region", { name: "Greedy" })
    .getByText("expanded 3")
    .or(page.getByText(/step [3-9]\//))
    .first()
    .waitFor();
  await press(page, "Go to the end");
  await see(page, "costs 15. The cheapest costs 13");

  await dragTiles(page, [11, 9], [[7, 5]]);
  await see(page, "It is the cheapest, but need not be");
  await choose(page, "Terrain");
  await dragTiles(
    page,
    [11, 9],
    [
      [0, 1],
      [10, 1],
    ],
  );
  await dragTiles(
    page,
    [11, 9],
    [
      [3, 4],
      [2, 6],
      [0, 8],
    ],
  );
  const map = await mapOf(page);
  assert.deepEqual([map.start, map.toGrid().get([7, 5]), map.toGrid().get([6, 1])], [[0, 8], 0, 5]);
  await page.getByRole("region", { name: "A*" }).getByText(`that costs ${map.solve()!.cost}.`).waitFor();
  await look(page, "learn edited");

  await reload(page);
  assert.deepEqual((await mapOf(page)).toJSON(), map.toJSON());
  await press(page, "Undo");
  assert.deepEqual((await mapOf(page)).start, [3, 4]);
  await press(page, "Redo");
  assert.deepEqual((await mapOf(page)).start, [0, 8]);
});

visitAtBothSizes("generators make the program's mazes, which solvers can then take", async (page) => {
  await choose(page, "Make mazes");
  await see(page, /Carved/);
  await field(page, "Step").fill("90");
  await look(page, "learn generators");
  await press(page, "Find routes in the first maze");
  const expected = generate({ width: 14, height: 8, algorithm: "backtracker", seed: 1 });
  assert.equal((await mapOf(page)).toText(), expected.toText());
});

visit("a map can be drawn on by keyboard alone", DESKTOP, async (page) => {
  await press(page, "Empty");
  await see(page, /step \d/);
  while (!(await page.evaluate(() => document.activeElement instanceof HTMLCanvasElement))) {
    await page.keyboard.press("Shift+Tab");
  }
  await see(page, "(3,8) cost 1");
  for (const key of ["Shift+ArrowUp", "ArrowRight", "Space"]) {
    await page.keyboard.press(key);
  }
  await see(page, "(4,7) wall");
  assert.deepEqual((await mapOf(page)).start, [3, 7]);
  await page.keyboard.press("Control+z");
  assert.equal((await mapOf(page)).toGrid().get([4, 7]), 1);
});

visit("a solver that cannot run says why, and the route still shows", DESKTOP, async (page) => {
  await field(page, "Algorithm 1").selectOption("jps");
  await page.getByRole("alert").getByText(/cost/).waitFor();
  await see(page, /A cheapest route costs \d+/);
});

visit("on a large map the route follows an end while it is dragged", DESKTOP, async (page) => {
  await press(page, "512×512");
  await see(page, /step \d+\/\d{5}/);
  // With terrain, the route comes from an index, which must follow the wall that is drawn after it.
  await choose(page, "Terrain");
  await dragThrough(page.getByRole("application").first(), [
    [0.1, 0.9],
    [0.9, 0.1],
  ]);
  await choose(page, "Wall");
  await dragThrough(page.getByRole("application").first(), [
    [0.35, 0.65],
    [0.65, 0.65],
    [0.65, 0.35],
  ]);
  const { start } = await mapOf(page);
  const box = (await page.getByRole("application").first().boundingBox())!;
  await page.mouse.move(box.x + (start![0] / 512) * box.width + 1, box.y + (start![1] / 512) * box.height + 1);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 5 });
  const sentence = await page
    .getByText(/A cheapest route costs/)
    .first()
    .textContent();
  await look(page, "learn dragging");
  await page.mouse.up();
  await see(page, "Found a route of");
  const moved = await mapOf(page);
  assert.notDeepEqual(moved.start, start);
  assert.equal(sentence, `A cheapest route costs ${moved.solve()!.cost}.`);
  await look(page, "learn large");
});
