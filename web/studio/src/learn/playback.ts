/** Which step of the lesson is shown, and asking the worker for it. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Background } from "../work/background.js";
import type { Subjects } from "../work/lesson-jobs.js";
import { Live } from "../work/live.js";
import type { Position } from "../work/picture-jobs.js";
import { isByHand, mazeToRun } from "./drawing.js";
import { lesson } from "./state.js";

/** Past the last step of any lesson. */
export const END = 2 ** 32 - 1;
/** In steps a second. */
export const SPEEDS = { fit: "Auto", "1": "1", "5": "5", "30": "30", "200": "200", "2000": "2,000", "20000": "20,000" };
/** At the automatic speed, a long lesson lasts so many seconds. */
const FITTED_SECONDS = 12;
const SLOWEST_FITTED = 10;

export const tutor = new Background("studio");
export const frames = new Live(tutor, "frame", (one, other) => one.subjects === other.subjects);

export const step = signal(0);
export const isPlaying = signal(false);
export const speed = signal<keyof typeof SPEEDS>("fit");
export const cursor = signal<Position | undefined>(undefined);

/** As text, so that a change of some other setting does not count as a new lesson. */
const subjectsText = computed(() => {
  const { side, solvers, generators, cellsAcross, seed } = lesson.state;
  const height = Math.round(cellsAcross * 0.6);
  return JSON.stringify(
    side === "solvers" ? { names: solvers } : { names: generators, width: cellsAcross, height, seed },
  );
});

export const subjects = computed<Subjects | undefined>(() => {
  const given = JSON.parse(subjectsText.value) as Subjects;
  if ("seed" in given) {
    return given;
  }
  return mazeToRun.value === undefined ? undefined : { names: given.names, maze: mazeToRun.value };
});

/** The last frame, if it is of the lesson as it is now. */
export const frame = computed(() => {
  const { done } = frames.state.value;
  return done?.request.subjects === subjects.value ? done?.result : undefined;
});

const wholeStep = computed(() => Math.floor(step.value));
const number = computed(() => (lesson.state.number === "none" ? null : lesson.state.number));

export function pauseAt(wanted: number): void {
  batch(() => {
    isPlaying.value = false;
    step.value = Math.max(0, wanted);
  });
}

export function stepBy(steps: number): void {
  pauseAt(Math.min(wholeStep.value, frame.value?.length ?? END) + steps);
}

export function playOrPause(): void {
  if (!isPlaying.value && step.value >= (frame.value?.length ?? END)) {
    step.value = 0;
  }
  isPlaying.value = !isPlaying.value;
}

export function advance(milliseconds: number): void {
  const length = frame.value?.length;
  if (length === undefined || !isPlaying.value) {
    return;
  }
  const rate = speed.value === "fit" ? Math.max(SLOWEST_FITTED, length / FITTED_SECONDS) : Number(speed.value);
  step.value += (rate * milliseconds) / 1000;
  if (step.value >= length) {
    pauseAt(END);
  }
}

let begun: Subjects | undefined;

/** A lesson that is handed out does not give its answer away. Call this in a batch with the change. */
export function waitAtStart(): void {
  begun = subjects.value;
  pauseAt(0);
}

/** A new lesson plays from its start. One that was edited by hand shows how it now ends. */
function begin(now: Subjects, before: Subjects | undefined): void {
  const isEdit = "maze" in now && isByHand(now.maze) && before?.names.join() === now.names.join();
  if (isEdit || matchMedia("(prefers-reduced-motion: reduce)").matches) {
    pauseAt(END);
  } else {
    step.value = 0;
    isPlaying.value = true;
  }
}

/** Keeps the frame up to date, until the function that it returns is called. */
export function followLesson(): () => void {
  return effect(() => {
    const now = subjects.value;
    if (now === undefined) {
      return;
    }
    if (now !== begun) {
      untracked(() => begin(now, begun));
      begun = now;
    }
    frames.want({
      subjects: now,
      step: Math.min(wholeStep.value, END),
      cursor: cursor.value ?? [],
      number: number.value,
    });
  });
}
