/** Links, storage and the page itself. */

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { generate } from "mazewright";
import type { Page } from "playwright-core";
import {
  DESKTOP,
  browser,
  field,
  goTo,
  linkOf,
  look,
  open,
  paste,
  press,
  reload,
  saved,
  see,
  visit,
  visitAtBothSizes,
} from "./browser.js";
import { ADDRESS, FILE } from "./chromium.js";
import { serve } from "./server.js";

/** Each screen's state as the first version stored it, and what that shows. Entries are never changed. */
const VERSION_1: { screen: string; state: object; shows: string }[] = JSON.parse(
  readFileSync(join(import.meta.dirname, "version-1.json"), "utf8"),
);

const linkTo = (screen: string, state: unknown, version = 1) =>
  `${ADDRESS}#${screen}/${version}.${gzipSync(JSON.stringify(state)).toString("base64url")}`;

/** Puts a record in storage, if one is given, and returns them all. */
function storage(page: Page, key?: string, record?: unknown) {
  return page.evaluate(
    async ([key, json]) => {
      const done = <Result>(request: IDBRequest<Result>) =>
        new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const store = (await done(indexedDB.open("mazewright"))).transaction("work", "readwrite").objectStore("work");
      if (key && json) {
        const withBytes = (_: string, value: { base64?: string }) =>
          value?.base64 ? Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0)) : value;
        await done(store.put(JSON.parse(json, withBytes), key));
      }
      return done(store.getAll());
    },
    [key, JSON.stringify(record)],
  );
}

test("the page is at most 4 MB, gzipped", () => {
  assert.ok(gzipSync(readFileSync(FILE)).length <= 4_000_000);
});

visit("the first screen runs without the picture and PDF code", DESKTOP, async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "mazewright-"));
  const html = readFileSync(FILE, "utf8");
  writeFileSync(join(folder, "cut.html"), html.slice(0, html.indexOf('<script id="pictures-module"')));
  await page.goto(pathToFileURL(join(folder, "cut.html")).href);
  await see(page, /step [1-9]/);
  await goTo(page, "Make");
  await see(page, "A part of this page is missing");
  rmSync(folder, { recursive: true });
});

visitAtBothSizes("a link hands a lesson to someone else, whose own work can be had back", async (page) => {
  await press(page, "Dungeon");
  await field(page, "Algorithm 2").selectOption("greedy");
  const link = await linkOf(page);
  const student = await (await browser.newContext()).newPage();
  await student.goto(ADDRESS);
  await press(student, "Trap");
  const own = await saved(student, "Save the map");
  await student.goto(link);
  await student.getByRole("region", { name: "Greedy" }).waitFor();
  assert.deepEqual(await saved(student, "Save the map"), await saved(page, "Save the map"));
  await reload(student);
  await press(student, "Undo");
  assert.deepEqual(await saved(student, "Save the map"), own);
  await student.context().close();
});

visit("a maze too large for a link says so", DESKTOP, async (page) => {
  await goTo(page, "Solve");
  await open(page, ["large.txt", generate({ width: 500, height: 500, seed: 1 }).toText()]);
  await see(page, "Found a route");
  await press(page, "Share a link");
  await see(page, "too large for a link");
});

visit("the links and the stored work of version 1 open", DESKTOP, async (page) => {
  await see(page, /step \d/);
  for (const { screen, state, shows } of VERSION_1) {
    await storage(page, screen, { version: 1, stamp: 0, states: [state] });
    await page.goto(`${ADDRESS}#${screen}`);
    await page.reload();
    await see(page, shows);
  }
  for (const { screen, state, shows } of VERSION_1) {
    const other = await (await browser.newContext()).newPage();
    await other.goto(linkTo(screen, state));
    if (screen === "learn") {
      await press(other, "Play");
    }
    await see(other, shows);
    await other.context().close();
  }
});

visit("a damaged or a newer link changes nothing", DESKTOP, async (page) => {
  await press(page, "Trap");
  const before = await saved(page, "Save the map");
  const good = await linkOf(page);
  const lesson = VERSION_1[0].state;
  const damaged = [
    good.slice(0, -9),
    good.slice(0, -30) + (good.at(-30) === "A" ? "B" : "A") + good.slice(-29),
    `${ADDRESS}#learn/<img src=x onerror=alert(1)>`,
    `${ADDRESS}#constructor/1.AAAA`,
    linkTo("learn", { ...lesson, maze: "{}" }),
    linkTo("learn", { ...lesson, solvers: ["<b>"] }),
    linkTo("learn", { ...lesson, maze: " ".repeat(9_000_000) }),
    linkTo("learn", null),
  ];
  for (const link of [...damaged, linkTo("learn", lesson, 2)]) {
    await page.goto(link);
    await see(page, damaged.includes(link) ? "This link is damaged" : "This link is from a newer");
    await look(page, "link damaged");
    await press(page, "Dismiss");
    assert.deepEqual(await saved(page, "Save the map"), before);
  }
});

