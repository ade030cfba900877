/** What a worker runs. */

import * as pictures from "../../../package/src/wasm/pictures.js";
import * as studio from "../wasm/studio.js";
import * as lessonJobs from "./lesson-jobs.js";
import type { OnProgress, Order, Reply } from "./messages.js";
import * as pictureJobs from "./picture-jobs.js";

const jobs = { ...lessonJobs, ...pictureJobs } as Record<string, (request: never, onProgress: OnProgress) => unknown>;

function reply(message: Reply): void {
  postMessage(message);
}

onmessage = ({ data: { module, job, request } }: MessageEvent<Order>): void => {
  try {
    if (module) {
      ({ pictures, studio })[module.name].initSync({ module: module.compiled });
    }
    const result = jobs[job]!(request as never, (done, total) => reply({ kind: "progress", done, total }));
    reply({ kind: "result", result });
  } catch (error) {
    reply(error instanceof RangeError ? { kind: "refusal", message: error.message } : { kind: "crash" });
  }
};
