/** The solvers' maze under the user's hand. Each drag is one change to the lesson. */

import { batch, computed, signal } from "@preact/signals";
import { Sketch } from "../wasm/studio.js";
import type { Board } from "../work/lesson-jobs.js";
import type { Position } from "../work/picture-jobs.js";
import { lesson } from "./state.js";

export const TOOLS = { wall: "Wall", terrain: "Terrain", erase: "Erase", start: "Start", goal: "Goal" } as const;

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
  if (now.sketch.drag(...held, ...to)) {
    now.tiles = now.sketch.is_carrying() ? now.tiles : undefined;
    edits.value++;
  }
  held = to;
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
