/** From keys, swipes and buttons to the moves of the game. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../ui/icons.js";

export type Direction = "north" | "east" | "south" | "west";

export const KEYS: Readonly<Record<string, Direction>> = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
  KeyW: "north",
  KeyD: "east",
  KeyS: "south",
  KeyA: "west",
};

/** What is held for so many milliseconds repeats. A keyboard's own delay is too long to run from a monster. */
const HOLD = 170;
/** In the page's pixels. */
const SWIPE = 24;

export class Steering {
  readonly #go: (direction: Direction, runs: boolean) => void;
  /** The latest is last. */
  #held: { direction: Direction; since: number }[] = [];

  constructor(go: (direction: Direction, runs: boolean) => void) {
    this.#go = go;
  }

  run(direction: Direction): void {
    this.#go(direction, true);
  }

  hold(direction: Direction): void {
    this.#held.push({ direction, since: performance.now() });
    this.#go(direction, false);
  }

  /** With no direction, it lets go of all. */
  letGo(direction?: Direction): void {
    this.#held = this.#held.filter((held) => direction !== undefined && held.direction !== direction);
  }

  /** Call it before each frame. */
  repeat(): void {
    const latest = this.#held.at(-1);
    if (latest && performance.now() - latest.since > HOLD) {
      this.#go(latest.direction, false);
    }
  }
}

/** A swipe runs to the next junction. The finger can go on to another without lifting. */
export function Swipes({ steering }: { steering: Steering }): JSX.Element {
  const swipe = useRef<{ x: number; y: number; direction?: Direction } | undefined>(undefined);
  function onPointerMove({ clientX, clientY }: PointerEvent): void {
    const across = clientX - (swipe.current?.x ?? clientX);
    const down = clientY - (swipe.current?.y ?? clientY);
    if (Math.hypot(across, down) >= SWIPE) {
      const sideways = across > 0 ? "east" : "west";
      const upright = down > 0 ? "south" : "north";
      const direction = Math.abs(across) > Math.abs(down) ? sideways : upright;
      if (direction !== swipe.current?.direction) {
        steering.run(direction);
      }
      swipe.current = { x: clientX, y: clientY, direction };
    }
  }
  return (
    <div
      class="overlay grip"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        swipe.current = { x: event.clientX, y: event.clientY };
      }}
      onPointerMove={onPointerMove}
      onLostPointerCapture={() => (swipe.current = undefined)}
    />
  );
}

export function Pad({ steering }: { steering: Steering }): JSX.Element {
  return (
    <div class="pad" role="group" aria-label="Move">
      {(["north", "west", "south", "east"] as const).map((direction) => (
        <button
          key={direction}
          class={direction}
          aria-label={`Go ${direction}`}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            steering.hold(direction);
          }}
          onLostPointerCapture={() => steering.letGo(direction)}
          // A click from a screen reader or a key comes with no pointer.
          onClick={(event) => event.detail === 0 && steering.run(direction)}
          onContextMenu={(event) => event.preventDefault()}
        >
          <Icon name={direction} />
        </button>
      ))}
    </div>
  );
}