visit("full storage is reported, and neither the stored work nor that in hand is lost", DESKTOP, async (page) => {
  await goTo(page, "Solve");
  await open(page, ["first.txt", "S.G"]);
  await see(page, "2 steps");
  await reload(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await open(page, ["second.txt", "S..G"]);
  await see(page, "storage is full");
  await see(page, "3 steps");
  await reload(page);
  await see(page, "2 steps");
});

visit("stored work that is damaged or newer is never written over", DESKTOP, async (page) => {
  const newer = { version: 2, work: "precious" };
  const damaged = { version: 1, stamp: 0, states: [{ maze: "half" }] };
  await see(page, /step \d/);
  await storage(page, "learn", newer);
  await storage(page, "make", damaged);
  await page.reload();
  await see(page, "from a newer Mazewright");
  await see(page, "could not be read");
  await press(page, "Trap");
  await goTo(page, "Make");
  await field(page, "Seed").fill("99");
  await reload(page);
  assert.equal(await field(page, "Seed").inputValue(), "99");
  const records = (await storage(page)).map((record) => JSON.stringify(record));
  assert.ok(records.includes(JSON.stringify(newer)) && records.includes(JSON.stringify(damaged)));
});

visit("a damaged step of undo is refused", DESKTOP, async (page) => {
  const { state, shows } = VERSION_1[0];
  await see(page, /step \d/);
  await storage(page, "learn", { version: 1, stamp: 0, states: [{ ...state, maze: "{}" }, state] });
  await page.reload();
  await press(page, "Undo");
  await see(page, "cannot be undone");
  await see(page, shows);
});

visit(
  "of two tabs that change one screen, the second is told and chooses, and neither is lost",
  DESKTOP,
  async (page) => {
    const seedOf = (tab: Page) => field(tab, "Seed").inputValue();
    await goTo(page, "Make");
    const other = await page.context().newPage();
    await other.goto(`${ADDRESS}#make`);
    await field(other, "Seed").fill("11");
    await reload(other);
    await field(page, "Seed").fill("22");
    await see(page, "“Make” was also changed in another tab");
    await look(page, "two tabs");
    await reload(other);
    assert.equal(await seedOf(other), "11");
    await press(page, "This tab's");
    await reload(page);
    assert.equal(await seedOf(page), "22");
    await press(page, "Undo");
    assert.equal(await seedOf(page), "11");

    await field(other, "Seed").fill("33");
    await press(other, "The other tab's");
    assert.equal(await seedOf(other), "11");
    await press(other, "Undo");
    assert.equal(await seedOf(other), "33");
  },
);

visit("redo is kept over a reload, and the browser is asked to keep the work", DESKTOP, async (page) => {
  await page.evaluate(() => (navigator.storage.persist = async () => true));
  await goTo(page, "Make");
  await see(page, "may clear it");
  await field(page, "Seed").fill("11");
  await see(page, "and nowhere else");
  await press(page, "Undo");
  await reload(page);
  await press(page, "Redo");
  assert.equal(await field(page, "Seed").inputValue(), "11");
});

visit("a link opens from the middle of a sentence", DESKTOP, async (page) => {
  await field(page, "Algorithm 1").selectOption("greedy");
  const link = await linkOf(page);
  await press(page, "Undo");
  await goTo(page, "Make");
  await paste(page, `Homework #3: see <${link}>, by Friday.`);
  await page.getByRole("region", { name: "Greedy" }).waitFor();
});

visit("a notice goes with the next action, and a second replaces the first", DESKTOP, async (page) => {
  await goTo(page, "Solve");
  await open(page, ["a.txt", "S.G"], ["b.txt", "S..G"]);
  await see(page, "only “a.txt” was opened");
  await open(page, ["c.txt", "S.G"], ["d.txt", "S..G"]);
  await see(page, "only “c.txt” was opened");
  assert.equal(await page.locator(".notice").count(), 1);
  await see(page, /^Found a route: 2 steps from \(0,0\) to \(2,0\)\. Tap/);
  await field(page, "Goal X").fill("1");
  assert.equal(await page.locator(".notice").count(), 0);
  await open(page, ["page.pdf", "%PDF-1.7\n"]);
  assert.doesNotMatch((await page.getByRole("alert").textContent())!, /`|--|pdftoppm/);
});

visit("a number past its limit is said to be, and nothing moves", DESKTOP, async (page) => {
  await goTo(page, "Make");
  await see(page, "answer:");
  const save = page.getByRole("button", { name: "Save the book as PDF" });
  await save.scrollIntoViewIfNeeded();
  await field(page, "Puzzles").clear();
  const before = await save.boundingBox();
  await field(page, "Puzzles").pressSequentially("500");
  await see(page, "At most 300");
  assert.deepEqual(await save.boundingBox(), before);
  await page.mouse.click(before!.x + 9, before!.y + 9, { delay: 50 });
  await see(page, "Designing the puzzles");
  assert.deepEqual([await field(page, "Puzzles").inputValue(), await save.boundingBox()], ["300", before]);
});

test("served, it can be installed, and opens with the server gone", async () => {
  const { address, stop } = await serve();
  const page = await (await browser.newContext()).newPage();
  await page.goto(`${address}index.html`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const device = await page.context().newCDPSession(page);
  const { errors, data } = await device.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data!).display], [[], "standalone"]);
  for (const { src, sizes } of JSON.parse(data!).icons) {
    const icon = Buffer.from(await (await fetch(address + src)).arrayBuffer());
    assert.equal(`${icon.readUInt32BE(16)}x${icon.readUInt32BE(20)}`, sizes);
  }
  await stop();
  await page.goto(`${address}#make`);
  await see(page, "answer:");
  await page.context().close();
});

visit("the colours can be changed, and stay so", DESKTOP, async (page) => {
  await press(page, "Use dark colours");
  await reload(page);
  await see(page, /step [2-9]\d\//);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(14, 17, 26)");
  await look(page, "learn dark");
});
