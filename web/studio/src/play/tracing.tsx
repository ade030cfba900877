/** Any maze, solved by finger or by keys. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import type { Bytes } from "../bytes.js";
import { messageOf } from "../notices.js";
import { Group } from "../ui/controls.js";
import type { Hand, Place } from "../ui/gestures.js";
import { ARROWS, type Offset, isForGame, useWindowEvent } from "../ui/keys.js";
import { Picture } from "../ui/picture.js";
import { LiveStatus } from "../ui/status.js";
import { ZoomButtons, useZoom } from "../ui/viewport.js";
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
const HELP =
  "Go back over the line to rub it out, and zoom or pan with two fingers. By keyboard: the arrows, and Q, E, Z and C for slanting ways.";

const drawings = new Live(new Background("pictures"), "puzzle");

function traceOf(maze: string, trail: readonly number[]): Trace | string {
  try {
    return new Trace(maze, Uint32Array.from(trail));
  } catch (error) {
    return messageOf(error);
  }
}

interface Backdrop {
  file: Bytes;
  frame: Frame;
}

function Line({ trace, file, frame, onDropped }: Backdrop & { trace: Trace; onDropped: () => void }): JSX.Element {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const zoom = useZoom();
  const lead = ([across, down]: Place, how: "touch" | "follow"): void => {
    trace[how](across * frame.width - frame.margin, down * frame.height - frame.margin);
    redraw();
  };
  const keep = (how: "change" | "adjust"): void => {
    const drawn = Array.from(trace.trail());
    if (drawn.join() !== tracing.state.trail.join()) {
      tracing[how]({ trail: drawn });
    }
  };
  const hand: Hand = {
    takes: () => "always",
    press: (place) => lead(place, "touch"),
    drag: (place) => lead(place, "follow"),
    release: () => keep("change"),
    cancel: onDropped,
  };
  useWindowEvent("keydown", (event) => {
    const offset = KEYS[event.code];
    if (offset && isForGame(event)) {
      event.preventDefault();
      trace.push(...offset);
      keep("adjust");
    }
  });

  const line = trace.line();
  const tip = [line.at(-2)!, line.at(-1)!] as const;
  const thickness = Math.max(0.3, Math.max(frame.width, frame.height) / 110 / zoom.value);
  const goals = trace.goals();
  const follows: Place = [(tip[0] + frame.margin) / frame.width, (tip[1] + frame.margin) / frame.height];
  return (
    <>
      <div class="tools">
        <p class={trace.is_solved() ? "won" : undefined} role="status">
          {trace.status()}
        </p>
        <ZoomButtons zoom={zoom} />
      </div>
      <Picture file={file} description="The maze to trace" zoom={zoom} hand={hand} follows={follows}>
        {() => (
          <svg
            class="overlay trail"
            viewBox={`${-frame.margin} ${-frame.margin} ${frame.width} ${frame.height}`}
            stroke-width={thickness}
            aria-hidden="true"
          >
            <circle class="aim" cx={goals[0]} cy={goals[1]} r={2.2 * thickness} stroke-width={thickness / 3} />
            <polyline points={line.join(" ")} />
            <circle class="tip" cx={tip[0]} cy={tip[1]} r={thickness} stroke-width={thickness / 3} />
          </svg>
        )}
      </Picture>
    </>
  );
}

function Sheet({ maze, ...backdrop }: Backdrop & { maze: string }): JSX.Element {
  const { trail } = tracing.state;
  const [drops, drop] = useReducer<number, void>((count) => count + 1, 0);
  const trace = useMemo(() => traceOf(maze, trail), [maze, trail, drops]);
  return typeof trace === "string" ? (
    <p class="problem" role="alert">
      {trace}
    </p>
  ) : (
    <Line key={maze} trace={trace} {...backdrop} onDropped={() => drop()} />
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
