/** The state of one screen: it can be undone, and it survives a reload. */

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { notify, raise, withdraw } from "../notices.js";
import { type History, WorkStorage } from "./storage.js";

const MOST_STATES = 100;
/** The history is cut short when its mazes and files weigh more. */
const MOST_BYTES = 24_000_000;
/** Changes to one setting that come within so many milliseconds are undone together. */
const ONE_GESTURE = 1000;

export interface Rules<State> {
  /** The screen's name. Without one, the tab that writes last wins, and nobody is asked. */
  title?: string;
  schema: v.GenericSchema<unknown, State>;
  first: () => State;
  /** Throws if a state of the right shape cannot be used. */
  check?: (state: State) => void;
  /** What of a state belongs in a link. */
  shared?: (state: State) => State;
}

/** Adds the texts and files of a state, which lie at most two objects deep, and returns what the new ones weigh. */
function weigh(state: object, counted: Set<unknown>): number {
  const isNested = (value: unknown): value is object => value?.constructor === Object;
  const values = Object.values(state).flatMap((value: unknown) => (isNested(value) ? Object.values(value) : [value]));
  let bytes = 0;
  for (const value of values.filter((value) => !counted.has(value))) {
    // Storage shares the files that states have in common, and not their texts.
    if (value instanceof Uint8Array) {
      counted.add(value);
    }
    bytes += (value as { length?: number } | null)?.length ?? 0;
  }
  return bytes;
}

/** The last change can always be undone, whatever it weighs. */
function trimmed<State extends object>(states: readonly State[]): State[] {
  const counted = new Set<unknown>();
  let bytes = 0;
  const kept = [];
  for (const state of states.slice(-MOST_STATES).reverse()) {
    const weight = weigh(state, counted);
    if (kept.length >= 2 && (bytes += weight) > MOST_BYTES) {
      break;
    }
    kept.push(state);
  }
  return kept.reverse();
}

export class Work<State extends object> {
  readonly #history = signal<History<State>>({ states: [], undone: [] });
  readonly #present = computed(() => this.#history.value.states.at(-1)!);
  readonly #rules: Rules<State>;
  readonly #storage: WorkStorage;
  #gesture = { keys: "", time: 0 };
  /** What another tab has stored, until the user has chosen between the two. */
  #rival: State | undefined;
  #isSaving = false;
  #hasChanged = false;

  constructor(name: string, rules: Rules<State>) {
    this.#rules = rules;
    this.#storage = new WorkStorage(name);
  }

  get state(): State {
    return this.#present.value;
  }

  get canUndo(): boolean {
    return this.#history.value.states.length > 1;
  }

  get canRedo(): boolean {
    return this.#history.value.undone.length > 0;
  }

  async load(): Promise<void> {
    const { schema, first } = this.#rules;
    const usable = (states: readonly unknown[]): State[] =>
      states.filter((state) => v.is(schema, state)).map((state) => v.parse(schema, state));
    const stored = await this.#storage.read(({ states, undone }) => ({
      states: [...usable(states.slice(0, -1)), this.#checked(states.at(-1))],
      undone: usable(undone),
    }));
    this.#history.value = stored ?? { states: [this.#present.peek() ?? first()], undone: [] };
  }

  /** A change that can be undone. */
  change(changes: Partial<State>): void {
    this.#gesture = { keys: "", time: 0 };
    const { states } = this.#history.peek();
    this.#become({ states: trimmed([...states, { ...states.at(-1)!, ...changes }]), undone: [] });
  }

  /** The same, for typing or a slider: a run of them is undone at once. */
  adjust(changes: Partial<State>): void {
    const gesture = { keys: Object.keys(changes).join(), time: performance.now() };
    if (gesture.keys === this.#gesture.keys && gesture.time - this.#gesture.time < ONE_GESTURE) {
      this.amend(changes);
    } else {
      this.change(changes);
    }
    this.#gesture = gesture;
  }

  /** A change that is no step of its own, such as a game's progress. */
  amend(changes: Partial<State>): void {
    const { states, undone } = this.#history.peek();
    this.#become({ states: states.with(-1, { ...states.at(-1)!, ...changes }), undone });
  }

  undo(): void {
    const { states, undone } = this.#history.peek();
    if (states.length > 1) {
      this.#travel({ states: states.slice(0, -1), undone: [...undone, states.at(-1)!] }, "undone");
    }
  }

  redo(): void {
    const { states, undone } = this.#history.peek();
    if (undone.length > 0) {
      this.#travel({ states: [...states, undone.at(-1)!], undone: undone.slice(0, -1) }, "redone");
    }
  }

  /** What a link to it holds. */
  share(): State {
    return this.#rules.shared?.(this.state) ?? this.state;
  }

  /** Takes what a link holds, as a change that can be undone. It throws, and changes nothing, if that is unusable. */
  adopt(given: unknown): void {
    const state = v.parse(this.#rules.schema, given);
    this.change(this.#checked(this.#rules.shared?.(state) ?? state));
  }

  #checked(given: unknown): State {
    const state = v.parse(this.#rules.schema, given);
    this.#rules.check?.(state);
    return state;
  }

  #travel(history: History<State>, deed: string): void {
    try {
      // Of the stored states, only the present was checked when they were loaded.
      this.#rules.check?.(history.states.at(-1)!);
    } catch {
      notify(`That step is damaged, so it cannot be ${deed}.`);
      return;
    }
    this.#gesture = { keys: "", time: 0 };
    this.#become(history);
  }

  #become(history: History<State>): void {
    this.#history.value = history;
    this.#hasChanged = true;
    if (!this.#isSaving) {
      void this.#save();
    }
  }

  async #save(): Promise<void> {
    this.#isSaving = true;
    while (this.#hasChanged) {
      this.#hasChanged = false;
      const { states, undone } = this.#history.peek();
      // Until the user chooses, the other tab's work stays the present, and this tab's is a step before it.
      const history = this.#rival ? { states: [...states, this.#rival], undone: [] } : { states, undone };
      const rival = await this.#storage.write(history, this.#rival !== undefined);
      if (rival !== undefined) {
        this.#meet(rival);
        this.#hasChanged = true;
      }
    }
    this.#isSaving = false;
  }

  #meet(stored: unknown): void {
    const { title, schema } = this.#rules;
    const rival = v.safeParse(schema, stored);
    if (title === undefined || !rival.success) {
      return;
    }
    this.#rival = rival.output;
    const choose = (place: number) => (): void => {
      const { states } = this.#history.peek();
      this.#rival = undefined;
      withdraw(title);
      this.#travel({ states: states.toSpliced(states.length - place, 0, rival.output), undone: [] }, "taken");
    };
    raise(title, {
      message: `“${title}” was also changed in another tab. Which do you want? Undo brings back the other.`,
      choices: { "This tab's": choose(1), "The other tab's": choose(0) },
    });
  }
}
