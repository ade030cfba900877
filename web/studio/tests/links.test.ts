/** A link holds the maze as it was read, and nothing else of the sender's. */

import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { generate } from "mazewright";
import { draw } from "mazewright/pictures";
import type { Page } from "playwright-core";
import {
  DESKTOP,
  browser,
  choose,
  field,
  goTo,
  linkOf,
  look,
  open,
  press,
  reload,
  saved,
  see,
  visit,
} from "./browser.js";

const SECRET = "Rosehill";

/** The link's JSON and each file in it, with every layer of base64 and gzip taken off. */
function decoded(link: string) {
  const json = String(gunzipSync(Buffer.from(link.split(/#\w+\/1\./)[1], "base64url")));
  const files = [...json.matchAll(/"base64":"(.*?)"/g)].map(([, base64]) => Buffer.from(base64, "base64"));
  return [json, ...files.map((file) => (file[0] === 0x1f ? gunzipSync(file) : file).toString("latin1"))].join("\n");
}

/** Checks the link to what is shown, and opens it in a profile of its own. */
async function passOn(page: Page, compare: (other: Page) => Promise<void>) {
  const link = await linkOf(page);
  assert.doesNotMatch(decoded(link), new RegExp(`${SECRET}|Exif|JFIF`));
  const other = await (await browser.newContext(DESKTOP)).newPage();
  await other.goto(link);
  await compare(other);
  await other.context().close();
  return link;
}

async function assertSameAnswer(page: Page, other: Page) {
  const shown = async (on: Page) => [
    await on.getByText("Found a route").textContent(),
    ...(await Promise.all(["Start X", "Start Y", "Goal X", "Goal Y"].map((name) => field(on, name).inputValue()))),
    String(await saved(on, "Save as JSON")),
  ];
  assert.deepEqual(await shown(other), await shown(page));
}

/** A JPEG of a picture, with an EXIF block that describes it. */
async function photograph(page: Page, picture: Uint8Array) {
  const bytes = await page.evaluate(
    async (numbers) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(numbers)]));
      const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
      canvas.getContext("2d")!.drawImage(bitmap, 0, 0);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
    },
    [...picture],
  );
  const description = `${SECRET}\0`;
  const entry = `010e 0002 0000000${description.length} 0000001a`;
  const tiff = Buffer.from(`4d4d002a 00000008 0001 ${entry} 00000000`.replaceAll(" ", ""), "hex");
  const exif = Buffer.concat([Buffer.from("Exif\0\0"), tiff, Buffer.from(description)]);
  return Buffer.from([...bytes.slice(0, 2), 0xff, 0xe1, 0, exif.length + 2, ...exif, ...bytes.slice(2)]);
}

visit("a link to a photograph has its maze, its ends and its answer, and no EXIF", DESKTOP, async (page) => {
  await goTo(page, "Solve");
  for (const shape of ["square", "circle"] as const) {
    const picture = draw(generate({ width: 11, height: 11, shape, ends: "border", seed: 4 }));
    await open(page, [`${SECRET} ${shape}.jpg`, await photograph(page, picture)]);
    await see(page, `${shape}.jpg`);
    await see(page, "pixels long");
    await passOn(page, async (other) => {
      await assertSameAnswer(page, other);
      await look(other, `link to a ${shape} photograph`);
      await reload(other);
      await passOn(other, (third) => assertSameAnswer(page, third));
      await press(other, "Trace it");
      await see(other, "Draw a line");
    });
  }
});

visit("a link to a program has none of its source", DESKTOP, async (page) => {
  const table = "maze = [[1,1,1,1,1],\n [1,0,0,0,1],\n [1,0,1,0,1],\n [1,1,1,1,1]]\nstart = (2, 1)\ngoal = (2, 3)";
  await goTo(page, "Solve");
  await open(page, [`${SECRET}.py`, `# Written at ${SECRET}\npassword = "${SECRET}"\n${table}\n`]);
  await see(page, "4 steps");
  await passOn(page, (other) => assertSameAnswer(page, other));
});

visit("a link keeps costs, one-way tiles, water, moves and ends that were set", DESKTOP, async (page) => {
  await goTo(page, "Solve");
  await open(page, ["terrain.txt", "S19>.\n..3#.\n.25.G"]);
  await page.locator("details").evaluate((details: HTMLDetailsElement) => (details.open = true));
  await field(page, "Digits are costs").check();
  await field(page, "Arrows are one-way").check();
  await field(page, "Moves").selectOption("8");
  // The goal's X is filled in by the answer.
  await see(page, "to (4,2), cost 10.41");
  await field(page, "Goal Y").fill("1");
  await see(page, "to (4,1), cost 11.41");
  await passOn(page, (other) => assertSameAnswer(page, other));
  await open(page, ["lake.map", "type octile\nheight 2\nwidth 3\nmap\n.W.\n...\n"]);
  await see(page, "Tap the start");
  await passOn(page, (other) => see(other, "Tap the start"));
  await field(page, "Start X").fill("0");
  await field(page, "Goal X").fill("2");
  await see(page, "4 steps");
  await passOn(page, (other) => assertSameAnswer(page, other));
});

visit("a link to an editor's map has no path of the sender's disk", DESKTOP, async (page) => {
  const map = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="/home/${SECRET}/town.tsx"/>
    <layer name="ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer></map>`;
  const tileset = `<tileset><image source="C:/Users/${SECRET}/town.png"/>
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`;
  await goTo(page, "Solve");
  await open(page, ["town.tmx", map], ["town.tsx", tileset]);
  await see(page, "Tap the start");
  await field(page, "Start X").fill("0");
  await field(page, "Goal X").fill("2");
  await see(page, "4 steps");
  await passOn(page, (other) => assertSameAnswer(page, other));
});

visit(
  "a link from Make has a mask's shape, and neither its file nor a word that is out of use",
  DESKTOP,
  async (page) => {
    const heart = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><desc>${SECRET}</desc>
    <path d="M100 190C-70 70 40-30 100 50 160-30 270 70 100 190"/></svg>`;
    await goTo(page, "Make");
    await field(page, "Difficulty").fill("0");
    await field(page, "Mask").selectOption("word");
    await field(page, "Word").fill(SECRET);
    await field(page, "Mask").selectOption("picture");
    await field(page, "Choose one").setInputFiles({ name: `${SECRET}.svg`, mimeType: "", buffer: Buffer.from(heart) });
    await field(page, "Change it").waitFor();
    const assertSameMaze = async (other: Page) =>
      assert.deepEqual(await saved(other, "Save as SVG"), await saved(page, "Save as SVG"));
    await passOn(page, assertSameMaze);
    await choose(page, "Circle");
    assert.match(decoded(await passOn(page, assertSameMaze)), /"picture":null/);
  },
);
