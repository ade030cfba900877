/** What the page has to tell. A notice goes when its cause does. */

import { computed, signal } from "@preact/signals";

export interface Notice {
  message: string;
  /** For a question: what each of its buttons does. */
  choices?: Readonly<Record<string, () => void>>;
}

/** The topic of what came of the user's last action. */
const OUTCOME = "outcome";

const byTopic = signal<ReadonlyMap<string, Notice>>(new Map());

export const notices = computed(() => [...byTopic.value]);

/** For a state of affairs, which lasts until it is withdrawn. It replaces any other on its topic. */
export function raise(topic: string, notice: Notice): void {
  byTopic.value = new Map(byTopic.peek()).set(topic, notice);
}

export function withdraw(topic: string): void {
  if (byTopic.peek().has(topic)) {
    byTopic.value = new Map([...byTopic.peek()].filter(([other]) => other !== topic));
  }
}

/** For what came of the user's last action. It lasts until the next. */
export function notify(message: string): void {
  raise(OUTCOME, { message });
}

export function moveOn(): void {
  withdraw(OUTCOME);
}

export function watchActions(): void {
  const onAction = (event: Event): void => {
    const isOnNotice = event.target instanceof Element && event.target.closest(".notice") !== null;
    const isReaching = event instanceof KeyboardEvent && ["Tab", "Shift"].includes(event.key);
    if (!isOnNotice && !isReaching) {
      moveOn();
    }
  };
  for (const name of ["click", "input", "change", "keydown", "drop", "paste"]) {
    addEventListener(name, onAction, { capture: true });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
