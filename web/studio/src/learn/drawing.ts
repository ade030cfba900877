/** The solvers' maze under the user's hand. Each drag is one change to the lesson. */

import { batch, computed, signal } from "@preact/signals";
import { ARROWS, type Offset } from "../ui/keys.js";
import { Sketch } from "../wasm/studio.js";
import type { Board } from "../work/lesson-jobs.js";
import type { Position } from "../work/picture-jobs.js";
import { lesson } from "./state.js";

export const TOOLS = {
  wall: "Wall",
  fence: "Fence",
  terrain: "Terrain",
  erase: "Erase",
  start: "Start",
  goal: "Goal",
} as const;

/** On more tiles than these, the algorithms run again only when a drag ends. */
const MOST_LIVE_TILES = 10_000;

export const tool = signal<keyof typeof TOOLS>("wall");
export const terrainCost = signal(5);

/** It counts the edits of the drag that is under way. */
const edits = signal(0);
const saved = computed(() => lesson.state.maze);
let current: { sketch: Sketch; saved: string; tiles?: Uint8Array } | undefined;
let held: Position | undefined;
let lastDrawn: string | undefined;
let lastResized: { from: string; to: string } | undefined;

function sketched(): NonNullable<typeof current> {
  if (current?.saved !== saved.value) {
    current?.sketch.free();
    current = { sketch: new Sketch(saved.value), saved: saved.value };
    current.sketch.prepare();
    held = undefined;
  }
  return current;
}

/** As a lesson gives them: a wall's look is 0, and floor's is 1. */
function tilesOf(costs: Uint8Array): Uint8Array {
  const tiles = new Uint8Array(2 * costs.length);
  for (let index = 0; index < costs.length; index++) {
    tiles[2 * index] = Math.min(costs[index]!, 1);
    tiles[2 * index + 1] = Math.max(costs[index]!, 1);
  }
  return tiles;
}

/** The maze as it is now, with a cheapest route. It is found here, so that it never lags behind the hand. */
export const draft = computed<Board & { cost: number | undefined }>(() => {
  void edits.value;
  const now = sketched();
  const [width, height] = now.sketch.size();
  const route = now.sketch.route();
  now.tiles ??= tilesOf(now.sketch.costs());
  return {
    width: width!,
    height: height!,
    tiles: now.tiles,
    ends: now.sketch.ends(),
    fences: now.sketch.fences(),
    route: route.subarray(1),
    cost: route[0],
  };
});

export const hasDiagonals = computed(() => sketched().sketch.has_diagonals());

export const isSmall = computed(() => {
  const [width, height] = sketched().sketch.size();
  return width! * height! <= MOST_LIVE_TILES;
});

/** The maze for the algorithms to run on. There is none while a large one is being changed. */
export const mazeToRun = computed(() => {
  if (edits.value === 0) {
    return saved.value;
  }
  return isSmall.value ? sketched().sketch.save() : undefined;
});

/** Whether the last change of the maze was made by hand. */
export function isByHand(maze: string): boolean {
  return edits.peek() > 0 || maze === lastDrawn;
}

/** A side of a tile: its east, or its south. */
export type Edge = [x: number, y: number, isSouth: boolean];

export function press(at: Position): void {
  sketched().sketch.begin(tool.value, terrainCost.value, ...at);
  held = at;
  drag(at);
}

export function isHeld(): boolean {
  return held !== undefined;
}

export function drag(to: Position): void {
  const now = sketched();
  if (!held) {
    return;
  }
  const [x, y] = to;
  if (now.sketch.drag(...held, x, y)) {
    now.tiles = now.sketch.is_carrying() ? now.tiles : undefined;
    edits.value++;
  }
  if (tool.value === "erase" && !now.sketch.is_carrying()) {
    Object.values(ARROWS).forEach((offset) => setFence(edgeToward(to, offset), false));
  }
  held = to;
}

export function edgeToward([x, y]: Position, [across, down]: Offset): Edge {
  return [x + Math.min(across, 0), y + Math.min(down, 0), down !== 0];
}

/** Without `isUp` it does the opposite of what is there. Returns whether the fence is now meant to be up. */
export function setFence(edge: Edge, isUp: boolean = !sketched().sketch.has_fence(...edge)): boolean {
  if (edge[0] >= 0 && edge[1] >= 0 && sketched().sketch.set_fence(...edge, isUp)) {
    edits.value++;
  }
  return isUp;
}

/** Drops the drag that is under way. */
export function abandon(): void {
  held = undefined;
  if (edits.value > 0) {
    current?.sketch.free();
    current = undefined;
    edits.value = 0;
  }
}

export function resize(width: number, height: number): void {
  // While a number is typed, each size is cut from the maze as it was, so that the 4 of 40 does not erase the rest.
  const from = new Sketch(saved.value === lastResized?.to ? lastResized.from : saved.value);
  lastResized = { from: from.save(), to: from.resized(width, height) };
  from.free();
  lesson.adjust({ maze: lastResized.to });
}

export function release(): void {
  held = undefined;
  if (edits.value > 0) {
    const now = sketched();
    now.sketch.prepare();
    lastDrawn = now.saved = now.sketch.save();
    batch(() => {
      lesson.change({ maze: now.saved });
      edits.value = 0;
    });
  }
}
