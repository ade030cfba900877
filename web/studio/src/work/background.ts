/** Jobs that run in a worker, one after another. */

import type * as lessonJobs from "./lesson-jobs.js";
import type { OnProgress, Order, Reply } from "./messages.js";
import { type ModuleName, compiled } from "./modules.js";
import type * as pictureJobs from "./picture-jobs.js";

/** The text of worker.ts, which the build puts here. */
declare const WORKER_SOURCE: string;

type Jobs = typeof lessonJobs & typeof pictureJobs;
export type JobName = keyof Jobs;
export type RequestOf<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type ResultOf<Name extends JobName> = ReturnType<Jobs[Name]>;

const CRASH = "That needs more memory than this browser gives a page. Try something smaller.";
const address = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Cancelled extends Error {}

interface Task {
  order: Order;
  onProgress?: OnProgress;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

export class Background {
  readonly #module: ModuleName;
  #worker: Worker | undefined;
  /** The first is under way. */
  #tasks: Task[] = [];

  constructor(module: ModuleName) {
    this.#module = module;
  }

  run<Name extends JobName>(job: Name, request: RequestOf<Name>, onProgress?: OnProgress): Promise<ResultOf<Name>> {
    return new Promise((resolve, reject) => {
      this.#tasks.push({ order: { job, request }, onProgress, resolve, reject });
      if (this.#tasks.length === 1) {
        void this.#begin();
      }
    });
  }

  /** Wasm cannot be interrupted, so this ends the worker. The next job starts another. */
  cancel(): void {
    this.#stop(new Cancelled());
  }

  #stop(reason: unknown): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#tasks.splice(0).forEach((task) => task.reject(reason));
  }

  async #begin(): Promise<void> {
    const task = this.#tasks[0];
    if (!task) {
      return;
    }
    try {
      const module = { name: this.#module, compiled: await compiled(this.#module) };
      if (task !== this.#tasks[0]) {
        return;
      }
      const order = this.#worker ? task.order : { ...task.order, module };
      this.#worker ??= this.#start();
      this.#worker.postMessage(order);
    } catch (error) {
      this.#stop(error);
    }
  }

  #start(): Worker {
    const worker = new Worker(address);
    worker.onerror = () => this.#stop(new Error(CRASH));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.#worker) {
        this.#receive(data);
      }
    };
    return worker;
  }

  #receive(reply: Reply): void {
    if (reply.kind === "progress") {
      this.#tasks[0]?.onProgress?.(reply.done, reply.total);
      return;
    }
    if (reply.kind === "crash") {
      this.#stop(new Error(CRASH));
      return;
    }
    const task = this.#tasks.shift();
    if (reply.kind === "result") {
      task?.resolve(reply.result as never);
    } else {
      task?.reject(new Error(reply.message));
    }
    void this.#begin();
  }
}
