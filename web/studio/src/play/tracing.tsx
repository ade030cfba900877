/** Any maze, solved by finger or by keys. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";
import type { Bytes } from "../bytes.js";
import { messageOf } from "../notices.js";
import { Group } from "../ui/controls.js";
import { ARROWS, type Offset } from "../ui/keys.js";
import { Picture, placeOf } from "../ui/picture.js";
import { LiveStatus } from "../ui/status.js";
import { Trace } from "../wasm/studio.js";
import { Background } from "../work/background.js";
import { Live } from "../work/live.js";
import type { Frame } from "../work/picture-jobs.js";
import { practice, tracing } from "./state.js";

const KEYS: Readonly<Record<string, Offset>> = {
  ...ARROWS,
  KeyW: [0, -1],
  KeyE: [1, -1],
  KeyD: [1, 0],
  KeyC: [1, 1],
  KeyS: [0, 1],
  KeyX: [0, 1],
  KeyZ: [-1, 1],
  KeyA: [-1, 0],
  KeyQ: [-1, -1],
};
const HELP = "Go back over the line to rub it out. By keyboard: the arrows, and Q, E, Z and C for slanting ways.";

const drawings = new Live(new Background("pictures"), "puzzle");

function traceOf(maze: string, trail: readonly number[]): Trace | string {
  try {
    return new Trace(maze, Uint32Array.from(trail));
  } catch (error) {
    return messageOf(error);
  }
}

function Sheet({ maze, file, frame }: { maze: string; file: Bytes; frame: Frame }): JSX.Element {
  const { trail } = tracing.state;
  const trace = useMemo(() => traceOf(maze, trail), [maze, trail]);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const isDown = useRef(false);
  if (typeof trace === "string") {
    return (
      <p class="problem" role="alert">
        {trace}
      </p>
    );
  }

  const lead = (event: PointerEvent, how: "touch" | "follow"): void => {
    const [across, down] = placeOf(event);
    trace[how](across * frame.width - frame.margin, down * frame.height - frame.margin);
    redraw();
  };
  const keep = (how: "change" | "adjust"): void => {
    const drawn = Array.from(trace.trail());
    if (drawn.join() !== trail.join()) {
      tracing[how]({ trail: drawn });
    }
  };

  const line = trace.line();
  const thickness = Math.max(0.3, Math.max(frame.width, frame.height) / 110);
  const goals = trace.goals();
  return (
    <>
      <p class={trace.is_solved() ? "summary won" : "summary"} role="status">
        {trace.status()}
      </p>
      <Picture file={file} description="The maze to trace">
        <div
          class="overlay grip"
          tabIndex={0}
          role="application"
          aria-label={`Your line. ${HELP}`}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            isDown.current = true;
            lead(event, "touch");
          }}
          onPointerMove={(event) => isDown.current && event.isPrimary && lead(event, "follow")}
          onLostPointerCapture={() => {
            isDown.current = false;
            keep("change");
          }}
          onKeyDown={(event) => {
            const offset = event.ctrlKey || event.metaKey ? undefined : KEYS[event.code];
            if (offset) {
              event.preventDefault();
              trace.push(...offset);
              keep("adjust");
            }
          }}
        >
          <svg
            viewBox={`${-frame.margin} ${-frame.margin} ${frame.width} ${frame.height}`}
            stroke-width={thickness}
            aria-hidden="true"
          >
            <circle class="aim" cx={goals[0]} cy={goals[1]} r={2.2 * thickness} stroke-width={thickness / 3} />
            <polyline points={line.join(" ")} />
            <circle class="tip" cx={line.at(-2)} cy={line.at(-1)} r={thickness} stroke-width={thickness / 3} />
          </svg>
        </div>
      </Picture>
    </>
  );
}

function Drawn({ maze }: { maze: string }): JSX.Element {
  useLayoutEffect(() => drawings.want(maze), [maze]);
  const { done } = drawings.state.value;
  return (
    <>
      <LiveStatus live={drawings} label="Drawing the maze" />
      {done?.request === maze && <Sheet {...done.result.facts} file={done.result.file} />}
    </>
  );
}

export function Tracing(): JSX.Element {
  const { maze, backdrop } = tracing.state;
  return (
    <>
      <div class="stage">
        <div class="card result">
          {backdrop ? <Sheet maze={maze} file={backdrop.file} frame={backdrop} /> : <Drawn maze={maze} />}
        </div>
      </div>
      <aside class="card" aria-label="Settings">
        <Group title="Trace a maze">
          <p class="hint">Lead the line with a finger or the mouse. {HELP}</p>
          <div class="columns">
            <button onClick={() => tracing.change({ trail: [] })}>Start again</button>
            <button onClick={() => tracing.change(practice())}>Another</button>
          </div>
          <p class="hint">
            Any maze from <a href="#make">Make</a> or <a href="#solve">Solve</a> comes here by “Trace it”, even a
            photograph.
          </p>
        </Group>
      </aside>
    </>
  );
}
