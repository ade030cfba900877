/** A screen's work in the browser's storage. */

import { type UseStore, createStore, get, set, update } from "idb-keyval";
import * as v from "valibot";
import { notify } from "../notices.js";

/** Every later release must open records of this version. */
const VERSION = 1;

const Entry = v.object({
  version: v.literal(VERSION),
  stamp: v.number(),
  states: v.pipe(v.array(v.unknown()), v.minLength(1)),
});

const UNKEPT =
  "This browser's storage is full or turned off. What it held is safe, but new changes last only while the page is open: save a file or copy a link to keep them.";
const NEWER =
  "Some stored work is from a newer Mazewright. It is left as it is, so changes on that screen last only while the page is open.";
const DAMAGED = "Some stored work could not be read. It has been put aside, and that screen starts afresh.";

let store: UseStore | undefined;

function database(): UseStore {
  store ??= createStore("mazewright", "work");
  return store;
}

function isNewer(entry: unknown): boolean {
  return v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), entry);
}

/** It holds a list of states, of which the last is the present and the rest can be gone back to. */
export class WorkStorage {
  readonly #key: string;
  /** That of the record as this page last saw it. */
  #stamp: number | undefined;
  #isReadOnly = false;

  constructor(key: string) {
    this.#key = key;
  }

  /** Gives nothing if there is nothing that can be used. `open` throws if it cannot use the states. */
  async read<Opened>(open: (states: unknown[]) => Opened): Promise<Opened | undefined> {
    try {
      const entry: unknown = await get(this.#key, database());
      if (isNewer(entry)) {
        this.#isReadOnly = true;
        notify(NEWER);
        return undefined;
      }
      return entry === undefined ? undefined : await this.#open(entry, open);
    } catch {
      // A record that could not be read or put aside must not be written over.
      this.#isReadOnly = true;
      notify(UNKEPT);
      return undefined;
    }
  }

  async #open<Opened>(entry: unknown, open: (states: unknown[]) => Opened): Promise<Opened | undefined> {
    try {
      const { stamp, states } = v.parse(Entry, entry);
      this.#stamp = stamp;
      return open(states);
    } catch {
      await set(`${this.#key} damaged ${Date.now()}`, entry, database());
      await set(this.#key, undefined, database());
      notify(DAMAGED);
      return undefined;
    }
  }

  /** Returns the present state of another tab, if this had to write over it. It is kept before the present one. */
  async write(states: readonly unknown[]): Promise<unknown> {
    if (this.#isReadOnly) {
      return undefined;
    }
    try {
      // Where the whole history does not fit, the present may.
      return await this.#replace(states).catch(() => this.#replace(states.slice(-1)));
    } catch {
      notify(UNKEPT);
      return undefined;
    }
  }

  async #replace(states: readonly unknown[]): Promise<unknown> {
    const stamp = Math.random();
    let rival: unknown;
    const replacement = (old: unknown): unknown => {
      if (isNewer(old)) {
        notify(NEWER);
        return old;
      }
      if (v.is(Entry, old) && old.stamp !== this.#stamp) {
        rival = old.states.at(-1);
      }
      return { version: VERSION, stamp, states: rival === undefined ? states : states.toSpliced(-1, 0, rival) };
    };
    await update(this.#key, replacement, database());
    this.#stamp = stamp;
    return rival;
  }
}
