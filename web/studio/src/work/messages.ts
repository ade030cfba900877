/** What passes between the page and a worker. */

import type { ModuleName } from "./modules.js";

export interface Order {
  /** Given with a worker's first order. */
  module?: { name: ModuleName; compiled: WebAssembly.Module };
  job: string;
  request: unknown;
}

export type Reply =
  | { kind: "progress"; done: number; total: number }
  | { kind: "result"; result: unknown }
  | { kind: "refusal"; message: string }
  /** The module has stopped, and cannot be used again. */
  | { kind: "crash" };

export type OnProgress = (done: number, total: number) => void;
