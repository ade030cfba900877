import assert from "node:assert/strict";
import { Maze, generate } from "mazewright";
import { draw, read } from "mazewright/pictures";
import type { Page } from "playwright-core";
import {
  DESKTOP,
  PHONE,
  choose,
  dragThrough,
  field,
  goTo,
  look,
  open,
  paste,
  press,
  reload,
  saved,
  see,
  sheetOf,
  visit,
  visitAtBothSizes,
} from "./browser.js";

const tap = async (page: Page, place: number[]) => dragThrough(await sheetOf(page), [place]);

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
  await page.locator(".marks .start").waitFor();
  await see(page, "Tap the goal");
  await tap(page, [0.85, 0.85]);
  await see(page, "Found a route");

  await open(page, ["maze.txt", generate({ width: 8, height: 8, seed: 2 }).toText()]);
  await see(page, "from (1,1) to (15,15)");
  await tap(page, [0.85, 0.45]);
  await see(page, "from (1,1) to (15,7)");
  await dragThrough(await sheetOf(page), [
    [0.85, 0.45],
    [0.85, 0.15],
  ]);
  await see(page, "from (1,1) to (15,1)");
  await field(page, "Start Y").fill("2000");
  await page.getByText(/outside/).waitFor();
  await field(page, "Start Y").fill("15");
  await see(page, "from (1,15) to (15,1)");
  await look(page, "solve text");
});

visit("files can be pasted and dropped on any screen, with their tilesets", DESKTOP, async (page) => {
  await see(page, /step \d/);
  await paste(page, "S~G\n...");
  await see(page, "pasted.txt");
  await page.getByRole("region", { name: "Question" }).getByLabel("Costs of symbols").fill("~=2");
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
    assert.match((await page.getByRole("alert").textContent())!, /^[A-Z].*\. *$/);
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

visit("a phone has a box to paste in", PHONE, async (page) => {
  await goTo(page, "Solve");
  await press(page, "Paste");
  await page.getByRole("textbox", { name: "Paste a maze" }).fill("S#.\n..G");
  await look(page, "solve paste");
  await press(page, "Open it");
  await see(page, "3 steps");
});

visit("a map gets its tileset and that one's picture in any order, or later", DESKTOP, async (page) => {
  const layers = [{ type: "tilelayer", name: "ground", width: 3, height: 2, data: [1, 2, 1, 1, 1, 1] }];
  const size = { orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8 };
  const tilesets = [{ firstgid: 1, source: "../art/set.json" }];
  const tiles = [{ id: 1, properties: [{ name: "collides", value: true }] }];
  const map = ["town.json", JSON.stringify({ type: "map", ...size, layers, tilesets })] as [string, string];
  const set = ["set.json", JSON.stringify({ image: "art.png", tilecount: 2, tiles })] as [string, string];
  const art = ["art.png", draw(generate({ seed: 1 }))] as [string, Uint8Array];
  await goTo(page, "Solve");
  for (const batches of [
    [[art, set, map]],
    [[set, map, art]],
    [[map], [set], [art]],
    [[set], [map]],
    [[map], [art, set]],
  ]) {
    await open(page, ["other.txt", "S.G"]);
    await see(page, "other.txt");
    for (const files of batches) {
      await open(page, ...files);
      await page.waitForTimeout(200);
    }
    await page.getByRole("heading", { name: "town.json" }).waitFor();
    await field(page, "Start X").fill("0");
    await field(page, "Goal X").fill("2");
    await see(page, "4 steps from (0,0) to (2,0)");
    assert.equal(await page.locator(".notice").count(), 0);
  }
});

visitAtBothSizes("a finger moves an end that was guessed, crops, and draws and erases walls", async (page) => {
  const maze = generate({ width: 8, height: 8, ends: "border", seed: 4 });
  const place = ([x, y]: readonly number[]) => [(x + 1.5) / 10, (y + 1.5) / 10];
  const length = async () => {
    await sheetOf(page);
    return Number(/(\d+) pixels/.exec((await page.getByText("Found a route").textContent())!)![1]);
  };
  await goTo(page, "Solve");
  await open(page, ["page.png", draw(maze)]);
  const whole = await length();
  const { path } = maze.solve()!;
  await tap(page, place(path.at(-3)!));
  assert.ok((await length()) < whole);
  await press(page, "Undo");

  const [from, to] = path.slice(path.length >> 1);
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  await choose(page, "Wall");
  await dragThrough(
    await sheetOf(page),
    [-0.6, 0, 0.6].map((aside) => place([from[0] + across / 2 + aside * down, from[1] + down / 2 + aside * across])),
  );
  await see(page, "There is no way");
  await choose(page, "Erase");
  await dragThrough(await sheetOf(page), [place([0, 0]), place([7, 7])]);
  assert.ok((await length()) < whole);
  await look(page, "solve mended");
  await press(page, "Clear my marks");
  assert.equal(await length(), whole);

  const drawings = [maze, generate({ width: 7, height: 7, ends: "border", seed: 5 })].map((each, index) =>
    String(Buffer.from(draw(each, { format: "svg" }))).replace("<svg", `<svg x="${520 * index}"`),
  );
  const heights = await page.evaluateHandle(() => {
    const seen = new Set<number>();
    const measure = () => document.querySelectorAll(".answers").forEach((answers) => seen.add(answers.clientHeight));
    new MutationObserver(measure).observe(document.body, { childList: true, subtree: true });
    return seen;
  });
  await open(page, [
    "two.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="480">${drawings.join("")}</svg>`,
  ]);
  await see(page, "a second maze");
  await page.locator(".answers img").nth(1).waitFor();
  assert.equal(await heights.evaluate((seen) => seen.size), 1, "the previews do not move the picture");
  await look(page, "solve two mazes");
  await choose(page, "Crop");
  await dragThrough(await sheetOf(page), [
    [0.52, 0.02],
    [0.99, 0.95],
  ]);
  await see(page, "Found a route");
  await choose(page, "What was read");
  await see(page, "7x7 square cells");
  await reload(page);
  await page.locator(".cropped").waitFor();
  await look(page, "solve cropped");
});

visit("a round picture is saved as it is on the screen, and small as text", DESKTOP, async (page) => {
  await goTo(page, "Solve");
  await press(page, "Try an example");
  await see(page, "Found a route");
  const png = await saved(page, "Save as PNG");
  assert.ok(String(await saved(page, "Save as SVG")).includes(png.toString("base64")));
  assert.match(String(await saved(page, "Save as PDF")), /\/Subtype ?\/Image/);
  const text = await saved(page, "Save as Text");
  assert.ok(text.length < 100_000 && read(text).maze.solve() !== null);
});
