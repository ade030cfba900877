/** The main path of each part, in Firefox and in WebKit. */

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { draw, generate } from "mazewright/pictures";
import { serve } from "./server.js";
import { BROWSERS, drive, eventually } from "./webdriver.js";

const ARROWS = ["\uE012", "\uE013", "\uE014", "\uE015"];

/** Keeps the page's faults, and what it would download. */
const WATCH = `
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  const { createObjectURL } = URL;
  let last;
  URL.createObjectURL = (blob) => createObjectURL((last = blob));
  HTMLAnchorElement.prototype.click = () => last.text().then((text) => (window.saved = text));`;

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(`every part works in ${name}`, async (context) => {
    const { address, stop } = await serve();
    context.after(stop);
    const { call, run, see, press, type, drag, quit } = await drive(browser);
    context.after(quit);
    const saved = async (button: string) => {
      await run("window.saved = null");
      await press(button);
      return eventually<string>("a file", () => run("return window.saved"));
    };
    const look = async (screen: string) => {
      assert.deepEqual(await run("return faults"), []);
      const folder = process.env.MAZEWRIGHT_SCREENSHOTS;
      if (folder) {
        writeFileSync(join(folder, `${name} ${screen}.png`), await call("/screenshot"), "base64");
      }
    };
    await call("/window/rect", { width: 1300, height: 850 });
    await call("/url", { url: address });
    await run(WATCH);

    await see(/step [2-9]\d\//);
    await press("Empty");
    await press("Go to the end");
    await see("costs 22.");
    await drag([0.5, 0.45], [0.5, 0.6]);
    await see(/costs 2[3-9]\./);
    await look("learn");

    await press("Solve");
    await press("Try an example");
    const [whole] = (await see(/Found a route: \d+ pixels/))!;
    await drag([0.5, 0.085]);
    await see(new RegExp(`(?!${whole})Found a route`));
    await press("Zoom in");
    await eventually("a larger maze", () => run("return document.querySelector('.zoomed').scrollTop > 0"));
    await look("solve");

    await press("Make");
    const maze = generate({ shape: "hex", difficulty: 5, seed: 1 });
    await see(`answer: ${maze.solve()!.steps} steps`);
    assert.equal(await saved("Save as SVG"), String(Buffer.from(draw(maze, { format: "svg", style: "rounded" }))));
    assert.match(await saved("Save the book as PDF"), /^%PDF/);
    await look("make");

    await press("Trace it");
    await see("Draw a line");
    const [from, to] = maze.solve()!.path;
    const isEastward = 2 * to[0] + (to[1] % 2) > 2 * from[0] + (from[1] % 2);
    await type(["qaz", "edc"][Number(isEastward)][to[1] - from[1] + 1]);
    await see(/\d+ steps? so far/);
    await look("trace");
    await press("Ten levels");
    await see("Find the way out");
    for (const arrow of ARROWS) {
      await type(arrow);
      await sleep(300);
    }
    await eventually("the game to run", () => run("return !document.querySelector('.banner')"));
    await press("Pause");
    await see("Paused");
    assert.match(await saved("Save the replay"), /"[NESW]"/);
    await look("play");

    await press("Learn");
    await press("Share a link");
    const link = await eventually<string>("a link", () =>
      run("return document.querySelector('dialog[open] input').value"),
    );
    await press("Close");
    await press("Trap");
    await call("/url", { url: link });
    await see("Ready to begin");
    await call("/refresh", {});
    await press("Go to the end");
    await see(/costs 2[3-9]\./);
  });
}
