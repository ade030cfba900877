/** The result of a job whose request keeps changing, as a preview's does. */

import { signal } from "@preact/signals";
import { messageOf } from "../notices.js";
import { type Background, Cancelled, type JobName, type RequestOf, type ResultOf } from "./background.js";

export interface Progress<Name extends JobName> {
  /** The last that succeeded, with its request. */
  done?: { request: RequestOf<Name>; result: ResultOf<Name> };
  problem?: string;
  isBusy: boolean;
  /** It counts the jobs that have ended, so that a stream of quick ones is not taken for a slow one. */
  finished: number;
}

export const STOPPED = "Stopped.";

/** A job that is out of date gets so many more milliseconds, since a new worker would cost time too. */
const PATIENCE = 400;

export class Live<Name extends JobName> {
  readonly state = signal<Progress<Name>>({ isBusy: false, finished: 0 });
  readonly #background: Background;
  readonly #job: Name;
  readonly #isSameWork: (one: RequestOf<Name>, other: RequestOf<Name>) => boolean;
  #wanted: RequestOf<Name> | undefined;
  #running: RequestOf<Name> | undefined;
  #timer: number | undefined;

  /** @param isSameWork Whether one request's work serves another, so that it is worth waiting for. */
  constructor(
    background: Background,
    job: Name,
    isSameWork: (one: RequestOf<Name>, other: RequestOf<Name>) => boolean = () => false,
  ) {
    this.#background = background;
    this.#job = job;
    this.#isSameWork = isSameWork;
  }

  /** Requests that come while one is under way are skipped, but for the last. */
  want(request: RequestOf<Name>): void {
    this.#wanted = request;
    if (this.#running === undefined) {
      void this.#work(request);
    } else if (!this.#isSameWork(this.#running, request)) {
      this.#timer ??= setTimeout(() => this.#background.cancel(), PATIENCE);
    }
  }

  cancel(): void {
    this.#wanted = this.#running;
    this.#background.cancel();
  }

  retry(): void {
    if (this.#wanted !== undefined) {
      this.want(this.#wanted);
    }
  }

  async #work(request: RequestOf<Name>): Promise<void> {
    this.#running = request;
    this.state.value = { ...this.state.peek(), isBusy: true };
    let outcome: Partial<Progress<Name>>;
    try {
      outcome = { done: { request, result: await this.#background.run(this.#job, request) }, problem: undefined };
    } catch (error) {
      const problem = error instanceof Cancelled ? STOPPED : messageOf(error);
      outcome = this.#wanted === request ? { problem } : {};
    }
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#running = undefined;
    const next = this.#wanted === request ? undefined : this.#wanted;
    if (next !== undefined) {
      void this.#work(next);
    }
    const state = this.state.peek();
    this.state.value = { ...state, ...outcome, isBusy: next !== undefined, finished: state.finished + 1 };
  }
}
