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
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");
}

/** Whether a key is meant for a game, wherever the focus is. An arrow in a field for a number leaves the field. */
export function isForGame(event: KeyboardEvent): boolean {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) {
    return false;
  }
  if (event.key in ARROWS && target instanceof HTMLInputElement && target.inputMode === "numeric") {
    target.blur();
    return true;
  }
  return !isTyping(event);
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
