/** Taking a maze that was made or opened to the other screens. */

import type { JSX } from "preact";
import { show } from "./address.js";
import { study } from "./learn/state.js";
import { messageOf, notify } from "./notices.js";
import { tracing } from "./play/state.js";
import { Action } from "./ui/controls.js";
import type { Outcome, Puzzle } from "./work/picture-jobs.js";

interface Props {
  /** Gives the maze, and any picture to trace it on. */
  fetch: () => Promise<Outcome<Puzzle> | undefined>;
  disabled: boolean;
  /** It has "race" if Learn cannot show the maze. */
  unable: readonly string[];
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

export function Onward({ fetch, disabled, unable }: Props): JSX.Element {
  const go = (take: (puzzle: Outcome<Puzzle>) => void) => () => fetch().then((puzzle) => puzzle && take(puzzle));
  const cannotRace = unable.includes("race");
  return (
    <>
      <div class="columns">
        <Action disabled={disabled} act={go(trace)}>
          Trace it
        </Action>
        <Action disabled={disabled || cannotRace} act={go(race)}>
          Race solvers
        </Action>
      </div>
      <p class="hint">{cannotRace && !disabled && "Solvers race only on plain squares, on one floor."}</p>
    </>
  );
}
