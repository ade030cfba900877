/** A screen's work in the browser's storage. */

import { signal } from "@preact/signals";
import { type UseStore, createStore, get, set, update } from "idb-keyval";
import * as v from "valibot";
import { notify, raise, withdraw } from "../notices.js";

/** Every later release must open records of this version. */
const VERSION = 1;

const Entry = v.object({
  version: v.literal(VERSION),
  /** It differs whenever the present does. */
  stamp: v.number(),
  states: v.pipe(v.array(v.unknown()), v.minLength(1)),
  undone: v.optional(v.array(v.unknown()), []),
});

export interface History<State> {
  /** The last is the present. */
  states: readonly State[];
  undone: readonly State[];
}

const UNKEPT =
  "This browser's storage is full or turned off. What it held is safe, but new changes last only while the page is open: save a file or copy a link to keep them.";
const NEWER =
  "Some stored work is from a newer Mazewright. It is left as it is, so changes on that screen last only while the page is open.";
const DAMAGED = "Some stored work could not be read. It has been put aside, and that screen starts afresh.";

/** Whether the browser has promised not to clear the work. It is asked when there first is some. */
export const isPersistent = signal<boolean | undefined>(undefined);

let store: UseStore | undefined;

function database(): UseStore {
  store ??= createStore("mazewright", "work");
  return store;
}

function isNewer(entry: unknown): boolean {
  return v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), entry);
}

async function askToPersist(): Promise<void> {
  if (isPersistent.peek() === undefined) {
    isPersistent.value = false;
    // A page that is served without HTTPS has no `storage`.
    isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) === true;
  }
}

export class WorkStorage {
  readonly #key: string;
  /** That of the record as this page last saw it. */
  #stamp: number | undefined;
  #isReadOnly = false;

  constructor(key: string) {
    this.#key = key;
  }

  /** Gives nothing if there is nothing that can be used. `open` throws if it cannot use the history. */
  async read<Opened>(open: (history: History<unknown>) => Opened): Promise<Opened | undefined> {
    try {
      const entry: unknown = await get(this.#key, database());
      if (isNewer(entry)) {
        this.#isReadOnly = true;
        raise("newer", { message: NEWER });
        return undefined;
      }
      return entry === undefined ? undefined : await this.#open(entry, open);
    } catch {
      // A record that could not be read or put aside must not be written over.
      this.#isReadOnly = true;
      raise("unkept", { message: UNKEPT });
      return undefined;
    }
  }

  async #open<Opened>(entry: unknown, open: (history: History<unknown>) => Opened): Promise<Opened | undefined> {
    try {
      const { stamp, ...history } = v.parse(Entry, entry);
      this.#stamp = stamp;
      return open(history);
    } catch {
      await set(`${this.#key} damaged ${Date.now()}`, entry, database());
      await set(this.#key, undefined, database());
      notify(DAMAGED);
      return undefined;
    }
  }

  /**
   * If another tab has written since this one last did, it writes nothing, and returns that tab's present state.
   *
   * With `keepsPresent`, the present is still the other tab's, which then need not be told.
   */
  async write(history: History<unknown>, keepsPresent: boolean): Promise<unknown> {
    if (this.#isReadOnly) {
      return undefined;
    }
    try {
      // Where the whole history does not fit, the present may.
      const present = { states: history.states.slice(-1), undone: [] };
      const rival = await this.#replace(history, keepsPresent).catch(() => this.#replace(present, keepsPresent));
      withdraw("unkept");
      void askToPersist();
      return rival;
    } catch {
      raise("unkept", { message: UNKEPT });
      return undefined;
    }
  }

  async #replace(history: History<unknown>, keepsPresent: boolean): Promise<unknown> {
    let stamp = keepsPresent ? this.#stamp : Math.random();
    let rival: unknown;
    const replacement = (old: unknown): unknown => {
      if (isNewer(old)) {
        raise("newer", { message: NEWER });
        return old;
      }
      if (v.is(Entry, old) && old.stamp !== this.#stamp) {
        [stamp, rival] = [old.stamp, old.states.at(-1)];
        return old;
      }
      return { version: VERSION, stamp, ...history };
    };
    await update(this.#key, replacement, database());
    this.#stamp = stamp;
    return rival;
  }
}
