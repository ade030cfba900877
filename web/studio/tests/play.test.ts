import assert from "node:assert/strict";
import { generate } from "mazewright";
import { draw, read } from "mazewright/pictures";
import {
  DESKTOP,
  choose,
  dragThrough,
  field,
  goTo,
  isPhone,
  look,
  open,
  press,
  reload,
  saved,
  see,
  visit,
  visitAtBothSizes,
} from "./browser.js";

visitAtBothSizes("the game takes keys or touch, and goes on after a reload", async (page) => {
  await goTo(page, "Play");
  await field(page, "Seed").fill("7");
  await field(page, "Seed").blur();
  await look(page, "play ready");
  await press(page, "Play");
  if (isPhone(page)) {
    await page.getByRole("button", { name: "Go south" }).tap();
    await dragThrough(page.locator(".grip"), [
      [0.2, 0.3],
      [0.4, 0.3],
      [0.6, 0.3],
    ]);
  } else {
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Shift+KeyD");
  }
  await page.waitForTimeout(1200);
  await press(page, "Hint");
  await see(page, "Follow the trail.");
  await look(page, "play running");
  await press(page, "Pause");
  const replay = JSON.parse(String(await saved(page, "Save the replay")));
  assert.match(replay.inputs.map(([, letter]: string[]) => letter).join(""), /^S+E.*\?$/);
  await reload(page);
  await see(page, "Paused");
  assert.deepEqual(JSON.parse(String(await saved(page, "Save the replay"))), replay);

  await field(page, "First level").fill("10");
  await see(page, "level 10");
  await press(page, "Undo");
  assert.deepEqual(JSON.parse(String(await saved(page, "Save the replay"))), replay);
});

visit("a game that is lost ends, and its score is kept", DESKTOP, async (page) => {
  await page.clock.install();
  await goTo(page, "Play");
  await field(page, "Seed").fill("3");
  await field(page, "First level").fill("10");
  await press(page, "Play");
  for (let turn = 1; !(await page.getByText("Game over").isVisible()); turn++) {
    assert.ok(turn < 3000);
    await page.keyboard.press(`Shift+Key${"WASD"[Math.floor(4 * Math.abs((1e4 * Math.sin(turn)) % 1))]}`);
    for (let each = 0; each < 3; each++) {
      await page.clock.fastForward(250);
    }
  }
  const [, score] = /Score (\d+)/.exec((await page.locator(".banner").textContent())!)!;
  await see(page, `${score} on level 10, seed 3`);
  await look(page, "play over");
  await press(page, "Play another");
  await reload(page);
  await see(page, `best ${score}`);
  assert.equal(await page.locator(".scores li").count(), 1);
});

visitAtBothSizes("the monster patrols", async (page) => {
  await goTo(page, "Play");
  await goTo(page, "The patrol");
  await see(page, "leg 2");
  await look(page, "patrol");
});

visitAtBothSizes("a maze that was made is traced by finger and by keys", async (page) => {
  await goTo(page, "Make");
  await choose(page, "Square");
  await field(page, "Difficulty").fill("3");
  const maze = generate({ difficulty: 3, seed: 1 });
  const { path, steps } = maze.solve()!;
  await see(page, `answer: ${steps} steps`);
  await press(page, "Trace it");
  await see(page, "Draw a line");
  await page.waitForFunction(() => document.querySelector("img")!.complete);
  const sheet = page.getByRole("application");
  await dragThrough(
    sheet,
    path.slice(0, -1).map(([x, y]) => [(x + 1.5) / (maze.width + 2), (y + 1.5) / (maze.height + 2)]),
  );
  await see(page, `${steps - 1} steps so far`);
  await reload(page);
  const [across, down] = [0, 1].map((axis) => path.at(-1)![axis] - path.at(-2)![axis]);
  await sheet.press(["ArrowLeft", "", "ArrowRight"][across + 1] || ["ArrowUp", "", "ArrowDown"][down + 1]);
  await see(page, `Solved in ${steps} steps, by a shortest route.`);
  await look(page, "trace solved");
  await press(page, "Another");
  await see(page, "Draw a line");
});

visitAtBothSizes("a picture with no square cells is traced on itself", async (page) => {
  const picture = draw(generate({ shape: "circle", width: 9, ends: "border", seed: 5 }));
  await goTo(page, "Solve");
  await open(page, ["round.png", picture]);
  await press(page, "Trace it");
  await see(page, "Draw a line");
  await page.waitForFunction(() => document.querySelector("img")!.complete);
  const { maze } = read(picture);
  const path = maze.solve({ moves: 8 })!.path.filter((_, index, all) => index % 5 === 0 || index === all.length - 1);
  await dragThrough(
    page.getByRole("application"),
    path.map(([x, y]) => [(x + 0.5) / maze.width, (y + 0.5) / maze.height]),
  );
  await look(page, "trace picture");
  await see(page, "Solved in");
});
