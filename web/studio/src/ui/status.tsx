/** How work stands: under way, or failed. */

import type { JSX } from "preact";
import type { JobName } from "../work/background.js";
import { type Live, STOPPED } from "../work/live.js";

/** It shows only after a moment, so that quick work does not flicker. */
export function Busy({ label, share, onCancel }: { label: string; share?: number; onCancel: () => void }): JSX.Element {
  return (
    <div class="busy">
      <span>{label}</span>
      {share === undefined ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress aria-label={label} value={share} />
      )}
      <button onClick={onCancel}>Cancel</button>
    </div>
  );
}

export function LiveStatus<Name extends JobName>({
  live,
  label,
}: {
  live: Live<Name>;
  label: string;
}): JSX.Element | null {
  const { isBusy, problem, finished } = live.state.value;
  if (problem !== undefined && !isBusy) {
    return (
      <div class="problem" role="alert">
        <p>{problem}</p>
        {problem === STOPPED && <button onClick={() => live.retry()}>Try again</button>}
      </div>
    );
  }
  return isBusy ? <Busy key={finished} label={label} onCancel={() => live.cancel()} /> : null;
}

export function Counters({ counters }: { counters: readonly string[] }): JSX.Element {
  return (
    <ul class="counters">
      {counters.map((counter, index) => (
        <li key={index}>{counter}</li>
      ))}
    </ul>
  );
}

export function Notes({ notes }: { notes: readonly string[] }): JSX.Element {
  return (
    <ul class="notes">
      {notes.map((note, index) => (
        <li key={index}>{note}</li>
      ))}
    </ul>
  );
}
