/** Files that can be read in two ways. */

import assert from "node:assert/strict";
import { Maze, generate } from "mazewright";
import type { Page } from "playwright-core";
import { DESKTOP, field, goTo, look, open, press, reload, saved, see, visit, visitAtBothSizes } from "./browser.js";

/** Its 0s are a border of walls, or else the floor. The start is 2, and the goal 3. */
const ring = (row: string) => `0 0 0 0 0\n${row}\n0 0 1 0 0\n0 0 0 0 0`;
const answer = (page: Page, name: string) => page.getByRole("button", { name });

visitAtBothSizes("a doubt that changes the answer is a question, and the choice is kept", async (page) => {
  await goTo(page, "Solve");
  await open(page, ["ring.txt", ring("0 2 1 3 0")]);
  await answer(page, "Take “0” as wall 2 steps").getByRole("img").waitFor();
  await answer(page, "Take “0” as floor 4 steps").getByRole("img").waitFor();
  assert.doesNotMatch(await page.locator(".result").innerText(), /Found a route|assume|--/);
  await look(page, "solve question");
  await answer(page, "Take “0” as floor").click();
  await see(page, "Found a route: 4 steps");
  await reload(page);
  await see(page, "Found a route: 4 steps");
  await see(page, "You chose to take “0” as floor.");
  await look(page, "solve chosen");
  await press(page, "Ask again");
  await answer(page, "Take “0” as wall").click();
  await see(page, "Found a route: 2 steps");
  await open(page, ["another.txt", ring("0 3 1 2 0")]);
  await see(page, "Which is right?");
});

visitAtBothSizes("a doubt that leaves the answer alone is asked before the maze goes anywhere", async (page) => {
  const question = page.getByRole("dialog", { name: "Which is right?" });
  await goTo(page, "Solve");
  await open(page, ["ring.txt", ring("0 2 3 1 0")]);
  await see(page, "Found a route: 1 step");
  assert.match(String(await saved(page, "Save as SVG")), /<svg/);
  for (const button of ["Trace it", "Race solvers", "Save as Text", "Save as Tiled", "Share a link"]) {
    await press(page, button);
    await question.getByRole("img").first().waitFor();
    await look(page, "solve asks first");
    await (button === "Trace it" ? page.keyboard.press("Escape") : press(page, "Not now"));
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.match(page.url(), /#solve$/);
  }
  const [file] = await Promise.all([saved(page, "Save as JSON"), answer(page, "Take “0” as floor").click()]);
  assert.equal(Maze.fromJSON(String(file)).toGrid().get([3, 1]), 0);
  await press(page, "Undo");
  await press(page, "Race solvers");
  await answer(page, "Take “0” as wall").click();
  await see(page, /step \d+\//);
});

/** An unevenly lit picture of a maze, with a pale line across its route. */
function withFaintWall() {
  const maze = generate({ width: 8, height: 8, ends: "border", seed: 4 }).toTiles();
  const { path } = maze.solve()!;
  const gate = path.slice(path.length >> 1).find(([x, y]) => (x + y) % 2);
  const [grid, side] = [maze.toGrid(), 320];
  const tile = (pixel: number) => 2 * Math.floor((pixel - 30) / 32) + Number((pixel + 2) % 32 >= 3);
  const pixels = Uint8Array.from({ length: side * side }, (_, index) => {
    const [x, y] = [index % side, Math.floor(index / side)];
    const at = [tile(x), tile(y)] as const;
    const isWall = at.every((place) => place >= 0 && place < grid.width) && grid.get(at) === 0;
    const light = isWall ? 0.15 : String(at) === String(gate) ? 0.87 : 1;
    return (150 + x / 6) * light + ((x + y) % 2);
  });
  return Buffer.concat([Buffer.from(`P5 ${side} ${side} 255\n`), pixels]);
}

visit("faint ink across the only way is a question too", DESKTOP, async (page) => {
  await goTo(page, "Solve");
  await open(page, ["faint.pgm", withFaintWall()]);
  await answer(page, "It is a wall No way through").waitFor();
  await see(page, "would pass the ring");
  await page.locator(".ring").waitFor();
  await look(page, "solve faint");
  await answer(page, "It is open").click();
  await see(page, "Found a route");
});

visit("a ROS map opens with its picture, or is given it afterwards", DESKTOP, async (page) => {
  const yaml =
    "image: room.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
  const buffer = Buffer.concat([Buffer.from("P5 3 2 255\n"), Buffer.from([254, 205, 254, 254, 254, 254])]);
  const solve = async () => {
    await see(page, "Tap the start");
    await field(page, "Start X").fill("0");
    await field(page, "Goal X").fill("2");
    await see(page, "4 steps from (0,0) to (2,0)");
  };
  await goTo(page, "Solve");
  await open(page, ["room.pgm", buffer], ["room.yaml", yaml]);
  await solve();
  await open(page, ["other.txt", "S.G"]);
  await see(page, "other.txt");
  await open(page, ["room.yaml", yaml]);
  await page.getByRole("alert").getByText("room.pgm").waitFor();
  await field(page, "Add the map's files").setInputFiles({ name: "room.pgm", mimeType: "", buffer });
  await solve();
});
