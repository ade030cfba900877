/** What a caller gives, checked before it reaches wasm, which would turn NaN into 0 and 1.9 into 1. */

import type { Place, Position, Seed } from "./types.js";

export const MOST_COST = 65535;
const MOST_WHOLE = 2 ** 32 - 1;

export interface Size {
  readonly width: number;
  readonly height: number;
  readonly floors?: number;
}

export function shown(value: unknown): string {
  if (Array.isArray(value)) {
    return `[${value.slice(0, 4).map(String).join(", ")}${value.length > 4 ? ", ..." : ""}]`;
  }
  return typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : String(value);
}

export function whole(name: string, value: unknown, most: number = MOST_WHOLE): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) {
    return value;
  }
  const message = `${name} must be a whole number from 0 to ${most}, not ${shown(value)}`;
  throw typeof value === "number" ? new RangeError(message) : new TypeError(message);
}

/** What it costs to enter a tile or to take a step, with 0 for never. */
export function wholeCost(name: string, value: unknown): number {
  return value === Infinity ? 0 : whole(name, value, MOST_COST);
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") {
    throw new TypeError(`${name} must be true or false, not ${shown(value)}`);
  }
  return value;
}

export function text(name: string, value: unknown): string {
  if (typeof value !== "string") {
    throw new TypeError(`${name} must be a string, not ${shown(value)}`);
  }
  return value;
}

/** Where it is in the whole plane. */
export function position(name: string, at: Place, size: Size): Position {
  if (at?.length === 3) {
    const floors = size.floors ?? 1;
    const height = size.height / floors;
    const [x, y] = position(name, [at[0], at[1]], { width: size.width, height });
    return [x, y + height * whole(`the floor of ${name}`, at[2], floors - 1)];
  }
  if (at?.length !== 2 || typeof at[0] !== "number" || typeof at[1] !== "number") {
    throw new TypeError(`${name} must be [x, y], not ${shown(at)}`);
  }
  const x = at[0];
  const y = at[1];
  if (!Number.isInteger(x) || !Number.isInteger(y)) {
    throw new RangeError(`${name} [${x}, ${y}] is not a pair of whole numbers; round it first`);
  }
  if (x < 0 || y < 0 || x >= size.width || y >= size.height) {
    throw new RangeError(
      `${name} [${x}, ${y}] is outside the ${size.width}x${size.height} map; a position is [x, y], from 0`,
    );
  }
  return at;
}

/** The x and the y of one position, or of each of a list. */
export function flatPositions(name: string, given: Place | readonly Place[], size: Size): number[] {
  const list = (Array.isArray(given) && typeof given[0] !== "number" ? given : [given]) as readonly Place[];
  const numbers = [];
  for (const place of list) {
    const at = position(name, place, size);
    numbers.push(at[0], at[1]);
  }
  return numbers;
}

export function toPositions(numbers: Uint32Array | Float64Array, first: number = 0): Position[] {
  const positions = new Array<Position>((numbers.length - first) / 2);
  for (let index = 0; index < positions.length; index++) {
    // An integer takes less memory in an array than the float that it may come as.
    positions[index] = [numbers[first + 2 * index]! | 0, numbers[first + 2 * index + 1]! | 0];
  }
  return positions;
}

export function seedText(seed: Seed | undefined): string {
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
    throw new RangeError(`the seed must be a whole number, and past 2^53 a BigInt or a string, not ${seed}`);
  }
  return String(seed ?? Math.floor(Math.random() * 1e9));
}

function jsonValue(key: string, value: unknown): unknown {
  // JSON would turn these into null, which means that an option was left out.
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new RangeError(`${key} must be a finite number, not ${value}; for no limit, leave it out`);
  }
  if (typeof value === "bigint" || typeof value === "function" || value instanceof Map || value instanceof Set) {
    throw new TypeError(`${key} must be plain data, not ${shown(value)}`);
  }
  if (ArrayBuffer.isView(value)) {
    return Array.from(value as Uint8Array);
  }
  return value ?? undefined;
}

export function requireObject(options: unknown, name: string = "the options"): asserts options is object {
  // A Map or a Set has no properties, so what it holds would be dropped in silence.
  if (typeof options !== "object" || options === null || Symbol.iterator in options) {
    throw new TypeError(`${name} must be a plain object, not ${shown(options)}`);
  }
}

/** Options as the JSON that wasm reads. */
export function toJson(options: object): string {
  requireObject(options);
  return JSON.stringify(options, jsonValue);
}
