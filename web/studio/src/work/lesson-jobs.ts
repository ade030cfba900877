/** Recording a lesson, and showing it at a step. */

import { Lesson } from "../wasm/studio.js";

export type Subjects = { names: string[] } & ({ maze: string } | { width: number; height: number; seed: number });

export interface FrameRequest {
  subjects: Subjects;
  step: number;
  cursor: number[];
  number: string | null;
}

/** What a canvas shows. Positions are in flat lists of x and y. */
export interface Board {
  width: number;
  height: number;
  /** The look and the cost of each tile, row by row. */
  tiles: Uint8Array;
  route: ArrayLike<number>;
  /** The start, and then the goals. */
  ends: ArrayLike<number>;
  /** The x and the y of each tile that has a fence, and 0 if that is on its east or 1 if on its south. */
  fences: ArrayLike<number>;
  labels?: Float64Array;
}

export interface Pane extends Board {
  sentence: string;
  counters: string[];
  worklist: string;
  numbers: string | null;
}

export interface Frame {
  step: number;
  length: number;
  progress: string;
  legend: [look: number, label: string][];
  /** A solver that cannot run on the map has none. */
  panes: (Pane | undefined)[];
}

/** Numbers cannot be read on more tiles than these. */
const MOST_LABELLED = 10_000;

/** `names` are those that run. */
let last: { key: string; lesson: Lesson; names: string[] } | undefined;

function canRun(name: string, maze: string): boolean {
  try {
    Lesson.of_solvers([name], maze).free();
    return true;
  } catch (error) {
    if (error instanceof RangeError) {
      return false;
    }
    throw error;
  }
}

function record(subjects: Subjects): { lesson: Lesson; names: string[] } {
  const { names } = subjects;
  if (!("maze" in subjects)) {
    return { lesson: Lesson.of_generators(names, subjects.width, subjects.height, subjects.seed), names };
  }
  try {
    return { lesson: Lesson.of_solvers(names, subjects.maze), names };
  } catch {
    const able = names.filter((name) => canRun(name, subjects.maze));
    return { lesson: Lesson.of_solvers(able, subjects.maze), names: able };
  }
}

function recorded(subjects: Subjects): NonNullable<typeof last> {
  const key = JSON.stringify(subjects);
  if (last?.key !== key) {
    last?.lesson.free();
    last = undefined;
    last = { key, ...record(subjects) };
  }
  return last;
}

export function frame({ subjects, step, cursor, number }: FrameRequest): Frame {
  const { lesson, names } = recorded(subjects);
  const shown = JSON.parse(lesson.seek(step, Uint32Array.from(cursor))) as Omit<Frame, "panes"> & { panes: Pane[] };
  shown.panes.forEach((pane, index) => {
    pane.tiles = lesson.tiles(index);
    if (number && pane.width * pane.height <= MOST_LABELLED) {
      pane.labels = lesson.numbers(index, number);
    }
  });
  const panes = subjects.names.map((name) => shown.panes[names.indexOf(name)]);
  return names.length > 0 ? { ...shown, panes } : { step: 0, length: 0, progress: "", legend: [], panes };
}

/** The maze that the first pane ends with. */
export function finishedMaze(subjects: Subjects): string {
  return recorded(subjects).lesson.maze(0);
}
