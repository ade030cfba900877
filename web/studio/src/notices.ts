/** Messages that stay on show until they are dismissed. */

import { signal } from "@preact/signals";

const MOST_NOTICES = 3;

export const notices = signal<readonly string[]>([]);

export function dismiss(message: string): void {
  notices.value = notices.peek().filter((other) => other !== message);
}

export function notify(message: string): void {
  dismiss(message);
  notices.value = [...notices.peek(), message].slice(-MOST_NOTICES);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
