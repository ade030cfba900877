import assert from "node:assert/strict";
import { book, draw, generate } from "mazewright/pictures";
import { DESKTOP, choose, field, goTo, look, press, saved, see, visit, visitAtBothSizes } from "./browser.js";

visitAtBothSizes("the settings give the package's mazes, in every format", async (page) => {
  await goTo(page, "Make");
  const first = generate({ shape: "hex", difficulty: 5, seed: 1 });
  assert.deepEqual(await saved(page, "Save as SVG"), Buffer.from(draw(first, { format: "svg", style: "rounded" })));
  await look(page, "make first");
  await press(page, "Save as Text");
  await page
    .getByRole("alert")
    .getByText(/square/)
    .waitFor();
  await press(page, "Dismiss");

  await choose(page, "Square");
  await field(page, "Difficulty").fill("0");
  await field(page, "Width").fill("12");
  await field(page, "Height").fill("9");
  await field(page, "Generator").selectOption("wilson");
  await field(page, "Seed").fill("7");
  const maze = generate({ width: 12, height: 9, algorithm: "wilson", seed: 7 });
  await see(page, `answer: ${maze.solve()!.steps} steps`);
  for (const [label, format] of Object.entries({ Text: "text", JSON: "json", Tiled: "tmx" } as const)) {
    assert.deepEqual(await saved(page, `Save as ${label}`), Buffer.from(draw(maze, { format })));
  }
  assert.deepEqual(await saved(page, "Save as PNG"), Buffer.from(draw(maze, { style: "rounded" })));

  await field(page, "Width").fill("");
  await field(page, "Height").fill("");
  await field(page, "Mask").selectOption("word");
  await field(page, "Word").fill("MIA");
  await field(page, "Weave").fill("6");
  await field(page, "Answer").check();
  await see(
    page,
    `answer: ${generate({ mask: "word:MIA", weave: 0.6, algorithm: "wilson", seed: 7 }).solve()!.steps} steps`,
  );
  await look(page, "make word");
});

visitAtBothSizes("a book is the package's, and a long one shows progress and can be cancelled", async (page) => {
  await goTo(page, "Make");
  await field(page, "Title").fill("<b>Mia's</b> mazes");
  await field(page, "Puzzles").fill("300");
  await field(page, "From level").fill("8");
  await press(page, "Save the book as PDF");
  await page.locator("progress[value]").waitFor();
  await look(page, "make printing");
  await press(page, "Cancel");
  await field(page, "Puzzles").fill("3");
  await field(page, "From level").fill("2");
  const sections = [{ count: 3, difficulty: "2..8", shapes: ["hex" as const], designed: true, style: "rounded" }];
  const expected = book({ sections, words: { title: "<b>Mia's</b> mazes" }, seed: 1 });
  assert.deepEqual(await saved(page, "Save the book as PDF"), Buffer.from(expected.pdf));
  await see(page, `Pages: ${expected.pages}.`);
});

visit("every generator, shape, mask and style has a preview", DESKTOP, async (page) => {
  const ready = async () => {
    await page.locator(".picture:not(.stale)").or(page.getByRole("alert")).waitFor();
    assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
  };
  const tryAll = async (label: string) => {
    const count = await field(page, label).locator("option").count();
    for (let index = count - 1; index >= 0; index--) {
      await field(page, label).selectOption({ index });
      await ready();
    }
  };
  await goTo(page, "Make");
  await field(page, "Difficulty").fill("2");
  for (const shape of ["Circle", "Triangle", "Hex", "Square"]) {
    await choose(page, shape);
    for (const label of ["Generator", "Walls", "Marks", "Ends", ...(shape === "Circle" ? [] : ["Mask"])]) {
      await tryAll(label);
    }
  }
  await field(page, "Mask").selectOption("picture");
  const heart =
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><path d="M100 190C-70 70 40-30 100 50 160-30 270 70 100 190"/></svg>';
  await field(page, "Choose one").setInputFiles({ name: "heart.svg", mimeType: "", buffer: Buffer.from(heart) });
  await field(page, "Difficulty").fill("6");
  await field(page, "Change it").waitFor();
  await ready();
  await look(page, "make picture");
});
