import assert from "node:assert/strict";
import { Maze, generate } from "mazewright";
import type { Page } from "playwright-core";
import {
  DESKTOP,
  PHONE,
  choose,
  dragThrough,
  field,
  linkOf,
  look,
  press,
  reload,
  saved,
  see,
  sheetOf,
  visit,
  visitAtBothSizes,
} from "./browser.js";

/** Where the middles of some tiles are, as shares of the board. */
async function placesOf(page: Page, [width, height]: number[], tiles: number[][]) {
  const box = (await (await sheetOf(page)).boundingBox())!;
  // Tiles are square, so this is what the axes take.
  const gutter = (box.width * height - box.height * width) / (height - width);
  const share = (tile: number, count: number, side: number) =>
    (gutter + ((tile + 0.5) * (side - gutter)) / count) / side;
  return tiles.map(([x, y]) => [share(x, width, box.width), share(y, height, box.height)]);
}

async function dragTiles(page: Page, size: number[], tiles: number[][]) {
  await dragThrough(await sheetOf(page), await placesOf(page, size, tiles));
}

async function mouseTo(page: Page, size: number[], tile: number[]) {
  const [[across, down]] = await placesOf(page, size, [tile]);
  const box = (await (await sheetOf(page)).boundingBox())!;
  await page.mouse.move(box.x + across * box.width, box.y + down * box.height);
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
  await page.getByText("queue 4: (3,3) (2,4) (3,5) (4,4)").waitFor({ state: "attached" });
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
  while (!(await page.evaluate(() => document.activeElement!.role === "application"))) {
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

visit("a solver that cannot run says so in its own pane, and the map stays under the hand", DESKTOP, async (page) => {
  await press(page, "Empty");
  await field(page, "Algorithm 1").selectOption("jps");
  await choose(page, "Terrain");
  await page
    .getByRole("region", { name: "Jump point" })
    .getByText(/expanded/)
    .waitFor();
  const before = await (await sheetOf(page)).boundingBox();
  await mouseTo(page, [29, 17], [9, 7]);
  await page.mouse.down();
  await mouseTo(page, [29, 17], [9, 9]);
  await page.getByRole("region", { name: "Jump point" }).getByText("needs a map with no terrain").waitFor();
  await page.getByRole("region", { name: "A*" }).getByText("Found a route").waitFor();
  assert.deepEqual([await (await sheetOf(page)).boundingBox(), await page.getByRole("alert").count()], [before, 1]);
  await look(page, "learn refused");
  await page.mouse.up();
});

visit("“Go to the start” stops there", DESKTOP, async (page) => {
  await field(page, "Steps a second").selectOption("200");
  await see(page, /step [2-9]\d\//);
  await press(page, "Go to the start");
  await page.waitForTimeout(300);
  await see(page, "step 0/");
  await page.getByRole("button", { name: "Play" }).waitFor();
});

visit("a finger takes the tile beside an end, and scrolls the page over the board", PHONE, async (page) => {
  await press(page, "Empty");
  await dragTiles(page, [29, 17], [[4, 8]]);
  await dragTiles(
    page,
    [29, 17],
    [15, 12, 9, 6, 3].map((y) => [15, y]),
  );
  await page.waitForFunction(() => scrollY > 10);
  await page.waitForTimeout(1000);
  await dragThrough(
    await sheetOf(page),
    await placesOf(
      page,
      [29, 17],
      [4, 3, 2].map((y) => [20, y]),
    ),
    true,
  );
  const map = await mapOf(page);
  const walls = [...map.toGrid().toCosts().entries()]
    .filter(([, cost]) => cost === 0)
    .map(([at]) => [at % 29, Math.floor(at / 29)]);
  assert.deepEqual(
    [map.start, walls],
    [
      [3, 8],
      [
        [20, 2],
        [20, 3],
        [20, 4],
        [4, 8],
      ],
    ],
  );
});

visit("Ctrl-Z loses no drag, and one by keys ends with its Shift", DESKTOP, async (page) => {
  await press(page, "Empty");
  await mouseTo(page, [29, 17], [9, 2]);
  await page.mouse.down();
  await page.keyboard.press("Control+z");
  await mouseTo(page, [29, 17], [10, 2]);
  await page.mouse.up();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.down("Shift");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Tab");
  await page.keyboard.up("Shift");
  await mouseTo(page, [29, 17], [20, 2]);
  const costs = (await mapOf(page)).toGrid().toCosts();
  assert.equal(costs.filter((cost) => cost === 0).length, 4);
});

visit("the numbers are exact, and the costs still show", DESKTOP, async (page) => {
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      // The axes are left of the map and above it.
      document.title += rest[0] > 0 && rest[1] > 0 && !document.title.includes(` ${text} `) ? ` ${text} |` : "";
      fillText.call(this, text, ...rest);
    };
  });
  await field(page, "Diagonal moves").check();
  await field(page, "Algorithm 1").selectOption("astar");
  await field(page, "Numbers on the tiles").selectOption("f");
  await press(page, "Go to the end");
  await see(page, "Found a route");
  await page.evaluate(() => (document.title = "|"));
  await press(page, "Zoom in");
  await page.waitForFunction(() => / 2\d\.\d\d /.test(document.title) && document.title.includes(" 5 "));
  await look(page, "learn exact");
});

