import assert from "node:assert/strict";
import { generate } from "mazewright";
import { draw, read } from "mazewright/pictures";
import {
  DESKTOP,
  PHONE,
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
  sheetOf,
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
  await dragThrough(
    await sheetOf(page),
    path.slice(0, -1).map(([x, y]) => [(x + 1.5) / (maze.width + 2), (y + 1.5) / (maze.height + 2)]),
  );
  await see(page, `${steps - 1} steps so far`);
  await reload(page);
  const [across, down] = [0, 1].map((axis) => path.at(-1)![axis] - path.at(-2)![axis]);
  await sheetOf(page);
  await page.keyboard.press(["ArrowLeft", "", "ArrowRight"][across + 1] || ["ArrowUp", "", "ArrowDown"][down + 1]);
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
  const { maze } = read(picture);
  const path = maze.solve({ moves: 8 })!.path.filter((_, index, all) => index % 5 === 0 || index === all.length - 1);
  await dragThrough(
    await sheetOf(page),
    path.map(([x, y]) => [(x + 0.5) / maze.width, (y + 0.5) / maze.height]),
  );
  await look(page, "trace picture");
  await see(page, "Solved in");
});

visit("a game that is given up is the record at once, and is listed once", DESKTOP, async (page) => {
  await page.clock.install();
  await goTo(page, "Play");
  await field(page, "Seed").fill("3");
  // The arrows leave the field, and steer.
  for (let turn = 1; await page.getByText("score 0").isVisible(); turn++) {
    assert.ok(turn < 500);
    await page.keyboard.press(
      `Shift+Arrow${["Up", "Left", "Down", "Right"][Math.floor(4 * Math.abs((1e4 * Math.sin(turn)) % 1))]}`,
    );
    await page.clock.fastForward(250);
  }
  await press(page, "Pause");
  const [, score] = /score (\d+)/.exec((await page.locator(".counters").innerText())!)!;
  await press(page, "This one again");
  await see(page, "score 0");
  await see(page, `best ${score}`);
  await press(page, "Undo");
  await press(page, "New game");
  await see(page, "score 0");
  assert.equal(await page.locator(".scores li").count(), 1);
});

visit("a name is traced on a phone by pinching it larger", PHONE, async (page) => {
  await goTo(page, "Make");
  await field(page, "Mask").selectOption("word");
  await field(page, "Word").fill("Amelia");
  await sheetOf(page);
  await press(page, "Trace it");
  await see(page, "Draw a line");
  const before = (await (await sheetOf(page)).boundingBox())!;
  const device = await page.context().newCDPSession(page);
  const y = before.y + before.height / 2;
  for (const reach of [10, 20, 30, 40]) {
    const touchPoints = [60 - reach, 60 + reach].map((x, id) => ({ x, y, id }));
    await device.send("Input.dispatchTouchEvent", { type: reach === 10 ? "touchStart" : "touchMove", touchPoints });
    await page.waitForTimeout(50);
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const after = (await (await sheetOf(page)).boundingBox())!;
  assert.ok(Math.abs(after.width / before.width - 4) < 0.2, `${after.width}`);
  assert.ok(
    Math.abs((60 - after.x) / after.width - (60 - before.x) / before.width) < 0.02,
    "it stays under the fingers",
  );
  await see(page, "Draw a line");
  await look(page, "trace zoomed");
});
