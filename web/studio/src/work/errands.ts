/** Jobs that a button starts, such as saving a file. They share one progress bar. */

import { signal } from "@preact/signals";
import { messageOf, notify } from "../notices.js";
import { Background, Cancelled, type JobName, type RequestOf, type ResultOf } from "./background.js";

export interface Errand {
  label: string;
  /** The share that is done, if the job can tell. */
  share?: number;
}

const background = new Background("pictures");
/** The first is under way. */
export const errands = signal<readonly Errand[]>([]);

export function cancelErrands(): void {
  background.cancel();
}

/** Gives nothing if the job is cancelled or fails. A failure is shown. */
export async function errand<Name extends JobName>(
  label: string,
  job: Name,
  request: RequestOf<Name>,
): Promise<ResultOf<Name> | undefined> {
  const own: Errand = { label };
  errands.value = [...errands.value, own];
  try {
    return await background.run(job, request, (done, total) => {
      own.share = done / total;
      errands.value = [...errands.value];
    });
  } catch (error) {
    if (!(error instanceof Cancelled)) {
      notify(messageOf(error));
    }
    return undefined;
  } finally {
    errands.value = errands.value.filter((other) => other !== own);
  }
}