visitAtBothSizes("fences are drawn along the lines, tapped away, and stop the solvers", async (page) => {
  await press(page, "Trap");
  await choose(page, "Fence");
  await dragTiles(
    page,
    [11, 9],
    [
      [0.5, 0.5],
      [2.5, 0.5],
      [2.5, 2.5],
    ],
  );
  await dragTiles(page, [11, 9], [[2.4, 1]]);
  await dragTiles(page, [11, 9], [[3, 3.6]]);
  const map = await mapOf(page);
  const fences = (map.toJSON() as { extras: { steps: string[][] } }).extras.steps.filter(([, side]) =>
    /east|south/.test(side),
  );
  assert.deepEqual(fences.map(String), ["1,0,south,0", "2,0,south,0", "2,2,east,0", "3,3,south,0"]);
  await page.getByRole("region", { name: "A*" }).getByText(`that costs ${map.solve()!.cost}.`).waitFor();
  await press(page, "Fences");
  await field(page, "Algorithm 1").selectOption("backtrack");
  await press(page, "Go to the end");
  await page
    .getByRole("region", { name: "A*" })
    .getByText(`that costs ${(await mapOf(page)).solve()!.cost}.`)
    .waitFor();
  await look(page, "learn fences");
});

visit(
  "an exercise has its own size, is saved with its algorithms, and waits when it is handed out",
  DESKTOP,
  async (page) => {
    await press(page, "Fences");
    await field(page, "Tiles across").clear();
    await field(page, "Tiles across").pressSequentially("10");
    await field(page, "Tiles down").fill("6");
    await field(page, "Algorithm 2").selectOption("greedy");
    const [file, link] = [await saved(page, "Save the map"), await linkOf(page)];
    const map = Maze.fromJSON(String(file));
    assert.deepEqual([map.width, map.height, map.goals], [10, 6, [[9, 5]]]);
    assert.match(String(file), /\[\[[5-8],\d\],"east",0\]/, "typing the 1 of 10 lost nothing");
    const openMap = (name: string, contents: Buffer | string) =>
      field(page, "Open a map").setInputFiles({ name, mimeType: "", buffer: Buffer.from(contents) });
    for (const handOut of [() => openMap("lesson.json", file), () => page.goto(link)]) {
      await field(page, "Algorithm 2").selectOption("dijkstra");
      await openMap("own.txt", "S.#\n..G");
      await page.waitForFunction(() => document.querySelector<HTMLInputElement>("[inputmode]")!.value === "3");
      await handOut();
      await page.getByRole("region", { name: "Greedy" }).getByText("Ready to begin").waitFor();
      await page.waitForTimeout(400);
      await see(page, "step 0/");
      assert.deepEqual(await saved(page, "Save the map"), file);
    }
  },
);

visit("on a large map the route follows an end while it is dragged", DESKTOP, async (page) => {
  await press(page, "512×512");
  await see(page, /step \d+\/\d{5}/);
  // With terrain, the route comes from an index, which must follow the wall that is drawn after it.
  await choose(page, "Terrain");
  await dragThrough(await sheetOf(page), [
    [0.1, 0.9],
    [0.9, 0.1],
  ]);
  await choose(page, "Wall");
  await dragThrough(await sheetOf(page), [
    [0.35, 0.65],
    [0.65, 0.65],
    [0.65, 0.35],
  ]);
  const { start } = await mapOf(page);
  const box = (await (await sheetOf(page)).boundingBox())!;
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
