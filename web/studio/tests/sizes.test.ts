/** Every screen on small phones, a phone on its side and a projector. */

import assert from "node:assert/strict";
import axe from "axe-core";
import { Maze, generate } from "mazewright";
import { draw } from "mazewright/pictures";
import type { Page } from "playwright-core";
import { field, goTo, look, open, press, see, sheetOf, visit } from "./browser.js";

/** Each element that the selectors find is whole in the window, with no scrolling, and axe finds nothing serious. */
async function check(page: Page, name: string, ...selectors: string[]) {
  await page.evaluate(() => scrollTo(0, 0));
  await page.waitForTimeout(200);
  await look(page, name);
  const { width, height } = page.viewportSize()!;
  for (const selector of ["header a, .actions > button", ...selectors]) {
    const elements = await page.locator(selector).all();
    assert.ok(elements.length > 0, `${name} has no ${selector}`);
    for (const element of elements) {
      const box = (await element.boundingBox())!;
      const isInView = box.x >= 0 && box.y >= 0 && box.x + box.width <= width + 1 && box.y + box.height <= height + 1;
      assert.ok(isInView && box.width >= 20 && box.height >= 14, `${name}: ${selector} is at ${JSON.stringify(box)}`);
    }
  }
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${name}: ${id} in ${nodes[0].html}`),
    [],
  );
}

for (const [width, height] of [
  [320, 568],
  [390, 720],
  [780, 340],
  [1024, 768],
]) {
  const options = {
    viewport: { width, height },
    hasTouch: width < 1000,
    colorScheme: width === 390 ? "dark" : "light",
  } as const;
  visit(`at ${width}x${height}, what is needed next is in view`, options, async (page) => {
    await press(page, "Go to the end");
    await check(page, "size race of two", ".sheet", ".transport button", ".tools label");
    await press(page, "Add one to the race");
    await press(page, "Add one to the race");
    await press(page, "Go to the end");
    await page.locator(".sheet").nth(3).waitFor();
    await check(page, "size race of four", ".sheet", ".pane select", ".pane .counters", ".transport button");

    await goTo(page, "Solve");
    await check(page, "size welcome", ".welcome :is(.button, button):visible");
    const closed = { ...generate({ width: 8, height: 8, seed: 2 }).toJSON(), start: null, goals: [] };
    await open(page, ["closed.png", draw(Maze.fromJSON(closed))]);
    await sheetOf(page);
    await check(page, "size ends", ".talk", ".sheet", ".tools label");
    await open(page, ["ring.txt", "0 0 0 0 0\n0 2 1 3 0\n0 0 1 0 0\n0 0 0 0 0"]);
    await page.locator(".answers img").nth(1).waitFor();
    await check(page, "size question", ".answers button");

    await goTo(page, "Make");
    await sheetOf(page);
    await check(page, "size make", ".sheet", "aside .segments");
    assert.ok(width > height || (await page.locator(".stage").boundingBox())!.height < 0.4 * height);
    await field(page, "Mask").selectOption("word");
    await sheetOf(page);
    await press(page, "Trace it");
    await see(page, "Draw a line");
    await sheetOf(page);
    await check(page, "size trace", ".sheet", ".zoom");
    await goTo(page, "Ten levels");
    await check(page, "size game", ".arena canvas", ".banner", ".buttons button:visible");
    await goTo(page, "The patrol");
    await check(page, "size patrol", ".arena canvas");
  });
}
