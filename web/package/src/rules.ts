/** The options of a search, a field, a range or a view, checked and in the forms that wasm reads. */

import { MOST_COST, type Size, flag, flatPositions, requireObject, shown, text, whole } from "./checks.js";
import type { Position } from "./types.js";

type Check = (name: string, value: unknown, map: Size) => unknown;
/** The options that a call takes. */
export type Checks = Readonly<Record<string, Check>>;

const count: Check = (name, value) => whole(name, value);
const largeCount: Check = (name, value) => whole(name, value, Number.MAX_SAFE_INTEGER);
const positions: Check = (name, value, map) => flatPositions(`a position in ${name}`, value as Position[], map);

function counts(name: string, value: unknown): number[] {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
    throw new TypeError(`${name} must be a list of numbers, not ${shown(value)}`);
  }
  return Array.from(value as number[], (each) => whole(`each of ${name}`, each));
}

/** For each kind: 1 if its walls are meant, its number, and its cost. */
function kindCosts(name: string, value: unknown): number[] {
  requireObject(value, name);
  refuseUnknown(value, ["costs", "through"]);
  return Object.entries(value).flatMap(([part, costs]: [string, unknown]) => {
    const byKind = costs ?? {};
    requireObject(byKind, `${name}.${part}`);
    return Object.entries(byKind).flatMap(([kind, cost]) => [
      Number(part === "through"),
      whole(`a kind in ${name}.${part}`, /^\d+$/.test(kind) ? Number(kind) : kind, 255),
      whole(`${name}.${part}[${kind}]`, cost, MOST_COST),
    ]);
  });
}

const moves: Check = (name, value) => (typeof value === "number" ? String(value) : text(name, value));

export const MOVES: Checks = { moves, corners: text };
export const AGENT: Checks = { profile: kindCosts, unitSize: count };
const UNIT: Checks = { ...MOVES, ...AGENT, avoid: positions };
export const ROUTE: Checks = {
  ...UNIT,
  algorithm: text,
  within: count,
  inSight: count,
  nearest: flag,
  fewestTurns: flag,
  budget: largeCount,
  order: text,
  waypoints: flag,
  smooth: flag,
};
export const INDEX: Checks = { ...MOVES, maxBytes: count };
export const FIELD: Checks = { ...UNIT, limit: largeCount, sourceCosts: counts };
export const FLOW: Checks = { ...FIELD, flee: flag };
export const RANGE: Checks = { ...UNIT, stopAt: positions };
export const LINE: Checks = { moves };
export const SIGHT: Checks = { moves, radius: count };
export const VIEW: Checks = { ...SIGHT, facing: text, degrees: count };

function refuseUnknown(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`there is no option ${shown(unknown)}; the options are ${known.join(", ")}`);
  }
}

/** An option that is null or undefined counts as left out. */
export function rules(options: object | undefined, checks: Checks, map: Size): Record<string, unknown> {
  const checked: Record<string, unknown> = {};
  if (options === undefined) {
    return checked;
  }
  requireObject(options);
  for (const name of Object.keys(options)) {
    const value = (options as Record<string, unknown>)[name];
    if (!Object.hasOwn(checks, name)) {
      refuseUnknown(options, Object.keys(checks));
    } else if (value !== undefined && value !== null) {
      checked[name] = checks[name]!(name, value, map);
    }
  }
  return checked;
}
