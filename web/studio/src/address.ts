/** Which screen is shown. The address holds it, so the browser's Back button works. */

import { signal } from "@preact/signals";

export type ScreenName = "learn" | "solve" | "make" | "play" | "patrol" | "trace";

/** Whether the page has an address that others can open. A file's would tell them the folders of this device. */
export const IS_SERVED = /^https?:$/.test(location.protocol);

export const shown = signal<ScreenName>("learn");

export function show(screen: ScreenName): void {
  shown.value = screen;
  location.hash = screen;
}
