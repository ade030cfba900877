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
  panes: Pane[];
}

/** Numbers cannot be read on more tiles than these. */
const MOST_LABELLED = 10_000;

let last: { key: string; lesson: Lesson } | undefined;

function lessonOf(subjects: Subjects): Lesson {
  const key = JSON.stringify(subjects);
  if (last?.key !== key) {
    last?.lesson.free();
    last = undefined;
    const lesson =
      "maze" in subjects
        ? Lesson.of_solvers(subjects.names, subjects.maze)
        : Lesson.of_generators(subjects.names, subjects.width, subjects.height, subjects.seed);
    last = { key, lesson };
  }
  return last.lesson;
}

export function frame({ subjects, step, cursor, number }: FrameRequest): Frame {
  const lesson = lessonOf(subjects);
  const shown = JSON.parse(lesson.seek(step, Uint32Array.from(cursor))) as Frame;
  shown.panes.forEach((pane, index) => {
    pane.tiles = lesson.tiles(index);
    if (number && pane.width * pane.height <= MOST_LABELLED) {
      pane.labels = lesson.numbers(index, number);
    }
  });
  return shown;
}

/** The maze that the first pane ends with. */
export function finishedMaze(subjects: Subjects): string {
  return lessonOf(subjects).maze(0);
}
