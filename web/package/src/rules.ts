/** The options of a search, a field, a range or a view, checked and in the forms that wasm reads. */

import { type Size, flag, flatPositions, requireObject, shown, text, whole, wholeCost } from "./checks.js";
import type { Position } from "./types.js";
import { declared } from "./wasm/core.js";

type Check = (name: string, value: unknown, map: Size) => unknown;
/** The options that a call takes, by the name of their type without "Options". */
export type OptionSet =
  "Agent" | "Field" | "Flow" | "Index" | "Line" | "Move" | "Patrol" | "Range" | "Region" | "Route" | "Sight" | "View";

const count: Check = (name, value) => whole(name, value);
const largeCount: Check = (name, value) => whole(name, value, Number.MAX_SAFE_INTEGER);
const positions: Check = (name, value, map) => flatPositions(`a position in ${name}`, value as Position[], map);

function counts(name: string, value: unknown): number[] {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
    throw new TypeError(`${name} must be a list of numbers, not ${shown(value)}`);
  }
  return Array.from(value as number[], (each) => whole(`each of ${name}`, each));
}

const PROFILE_PARTS = ["costs", "through", "steps", "links"];

/** For each kind: the place of its part in that list, its number, whether it has a cost, and that cost. */
function kindCosts(name: string, value: unknown): number[] {
  requireObject(value, name);
  refuseUnknown(value, PROFILE_PARTS);
  return Object.entries(value).flatMap(([part, costs]: [string, unknown]) => {
    const byKind = costs ?? {};
    requireObject(byKind, `${name}.${part}`);
    return Object.entries(byKind).flatMap(([kind, cost]) => {
      const hasNone = part === "links" ? cost === null || cost === Infinity : part === "steps" && cost === null;
      return [
        PROFILE_PARTS.indexOf(part),
        whole(`a kind in ${name}.${part}`, /^\d+$/.test(kind) ? Number(kind) : kind, 255),
        Number(!hasNone),
        hasNone ? 0 : (part === "links" ? whole : wholeCost)(`${name}.${part}[${kind}]`, cost),
      ];
    });
  });
}

export function real(name: string, value: unknown): number {
  if (typeof value !== "number") {
    throw new TypeError(`${name} must be a number, not ${shown(value)}`);
  }
  return value;
}

/** A number counts as its text, so that `moves: 8` is `moves: "8"`. */
const word: Check = (name, value) => (typeof value === "number" ? String(value) : text(name, value));

const CHECKS: Record<string, Check> = {
  count,
  counts,
  flag,
  largeCount,
  positions,
  profile: kindCosts,
  real,
  text: word,
};
const sets = new Map<OptionSet, Map<string, [name: string, check: Check]>>();

/** Each option of a set by its name here, with its name in wasm and its check. */
function optionsOf(set: OptionSet): Map<string, [name: string, check: Check]> {
  let options = sets.get(set);
  if (!options) {
    options = new Map();
    for (const [name, kind] of declared(set).map((line) => line.split(" ") as [string, string])) {
      const camelCase = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
      options.set(camelCase, [name, CHECKS[kind]!]);
    }
    sets.set(set, options);
  }
  return options;
}

function refuseUnknown(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`there is no option ${shown(unknown)}; the options are ${known.join(", ")}`);
  }
}

/** Each name in wasm, and then its value. An option that is null or undefined counts as left out. */
export function rules(options: object | undefined, set: OptionSet, map: Size): unknown[] {
  const checked: unknown[] = [];
  if (options === undefined) {
    return checked;
  }
  requireObject(options);
  const known = optionsOf(set);
  for (const [name, value] of Object.entries(options)) {
    const option = known.get(name);
    if (!option) {
      refuseUnknown(options, [...known.keys()]);
    } else if (value !== undefined && value !== null) {
      checked.push(option[0], option[1](name, value, map));
    }
  }
  return checked;
}
