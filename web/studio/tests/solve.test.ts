import assert from "node:assert/strict";
import { Maze, generate } from "mazewright";
import { draw, read } from "mazewright/pictures";
import type { Page } from "playwright-core";
import {
  DESKTOP,
  choose,
  dragThrough,
  field,
  goTo,
  look,
  open,
  press,
  reload,
  saved,
  see,
  visit,
  visitAtBothSizes,
} from "./browser.js";

const tap = (page: Page, place: number[]) => dragThrough(page.locator(".target"), [place]);

visitAtBothSizes("a picture is solved on itself, and can be saved and studied", async (page) => {
  const maze = generate({ width: 14, height: 10, ends: "border", seed: 4 });
  const picture = draw(maze);
  await goTo(page, "Solve");
  await look(page, "solve welcome");
  await open(page, ["page.png", picture]);
  const solution = read(picture).maze;
  await see(page, `Found a route: ${solution.solve()!.steps} pixels`);
  await look(page, "solve route");
  assert.deepEqual(
    await saved(page, "Save as PNG"),
    Buffer.from(draw(solution, { over: picture, path: solution.solve()!.path })),
  );
  assert.equal(Maze.fromJSON(String(await saved(page, "Save as JSON"))).solve()!.steps, maze.solve()!.steps);
  await choose(page, "What was read");
  await see(page, "14x10 square cells");
  await look(page, "solve seen");
  await reload(page);
  await see(page, "Found a route");
  await press(page, "Race solvers");
  await see(page, /step \d+\//);
});

visitAtBothSizes("it asks for ends that it cannot find, and taps give them", async (page) => {
  const closed = { ...generate({ width: 8, height: 8, seed: 2 }).toJSON(), start: null, goals: [] };
  await goTo(page, "Solve");
  await open(page, ["closed.png", draw(Maze.fromJSON(closed))]);
  await see(page, "Tap the start");
  await look(page, "solve asking");
  await tap(page, [0.15, 0.15]);
  await see(page, "Tap the goal");
  await tap(page, [0.85, 0.85]);
  await see(page, "Found a route");

  await open(page, ["maze.txt", generate({ width: 8, height: 8, seed: 2 }).toText()]);
  await see(page, "from (1,1) to (15,15)");
  await choose(page, "The goal");
  await tap(page, [0.85, 0.15]);
  await see(page, "from (1,1) to (15,1)");
  await field(page, "Start Y").fill("2000");
  await page.getByText(/outside/).waitFor();
  await field(page, "Start Y").fill("15");
  await see(page, "from (1,15) to (15,1)");
  await look(page, "solve text");
});

visit("files can be pasted and dropped on any screen, with their tilesets", DESKTOP, async (page) => {
  await see(page, /step \d/);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "S~G\n...");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await see(page, "pasted.txt");
  await page.getByRole("alert").or(page.getByText("Found a route")).first().waitFor();
  await page.locator("details").evaluate((details: HTMLDetailsElement) => (details.open = true));
  await field(page, "Costs of symbols").fill("~=2");
  await see(page, "2 steps from (0,0) to (2,0), cost 3");

  const layers = [{ type: "tilelayer", name: "ground", width: 3, height: 2, data: [1, 2, 1, 1, 1, 1] }];
  const map = {
    type: "map",
    orientation: "orthogonal",
    width: 3,
    height: 2,
    tilewidth: 8,
    tileheight: 8,
    layers,
    tilesets: [{ firstgid: 1, source: "town.tsj" }],
  };
  const tileset = { tiles: [{ id: 1, properties: [{ name: "collides", value: true }] }] };
  await page.evaluate(
    ([map, tileset]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([tileset], "town.tsj"));
      dataTransfer.items.add(new File([map], "town.tmj"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [JSON.stringify(map), JSON.stringify(tileset)],
  );
  await see(page, "Tap the start");
  await field(page, "Start X").fill("0");
  await field(page, "Goal X").fill("2");
  await see(page, "4 steps from (0,0) to (2,0)");
});

visit("a wrong or a huge file gets a plain message, and the last maze is not lost", DESKTOP, async (page) => {
  await goTo(page, "Solve");
  await press(page, "Try an example");
  await see(page, "Found a route");
  await field(page, "Open a file").evaluate((input: HTMLInputElement) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(70_000_000)], "film.mov"));
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
  });
  await see(page, "“film.mov” has 70 MB, and the most is 64 MB.");
  await see(page, "example.png");
  await press(page, "Dismiss");
  for (const contents of ["", "%PDF-1.7\n", "\x89PNG\r\n", '{"format": "mazewright", "version": 99}']) {
    await open(page, ["wrong", contents]);
    assert.match((await page.getByRole("alert").textContent())!, /^[A-Z].*\.$/);
    await look(page, "solve wrong");
    await press(page, "Undo");
    await see(page, "Found a route");
  }
});

visit("text from a file is never markup", DESKTOP, async (page) => {
  const markup = '<img src=x onerror="alert(1)"><b id="made">';
  await goTo(page, "Solve");
  await open(page, [markup, JSON.stringify({ format: "mazewright", version: markup })]);
  await page.getByRole("alert").waitFor();
  await see(page, markup);
  const svg = Buffer.from(draw(generate({ seed: 1, ends: "border" }), { format: "svg" })).toString();
  await open(page, ["drawing.svg", svg.replace("</svg>", "<script>alert(1)</script></svg>")]);
  await see(page, "Found a route");
  assert.equal(await page.locator("#made, main script").count(), 0);
});
