/** The ten levels. */

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { MOST_SEED, randomSeed } from "../keeping/shapes.js";
import { useFrames } from "../ui/canvas.js";
import { Action, Group, NumberField } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { isForGame, useWindowEvent } from "../ui/keys.js";
import { Counters } from "../ui/status.js";
import { Arena, Portrait } from "./arena.js";
import { Match, bestScores } from "./match.js";
import { LEVELS, adventure } from "./state.js";
import { KEYS, Pad, Swipes } from "./steering.js";

const CAST = {
  player: "You.",
  key: "A key opens the doors with its number.",
  exit: "The exit gives back a life.",
  gem: "A gem is worth 10 points.",
  charm: "A charm makes the monsters flee. Catch them!",
  patroller: "The patroller walks its beat.",
  hunter: "The hunter chases you on sight.",
  ambusher: "The ambusher hears you, and cuts you off.",
};

function useKeys(match: Match): void {
  useWindowEvent("keydown", (event) => {
    const direction = KEYS[event.code];
    if (!isForGame(event)) {
      return;
    }
    if (direction) {
      event.preventDefault();
    }
    if (event.repeat) {
      return;
    }
    if (direction) {
      match.steering[event.shiftKey ? "run" : "hold"](direction);
    } else if (event.code === "KeyT") {
      match.hint();
    } else if (event.code === "KeyP" || event.code === "Escape") {
      match[match.isRunning.value || event.code === "Escape" ? "pause" : "resume"]();
    }
  });
  useWindowEvent("keyup", (event) => KEYS[event.code] && match.steering.letGo(KEYS[event.code]));
  useWindowEvent("blur", () => match.pause());
  useWindowEvent("pagehide", () => match.pause());
}

/** A game that is given up counts too. */
async function startAgain(match: Match, seed: number): Promise<void> {
  match.pause();
  await match.enterScore();
  adventure.change({ seed, replay: null });
}

function Playing({ match }: { match: Match }): JSX.Element {
  const scene = match.scene.value;
  const isRunning = match.isRunning.value;
  useKeys(match);
  useFrames(isRunning, (elapsed) => match.advance(elapsed));
  useEffect(() => () => match.pause(), [match]);
  const [title, message] = scene.ending ?? [
    adventure.state.replay ? "Paused" : "Find the way out",
    "Move with the arrow keys, or swipe.",
  ];
  return (
    <div class="card result game">
      <Counters counters={scene.counters} />
      <p class="sentence" role="status">
        {scene.bulletin}
      </p>
      <Arena scene={scene} label="The level">
        <Swipes steering={match.steering} />
        {!isRunning && (
          <div class="banner card" role="status">
            <h2>{title}</h2>
            <p>{message}</p>
            <button class="primary" onClick={() => (scene.ending ? startAgain(match, randomSeed()) : match.resume())}>
              {scene.ending ? "Play another" : "Play"}
            </button>
          </div>
        )}
      </Arena>
      <div class="row spread buttons">
        <div class="row stack">
          <button aria-disabled={!isRunning} onClick={() => match.pause()}>
            Pause
          </button>
          <button onClick={() => match.hint()}>Hint</button>
        </div>
        <Pad steering={match.steering} />
      </div>
    </div>
  );
}

export function Levels(): JSX.Element {
  const latest = useRef<Match | undefined>(undefined);
  const { seed, level } = adventure.state;
  if (!latest.current?.isCurrent) {
    latest.current = new Match();
  }
  const match = latest.current;
  const best = bestScores();
  return (
    <>
      <div class="stage">
        <Playing match={match} />
      </div>
      <aside class="card" aria-label="Settings">
        <Group title="How to play">
          <ul class="cast">
            {Object.entries(CAST).map(([kind, words]) => (
              <li key={kind}>
                <Portrait kind={kind} />
                {words}
              </li>
            ))}
          </ul>
          <p class="hint">
            Arrows or WASD move. With Shift, or by a swipe, you run to the next junction. T buys a hint, and P pauses.
          </p>
        </Group>
        <Group title="Game">
          <div class="columns">
            <NumberField
              label="First level"
              least={1}
              most={LEVELS}
              value={level}
              onChange={(level) => adventure.adjust({ level: level!, replay: null })}
            />
            <NumberField
              label="Seed"
              least={0}
              most={MOST_SEED}
              value={seed}
              onChange={(seed) => adventure.adjust({ seed: seed!, replay: null })}
            />
            <Action act={() => startAgain(match, randomSeed())}>New game</Action>
            <Action act={() => startAgain(match, seed)}>This one again</Action>
          </div>
          <Action act={async () => download(`replay-${seed}.json`, match.replay)}>Save the replay</Action>
        </Group>
        {best.length > 0 && (
          <Group title="Best scores">
            <ol class="scores">
              {best.map((entry, rank) => (
                <li key={rank}>{`${entry.score} on level ${entry.level}, seed ${entry.seed}`}</li>
              ))}
            </ol>
          </Group>
        )}
      </aside>
    </>
  );
}
