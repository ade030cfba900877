/** The packed package, in an empty project. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { build, preview } from "vite";
import { launch } from "../../studio/tests/chromium.js";

const PACKAGE = resolve(import.meta.dirname, "..");
const project = mkdtempSync(join(tmpdir(), "mazewright-"));
const run = (program: string, ...given: string[]) => execFileSync(program, given, { cwd: project, encoding: "utf8" });

function runScript(source: string, ...flags: string[]) {
  writeFileSync(join(project, "main.mjs"), source);
  return run(process.execPath, ...flags, "main.mjs");
}

before(() => {
  writeFileSync(join(project, "package.json"), "{}");
  const packed = run("npm", "pack", "--silent", PACKAGE).trim();
  run("npm", "install", "--silent", "--offline", "--no-audit", `./${packed}`);
});
after(() => rmSync(project, { recursive: true }));

test("the manual's examples run in Node with no set-up, and their types check", () => {
  for (const page of ["../../README.md", "../../docs/javascript.md", "README.md"]) {
    const blocks = [...readFileSync(join(PACKAGE, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
    assert.ok(blocks.length > 0);
    assert.notEqual(runScript(blocks.map((block) => block[1]).join("\n")), "");
    const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
    run(
      process.execPath,
      compiler,
      "--noEmit",
      "--checkJs",
      "--allowJs",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "main.mjs",
    );
  }
});

test("inlined, it is one plain script that needs no file", () => {
  const contents =
    'import { Grid } from "mazewright/inline"; globalThis.cost = new Grid(9, 4).findPath([0, 0], [8, 3]).cost;';
  const bundle = buildSync({ stdin: { contents, resolveDir: project }, bundle: true, format: "iife", write: false });
  const page = { atob, TextEncoder, TextDecoder, cost: 0 };
  runInNewContext(bundle.outputFiles[0].text, page);
  assert.equal(page.cost, 11);
});

test("with Vite and no configuration, a page loads the core, and pictures only when it asks", async () => {
  const script = `import { generate } from "mazewright";
    const maze = generate({ width: 5, height: 5, seed: 1 });
    document.title = maze.solve().steps;
    onclick = async () => (document.body.innerHTML = new TextDecoder().decode((await import("mazewright/pictures")).draw(maze, { format: "svg" })));`;
  writeFileSync(join(project, "index.html"), `<script type="module">${script}</script>`);
  await build({ root: project, logLevel: "error" });
  const server = await preview({ root: project, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
  const browser = await launch();
  try {
    const page = await browser.newPage();
    const modules: string[] = [];
    page.on("request", (request) => modules.push(...(/(\w+)_bg.*wasm/.exec(request.url())?.slice(1) ?? [])));
    await page.goto(server.resolvedUrls!.local[0]);
    await page.waitForFunction("Number(document.title) >= 8");
    assert.deepEqual(modules, ["core"]);
    await page.mouse.click(5, 5);
    await page.locator("svg").waitFor();
    assert.deepEqual(modules, ["core", "pictures"]);
  } finally {
    await browser.close();
    await server.close();
  }
});

test("grids that are dropped give their memory back", () => {
  const growth = runScript(
    `import { Grid } from "mazewright";
    const costs = new Uint8Array(512 * 512).map((_, index) => 1 + (index % 7));
    const sizes = [];
    for (let round = 0; round < 20; round++) {
      for (let each = 0; each < 50; each++) new Grid(512, 512, costs).findPath([0, 0], [9, 9]);
      gc();
      await new Promise((done) => setTimeout(done, 10));
      sizes.push(process.memoryUsage().external);
    }
    console.log(sizes.at(-1) / sizes[0]);`,
    "--expose-gc",
  );
  assert.ok(Number(growth) < 3, growth);
});
