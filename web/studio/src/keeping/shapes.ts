/** The shapes of values that several screens store. */

import * as v from "valibot";
import type { Bytes } from "../bytes.js";

export const MOST_SEED = 2 ** 32 - 1;

export function whole(least: number, most: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

export function text(longest: number): v.GenericSchema<string> {
  return v.pipe(v.string(), v.maxLength(longest));
}

/** One of the keys of a table of choices and their labels. */
export function choice<Key extends string>(choices: Readonly<Record<Key, string>>): v.GenericSchema<Key> {
  return v.picklist(Object.keys(choices) as Key[]);
}

export const bytes = v.custom<Bytes>((value) => value instanceof Uint8Array);
export const seed = whole(0, MOST_SEED);

/** A short one, which is easy to read out. */
export function randomSeed(): number {
  return Math.floor(Math.random() * 100_000);
}
