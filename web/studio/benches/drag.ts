/**
 * How long the studio takes over each move of an end on a 512x512 map: the search, the page and both canvases.
 *
 * Usage: npm run bench:studio -- CORPUS
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Maze, generate } from "mazewright";
import { read } from "mazewright/pictures";
import type { Page } from "playwright-core";
import { ADDRESS, launch } from "../tests/chromium.js";

const MOVES = 200;

/** A map of the corpus, from its first open tile to its last. */
function mapOf(path: string, digitCosts: boolean): Maze {
  const costs = read(readFileSync(path), { digitCosts }).maze.toGrid().toCosts();
  const at = (offset: number): [number, number] => [offset % 512, Math.floor(offset / 512)];
  const open = [...costs.keys()].filter((offset) => costs[offset] > 0);
  return read(readFileSync(path), { digitCosts, start: at(open[0]), goals: [at(open[open.length - 1])] }).maze;
}

async function measure(page: Page, maze: Maze): Promise<number[]> {
  await page.goto(`${ADDRESS}#solve`);
  const file = { name: "map.json", mimeType: "", buffer: Buffer.from(JSON.stringify(maze)) };
  await page.getByLabel("Open a file").setInputFiles(file);
  await page.getByRole("button", { name: "Race solvers" }).click();
  await page.getByText(/step \d+\/\d{4}/).waitFor();
  await page.getByRole("button", { name: "Go to the end" }).click();
  const box = (await page.locator(".sheet").first().boundingBox())!;
  await page.mouse.move(
    box.x + ((maze.start![0] + 1) / 512) * box.width,
    box.y + ((maze.start![1] + 1) / 512) * box.height,
  );
  await page.mouse.down();
  // From the event until the frame that shows it has been painted.
  await page.evaluate(`globalThis.times = [];
    addEventListener("pointermove", () => {
      const began = performance.now();
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => times.push(performance.now() - began);
        channel.port2.postMessage(0);
      });
    }, true);`);
  for (let move = 1; move <= MOVES; move++) {
    await page.mouse.move(
      box.x + box.width * (0.45 - 0.43 * Math.cos(move / 16)),
      box.y + (box.height * move) / (MOVES + 1),
    );
  }
  await page
    .getByText(/A cheapest route costs|There is no route/)
    .first()
    .waitFor();
  await page.mouse.up();
  return (await page.evaluate<number[]>("times")).sort((one, other) => one - other);
}

const corpus = process.argv[2];
if (corpus === undefined) {
  throw new Error("usage: npm run bench:studio -- CORPUS");
}
const maps = {
  caves: generate({ algorithm: "caves", width: 512, height: 512, seed: 1 }),
  "maze512-8-0": mapOf(join(corpus, "movingai/maze512-8-0.map"), false),
  terrain512: mapOf(join(corpus, "terrain/terrain512.txt"), true),
};
const browser = await launch();
console.log("| map | median, ms | 95th percentile | slowest |\n|---|--:|--:|--:|");
for (const [name, maze] of Object.entries(maps)) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const times = await measure(page, maze);
  const row = [0.5, 0.95, 1].map((share) => times[Math.floor(share * (times.length - 1))].toFixed(1));
  console.log(`| ${name} | ${row.join(" | ")} |`);
  await page.close();
}
await browser.close();
