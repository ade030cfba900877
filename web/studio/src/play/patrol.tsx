/** The classic monster on its beat. */

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useFrames } from "../ui/canvas.js";
import { Group } from "../ui/controls.js";
import { Seed } from "../ui/seed.js";
import { Counters } from "../ui/status.js";
import { Patrol } from "../wasm/studio.js";
import { Arena } from "./arena.js";
import type { Scene } from "./camera.js";
import { beat } from "./state.js";

const STEP_MILLISECONDS = 110;

export function PatrolScreen(): JSX.Element {
  const { seed } = beat.state;
  const patrol = useMemo(() => new Patrol(seed, STEP_MILLISECONDS), [seed]);
  const [isWalking, setWalking] = useState(true);
  const [time, setTime] = useState(0);
  useFrames(isWalking, (elapsed) => {
    patrol.advance(elapsed);
    setTime(time + elapsed);
  });
  const scene = useMemo(() => JSON.parse(patrol.scene()) as Scene, [patrol, time]);
  return (
    <>
      <div class="stage">
        <div class="card result">
          <Counters counters={scene.counters} />
          <Arena scene={scene} label="The monster on its patrol" />
        </div>
      </div>
      <aside class="card" aria-label="Settings">
        <Group title="The patrol">
          <p class="hint">
            Where Mazewright began: a monster walks to and fro between two corners of a Sidewinder maze. The way ahead
            of it is lit.
          </p>
          <Seed work={beat} />
          <button onClick={() => setWalking(!isWalking)}>{isWalking ? "Pause" : "Walk on"}</button>
        </Group>
      </aside>
    </>
  );
}
