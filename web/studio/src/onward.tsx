/** Taking a maze that was made or opened to the other screens. */

import type { JSX } from "preact";
import { show } from "./address.js";
import { study } from "./learn/state.js";
import { messageOf, notify } from "./notices.js";
import { tracing } from "./play/state.js";
import type { Outcome, Puzzle } from "./work/picture-jobs.js";

interface Props {
  /** Gives the maze, and any picture to trace it on. */
  fetch: () => Promise<Outcome<Puzzle> | undefined>;
  disabled: boolean;
}

function trace({ facts, file }: Outcome<Puzzle>): void {
  tracing.change({ maze: facts.maze, backdrop: file.length > 0 ? { file, ...facts.frame } : null, trail: [] });
  show("trace");
}

function race({ facts }: Outcome<Puzzle>): void {
  try {
    study(facts.maze);
    show("learn");
  } catch (error) {
    notify(messageOf(error));
  }
}

export function Onward({ fetch, disabled }: Props): JSX.Element {
  const go = (take: (puzzle: Outcome<Puzzle>) => void) => (): void =>
    void fetch().then((puzzle) => puzzle && take(puzzle));
  return (
    <div class="columns">
      <button disabled={disabled} onClick={go(trace)}>
        Trace it
      </button>
      <button disabled={disabled} onClick={go(race)}>
        Race solvers
      </button>
    </div>
  );
}
