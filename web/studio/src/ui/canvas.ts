/** What the canvases share: their size, and a clock. */

import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

export interface Room {
  width: number;
  height: number;
}

/** The room that an element gives to what is in it. Its size must not depend on that. */
export function useRoom(element: RefObject<HTMLElement | null>): Room {
  const room = useSignal<Room>({ width: 0, height: 0 });
  const measure = (): void => {
    const width = element.current?.clientWidth ?? 0;
    const height = element.current?.clientHeight ?? 0;
    if (width !== room.peek().width || height !== room.peek().height) {
      room.value = { width, height };
    }
  };
  useLayoutEffect(() => {
    measure();
    // A change of size inside the observer's own call would be reported as a loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return room.value;
}

/** Gives a canvas so many of the device's pixels, and returns its pen. */
export function sized(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  canvas.style.width = `${width / devicePixelRatio}px`;
  const pen = canvas.getContext("2d")!;
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  return pen;
}

/** Calls `tick` before each frame, with the milliseconds since the last, while `isRunning`. */
export function useFrames(isRunning: boolean, tick: (elapsed: number) => void): void {
  const latest = useRef(tick);
  latest.current = tick;
  useEffect(() => {
    if (!isRunning) {
      return;
    }
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now: number): void {
      request = requestAnimationFrame(frame);
      // After a stall, such as a hidden tab, it goes on and does not rush to catch up.
      latest.current(Math.min(now - (last ?? now), 250));
      last = now;
    });
    return () => cancelAnimationFrame(request);
  }, [isRunning]);
}

/** A star round the origin. Goals have this shape, so that they differ from starts by more than colour. */
export function star(radius: number): Path2D {
  const path = new Path2D();
  for (let corner = 0; corner < 10; corner++) {
    const reach = corner % 2 === 0 ? radius : radius * 0.48;
    path.lineTo(reach * Math.sin((corner * Math.PI) / 5), -reach * Math.cos((corner * Math.PI) / 5));
  }
  path.closePath();
  return path;
}

export function disc(radius: number): Path2D {
  const path = new Path2D();
  path.arc(0, 0, radius, 0, 2 * Math.PI);
  return path;
}
