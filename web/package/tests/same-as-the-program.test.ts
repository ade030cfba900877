/** The table in tests/requests.json, through the program and through the package. */

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { type Position, generate } from "mazewright";
import { book, draw, drawReading, generate as generateInShape, plan, read } from "mazewright/pictures";

const ROOT = resolve(import.meta.dirname, "../../..");
const TABLE = JSON.parse(readFileSync(join(ROOT, "tests/requests.json"), "utf8"));
const folder = mkdtempSync(join(tmpdir(), "mazewright-"));
after(() => rmSync(folder, { recursive: true }));

function builtProgram() {
  const build = ["build", "--quiet", "--locked", "--bin", "mazewright", "--message-format", "json"];
  const lines = execFileSync("cargo", build, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 26 })
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line).executable).find(Boolean);
}

const PROGRAM = process.env.MAZEWRIGHT_PROGRAM ?? builtProgram();

function run(...given: string[]) {
  const done = spawnSync(PROGRAM, given, { cwd: folder, maxBuffer: 1 << 26 });
  assert.ok(done.status === 0 || done.status === 1, String(done.stderr));
  return done.stdout;
}

function flags(options: object) {
  return Object.entries(options).flatMap(([name, value]) => {
    const values = ["to", "avoid", "link"].includes(name) ? value : [value];
    const written = (one: unknown) => (Array.isArray(one) ? one.join({ link: ":", size: "x" }[name] ?? ",") : one);
    return values.map((one: unknown) => (one === true ? `--${name}` : `--${name}=${written(one)}`));
  });
}

for (const [index, { command, map, options }] of TABLE.requests.entries()) {
  test(`request ${index}, ${command}, has one answer`, () => {
    const { trips, ...flagged } = options;
    const text = TABLE.maps[map]?.join("\n") ?? "";
    writeFileSync(join(folder, "map.txt"), text);
    writeFileSync(join(folder, "trips.csv"), trips?.join("\n") ?? "");
    const files = { generate: [], plan: ["trips.csv", "--map", "map.txt"] }[command as string] ?? ["map.txt"];
    const { warnings = [], ...answer } = JSON.parse(String(run(command, ...files, "--json", ...flags(flagged))));
    if (command === "generate") {
      const { size = [], ...rest } = options;
      const maze = generate({ width: size[0], height: size[1], ...rest });
      assert.deepEqual(JSON.parse(new TextDecoder().decode(draw(maze, { format: "json" }))), answer);
      return;
    }
    const { cost, arrows, wrap, link = [], from, to, range, ...rest } = flagged;
    const camel = (name: string) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const rules = Object.fromEntries(Object.entries(rest).map(([name, value]) => [camel(name), value]));
    const reading = read(text, { arrows, costs: cost && { [cost[0]]: Number(cost.slice(2)) } });
    assert.deepEqual(reading.warnings, warnings);
    const { maze } = reading;
    const grid = maze.toGrid();
    grid.setWrap(wrap ?? "none");
    link.forEach(([start, end, price]: [Position, Position, number]) => grid.addLink(start, end, price));
    if (command === "solve") {
      const route = (maze.shape ? maze : grid).findPath(from ?? maze.start, to ?? maze.goals, rules);
      const { status, cost, steps, path } = answer;
      assert.deepEqual(route, status === "unreachable" ? null : { status, cost, steps, path });
    } else if (command === "plan") {
      const { status, paths, makespan } = answer;
      assert.deepEqual(plan(grid, trips, rules), {
        status,
        paths,
        makespan,
        sumOfCosts: answer.sum_of_costs,
        lowerBound: answer.lower_bound,
      });
    } else if (from) {
      assert.deepEqual(grid.reach(from, range, rules), answer.reach);
    } else {
      const costs = answer.costs.flat().map((cost: number | null) => cost ?? Infinity);
      assert.deepEqual([...grid.distances(to ?? maze.goals, { ...rules, limit: range })], costs);
    }
  });
}

test("a seed gives the program's text, word and book", () => {
  const text = generate({ width: 20, height: 10, algorithm: "wilson", seed: 7 }).toText();
  assert.equal(text, String(run("generate", "--size=20x10", "--algorithm=wilson", "--seed=7")));
  assert.equal(
    generateInShape({ mask: "word:HI", seed: 2 }).toText(),
    String(run("generate", "--mask=word:HI", "--seed=2")),
  );
  assert.equal(generateInShape({ mask: Buffer.from("###\n###"), seed: 2 }).width, 3, "a mask can be a Buffer");
  const told: number[] = [];
  const made = book({
    sections: [{ count: 3, designed: true }],
    seed: 3,
    paper: "6x9",
    onProgress: (done) => told.push(done),
  });
  assert.ok(run("book", "-o", "-", "--count=3", "--designed", "--seed=3", "--paper=6x9").equals(made.pdf));
  assert.equal(told.at(-1), 3);
});

test("a picture is read, and its route drawn on it", () => {
  const maze = generate({ width: 9, height: 6, seed: 1 });
  const picture = draw(maze, { style: "rounded" });
  const reading = read(picture);
  assert.deepEqual(reading.cells?.solve(), maze.solve());
  const solved = draw(reading.maze, { over: picture, path: reading.maze.solve()?.path });
  assert.deepEqual(solved.subarray(0, 24), picture.subarray(0, 24), "a PNG of the same size");
  assert.notDeepEqual(solved, picture);
});

test("a picture that leaves its ends in doubt is refused, and can be looked at", () => {
  const picture = draw(generate({ width: 9, height: 6, seed: 1 }).toGrid());
  assert.throws(() => read(picture), /\(start, goals\); drawReading/);
  assert.equal(new TextDecoder().decode(drawReading(picture).subarray(1, 4)), "PNG");
  assert.throws(() => read("%PDF-1.7"), /seems to be a PDF/);
});
