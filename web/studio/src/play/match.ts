/** The game that is being played, and keeping it. */

import { signal } from "@preact/signals";
import { Game, best_scores } from "../wasm/studio.js";
import type { Scene } from "./camera.js";
import { adventure, scores } from "./state.js";
import { Steering } from "./steering.js";

/** In milliseconds. */
const KEEP_EVERY = 2000;

export interface Score {
  score: number;
  level: number;
  seed: number;
}

export function bestScores(): Score[] {
  return (JSON.parse(best_scores(scores.state.table)) as { scores: Score[] }).scores;
}

export class Match {
  readonly #game: Game;
  /** The state that it began from, or last kept. */
  #kept = adventure.state;
  #unkept = 0;
  readonly scene;
  readonly isRunning = signal(false);
  readonly steering = new Steering((direction, runs) => {
    this.resume();
    this.#game.go(direction, runs);
  });

  constructor() {
    const { seed, level, replay } = this.#kept;
    this.#game = new Game(seed, level, replay, scores.state.table);
    this.scene = signal(JSON.parse(this.#game.scene()) as Scene);
  }

  /** It is not, after Undo, a link or a new game. */
  get isCurrent(): boolean {
    return this.#kept === adventure.state;
  }

  get replay(): string {
    return this.#game.replay();
  }

  resume(): void {
    this.isRunning.value = this.scene.value.ending === null;
  }

  pause(): void {
    this.isRunning.value = false;
    this.steering.letGo();
    this.#keep();
  }

  hint(): void {
    this.resume();
    this.#game.hint();
  }

  advance(milliseconds: number): void {
    if (!this.isRunning.value) {
      return;
    }
    this.steering.repeat();
    this.#game.advance(milliseconds);
    this.scene.value = JSON.parse(this.#game.scene()) as Scene;
    this.#unkept += milliseconds;
    if (this.scene.value.ending) {
      this.pause();
      void this.enterScore();
    } else if (this.#unkept > KEEP_EVERY) {
      this.#keep();
    }
  }

  async enterScore(): Promise<void> {
    // Another tab may have added one.
    await scores.load();
    scores.amend({ table: this.#game.entered_in(scores.state.table) });
  }

  #keep(): void {
    if (this.#unkept > 0 && this.isCurrent) {
      adventure.amend({ replay: this.replay });
      this.#kept = adventure.state;
      this.#unkept = 0;
    }
  }
}
