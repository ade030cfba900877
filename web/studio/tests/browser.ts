/** Chromium, with the built page opened from its file. Set MAZEWRIGHT_SCREENSHOTS to a folder to keep pictures. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { ADDRESS, launch } from "./chromium.js";

export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const browser = await launch();
after(() => browser.close());

/** Runs a test in a new profile. A console error, a request or a page wider than its window fails it. */
export function visit(name: string, options: BrowserContextOptions, drive: (page: Page) => Promise<void>) {
  test(name, async () => {
    const context = await browser.newContext({ ...options, offline: true });
    const faults: string[] = [];
    context.setDefaultTimeout(60_000);
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    context.on("dialog", (dialog) => faults.push(dialog.message()));
    // The test runner wraps the functions that are sent to the page in this.
    await context.addInitScript("globalThis.__name = (named) => named");
    const page = await context.newPage();
    try {
      await page.goto(ADDRESS);
      await drive(page);
      await look(page, "");
    } catch (error) {
      await look(page, `failed ${name.slice(0, 30)}`);
      throw error;
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

export function visitAtBothSizes(name: string, drive: (page: Page) => Promise<void>) {
  visit(`${name}, on a desktop`, DESKTOP, drive);
  visit(`${name}, on a phone in the dark`, { ...PHONE, colorScheme: "dark" }, drive);
}

export function isPhone(page: Page) {
  return page.viewportSize()!.width === PHONE.viewport.width;
}

export async function look(page: Page, name: string) {
  const folder = process.env.MAZEWRIGHT_SCREENSHOTS;
  if (folder && name) {
    await page.waitForTimeout(400);
    await page.screenshot({
      path: join(folder, `${name} ${page.viewportSize()!.width}.png`),
      fullPage: !name.startsWith("size"),
    });
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize()!.width, `the page is ${width} pixels wide`);
  const unnamed = (await page.locator("body").ariaSnapshot()).match(
    /- (button|combobox|textbox|slider|checkbox|radio|img)\b(?! ")/g,
  );
  assert.equal(unnamed, null, "every control has a label");
}

export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
export const goTo = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first().click();
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export async function saved(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

export async function open(page: Page, ...files: [name: string, contents: Uint8Array | string][]) {
  const given = files.map(([name, contents]) => ({ name, mimeType: "", buffer: Buffer.from(contents) }));
  await field(page, "Open a file").setInputFiles(given);
}

/** The link to what is shown, on this copy of the page. */
export async function linkOf(page: Page) {
  await press(page, "Share a link");
  await page.getByRole("dialog", { name: "A link to this" }).waitFor();
  const link = await field(page, "Link").inputValue();
  await look(page, "link");
  await press(page, "Close");
  assert.match(link, /^#[a-z]+\/1\.[\w-]+$/, "it does not say where the page's file is");
  return ADDRESS + link;
}

/** Storage is written a moment after a change. */
export async function reload(page: Page) {
  await page.waitForTimeout(300);
  await page.reload();
}

/** The first maze on the screen, once it has its size. */
export async function sheetOf(page: Page) {
  await page.waitForFunction(() => (document.querySelector(".sheet")?.clientWidth ?? 0) > 20);
  await page.locator(".stale").waitFor({ state: "detached" });
  return page.locator(".sheet").first();
}

export async function paste(page: Page, text: string) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Drags through places that are shares of an element's width and height: with a finger on a phone. */
export async function dragThrough(element: Locator, places: number[][], restsFirst = false) {
  const page = element.page();
  await page.evaluate(() => scrollTo(0, 0));
  const box = (await element.boundingBox())!;
  const points = places.map(([across, down]) => ({ x: box.x + across * box.width, y: box.y + down * box.height }));
  if (isPhone(page)) {
    const device = await page.context().newCDPSession(page);
    for (const [index, point] of points.entries()) {
      await device.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [point] });
      await page.waitForTimeout(restsFirst && index === 0 ? 300 : 0);
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return;
  }
  await page.mouse.move(points[0].x, points[0].y);
  await page.mouse.down();
  for (const { x, y } of points.slice(1)) {
    await page.mouse.move(x, y);
  }
  await page.mouse.up();
}
