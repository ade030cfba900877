import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { book, draw, generate } from "mazewright/pictures";
import { DESKTOP, choose, field, goTo, look, press, saved, see, visit, visitAtBothSizes } from "./browser.js";

visitAtBothSizes("the settings give the package's mazes, in every format", async (page) => {
  await goTo(page, "Make");
  const first = generate({ shape: "hex", difficulty: 5, seed: 1 });
  assert.deepEqual(await saved(page, "Save as SVG"), Buffer.from(draw(first, { format: "svg", style: "rounded" })));
  await look(page, "make first");
  for (const name of ["Save as Text", "Save as Tiled", "Race solvers"]) {
    assert.ok(await page.getByRole("button", { name }).isDisabled());
  }
  await see(page, "Text holds only plain squares");
  await see(page, "Solvers race only on plain squares");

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

const pagesOf = (pdf: Buffer) =>
  [...pdf.toString("latin1").matchAll(/MediaBox ?\[0 0 ([\d. ]+)\]/g)].map(([, size]) => size);

/** What `pdftotext` or `pdftoppm` makes of a PDF. */
const poppler = (tool: string, pdf: Buffer, ...flags: string[]) =>
  execFileSync(tool, [...flags, "-", ...(tool === "pdftotext" ? ["-"] : [])], { input: pdf });

visit(
  "one maze is printed with its answer on the chosen paper, and an answer has its own name",
  DESKTOP,
  async (page) => {
    await goTo(page, "Make");
    await field(page, "Paper").selectOption("letter");
    const pdf = await saved(page, "Save as PDF");
    assert.deepEqual(pagesOf(pdf), ["612 792", "612 792"]);
    const [puzzle, answer] = ["1", "2"].map((number) =>
      poppler("pdftoppm", pdf, "-r", "30", "-f", number, "-l", number),
    );
    assert.notDeepEqual(puzzle, answer);
    const names: string[] = [];
    page.on("download", (download) => names.push(download.suggestedFilename()));
    await saved(page, "Save as PNG");
    await field(page, "Answer").check();
    await saved(page, "Save as PNG");
    assert.deepEqual(names, ["maze-1.png", "maze-1-answer.png"]);
  },
);

visit("a book has the preview's size, generator and ends, and words of any language", DESKTOP, async (page) => {
  await goTo(page, "Make");
  await field(page, "Puzzles").fill("2");
  const books = [await saved(page, "Save the book as PDF")];
  for (const change of [
    () => field(page, "Width").fill("9"),
    () => field(page, "Generator").selectOption("prim"),
    () => field(page, "Ends").selectOption("border"),
    () => field(page, "Difficulty").fill("0"),
    () => field(page, "Loops").fill("5"),
  ]) {
    await change();
    books.push(await saved(page, "Save the book as PDF"));
  }
  assert.equal(new Set(books.map(String)).size, books.length);
  await page.getByText("Words, for another language").click();
  const inputs = await page.locator(".book details input").all();
  for (const input of inputs) {
    await input.fill("Départ");
  }
  await field(page, "Title").fill("Dédales");
  const words = String(poppler("pdftotext", await saved(page, "Save the book as PDF"))).match(/\p{L}+/gu);
  assert.deepEqual(new Set(words), new Set(["Dédales", "Départ"]));
  await look(page, "make words");
});

visit("a word keeps its proportions, and one that the page cannot print gets the true cause", DESKTOP, async (page) => {
  await goTo(page, "Make");
  await choose(page, "Square");
  await field(page, "Mask").selectOption("word");
  await field(page, "Word").fill("Amelia");
  await field(page, "Width").fill("100");
  await see(page, /^(9\d|100)×2\d$/);
  await field(page, "Width").fill("");
  await field(page, "Height").fill("30");
  await see(page, /^1[12]\d×(2[89]|3[01])$/);
  await field(page, "Word").fill("李明");
  await see(page, /built-in font lacks .* a web page cannot print with the device's; use a picture/);
});

visit("a double click saves once, and a circle is measured in rings", DESKTOP, async (page) => {
  await goTo(page, "Make");
  await choose(page, "Circle");
  await field(page, "Width").fill("20");
  await see(page, "11 rings");
  await field(page, "Puzzles").fill("1");
  let downloads = 0;
  page.on("download", () => downloads++);
  await page.getByRole("button", { name: "Save the book as PDF" }).dblclick({ delay: 60 });
  await see(page, "Saved mazes.pdf");
  await saved(page, "Save as SVG");
  assert.equal(downloads, 2);
});
