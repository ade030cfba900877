/** Reading files, making mazes and laying out books. */

import * as wasm from "../../../package/src/wasm/pictures.js";
import type { Bytes } from "../bytes.js";
import type { Place } from "../ui/gestures.js";
import type { OnProgress } from "./messages.js";

export type Position = [x: number, y: number];

export interface Outcome<Facts> {
  facts: Facts;
  file: Bytes;
}

/** The part of a maze's plane that a picture of it shows. */
export interface Frame {
  margin: number;
  width: number;
  height: number;
}

export interface Puzzle {
  maze: string;
  frame: Frame;
}

function taken<Facts>(outcome: wasm.Outcome): Outcome<Facts> {
  const plain = { facts: JSON.parse(outcome.facts) as Facts, file: outcome.file as Bytes };
  outcome.free();
  return plain;
}

export function puzzle(maze: string): Outcome<Puzzle> {
  return taken(wasm.studio_puzzle(maze));
}

export interface Making {
  options: object;
  style: string;
  ink: string;
  hasAnswer: boolean;
  format: string;
  paper: string;
}

export interface Made extends Puzzle {
  width: number;
  height: number;
  steps: number | null;
  /** Which of "text", "tmx" and "race" cannot take it. */
  unable: string[];
  notes: string[];
}

function toJson(options: object): string {
  return JSON.stringify(options, (_, value: unknown) => (value instanceof Uint8Array ? Array.from(value) : value));
}

export function make({ options, style, ink, hasAnswer, format, paper }: Making): Outcome<Made> {
  return taken(wasm.studio_make(toJson(options), style, ink, hasAnswer, format, paper));
}

/** A mask's shape, with nothing else of its file. */
export function maskCopy(file: Bytes): Bytes {
  return wasm.studio_mask_copy(file) as Bytes;
}

export function book(
  request: { options: object; font: Bytes | null },
  onProgress: OnProgress,
): Outcome<{ pages: number }> {
  const edition = wasm.studio_book(toJson(request.options), request.font, onProgress);
  const outcome = { facts: { pages: edition.pages }, file: edition.pdf as Bytes };
  edition.free();
  return outcome;
}

export interface Source {
  /** It differs whenever the bytes or the tilesets do. */
  id: string;
  bytes: Bytes;
  /** Whether they are a link's copy of a maze. */
  isCopy: boolean;
  options: object;
  tilesets: Record<string, Bytes | string>;
  moves: string | null;
}

/** Something in a file that can be taken in two ways. */
export interface Doubt {
  question: string;
  /** The two answers, as the reader takes them. */
  assumptions: string[];
}

/** Why a file could not be read, or gave no answer. */
export interface Refused {
  problem: string;
  /** The reader's settings that could mend it, such as "from" or "wall". */
  settings: string[];
}

export interface Solved extends Omit<Refused, "problem"> {
  isPicture: boolean;
  width: number;
  height: number;
  start: Position | null;
  goal: Position | null;
  /** Where the ends are in the picture, and the place that is in question. */
  places: [start: Place | null, goal: Place | null, inQuestion: Place | null];
  problem: string | null;
  steps: number | null;
  cost: number | null;
  countsPixels: boolean;
  /** Which of "text", "tmx" and "race" cannot take it. */
  unable: string[];
  /** The one that changes the answer. */
  doubt: Doubt | null;
  notes: string[];
}

let last: { key: string; opened: wasm.Opened } | undefined;

function open({ bytes, isCopy, options, tilesets, moves }: Source): wasm.Opened {
  const files = Object.entries(tilesets).map(([name, file]) => [
    name,
    typeof file === "string" ? new TextEncoder().encode(file) : file,
  ]);
  return new wasm.Opened(bytes, isCopy, toJson(options), Object.fromEntries(files), moves);
}

function opened(source: Source): wasm.Opened {
  const key = JSON.stringify([source.id, source.options, source.moves]);
  if (last?.key !== key) {
    last?.opened.free();
    last = undefined;
    last = { key, opened: open(source) };
  }
  return last.opened;
}

function attempt(source: Source, isAsRead: boolean): Outcome<Solved> | Refused {
  try {
    return taken(opened(source).solved(isAsRead));
  } catch (error) {
    if (error instanceof RangeError) {
      return { problem: error.message, settings: (error as Partial<Refused>).settings ?? [] };
    }
    throw error;
  }
}

export function solved(source: Source): Outcome<Solved> | Refused {
  return attempt(source, false);
}

/** How a file turns out in each of several readings. */
export function previews(sources: Source[]): (Outcome<Solved> | Refused)[] {
  return sources.map((source) => attempt(source, true));
}

/** What must be settled before the maze is written in a format, or with none taken anywhere. */
export function doubtBefore({ source, format }: { source: Source; format?: string }): Doubt | null {
  return JSON.parse(opened(source).doubt_before(format)) as Doubt | null;
}

/** The maze as it was read, with nothing else of its file. It is empty if it needs more bytes. */
export function copy({ source, mostBytes }: { source: Source; mostBytes: number }): Bytes {
  return opened(source).copy(mostBytes) as Bytes;
}

export function seen(source: Source): Outcome<[label: string, value: string][]> {
  return taken(opened(source).seen());
}

export function positionAt({ source, place }: { source: Source; place: Place }): Position | null {
  const [x, y] = opened(source).position_at(...place);
  return x === undefined || y === undefined ? null : [x, y];
}

export function written({ source, format }: { source: Source; format: string }): Bytes {
  return opened(source).written(format) as Bytes;
}

/** The file is empty, unless the maze is traced on the original. */
export function puzzleIn(source: Source): Outcome<Puzzle> {
  return taken(opened(source).puzzle());
}
