/** The keyboard, and other events of the whole window. */

import { useEffect, useRef } from "preact/hooks";

export type Offset = readonly [across: number, down: number];

export const ARROWS: Readonly<Record<string, Offset>> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};

/** Whether an event is meant for a field of text. */
export function isTyping({ target }: Event): boolean {
  return target instanceof HTMLInputElement && (target.type === "text" || target.type === "number");
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  handle: (event: WindowEventMap[Name]) => void,
): void {
  const latest = useRef(handle);
  latest.current = handle;
  useEffect(() => {
    const listener = (event: WindowEventMap[Name]): void => latest.current(event);
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name]);
}
