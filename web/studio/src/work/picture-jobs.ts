/** Reading files, making mazes and laying out books. */

import * as wasm from "../../../package/src/wasm/pictures.js";
import type { Bytes } from "../bytes.js";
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
}

export interface Made extends Puzzle {
  width: number;
  height: number;
  steps: number | null;
  notes: string[];
}

function toJson(options: object): string {
  return JSON.stringify(options, (_, value: unknown) => (value instanceof Uint8Array ? Array.from(value) : value));
}

export function make({ options, style, ink, hasAnswer, format }: Making): Outcome<Made> {
  return taken(wasm.studio_make(toJson(options), style, ink, hasAnswer, format));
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

export interface Solved {
  isPicture: boolean;
  width: number;
  height: number;
  start: Position | null;
  goal: Position | null;
  summary: string;
  steps: number | null;
  cost: number | null;
  isInDoubt: boolean;
  wantsEnds: boolean;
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

export function solved(source: Source): Outcome<Solved> {
  return taken(opened(source).solved(false));
}

/** How a file turns out in each of several readings. A text says why there is no such reading. */
export function previews(sources: Source[]): (Outcome<Solved> | string)[] {
  return sources.map((source) => {
    try {
      return taken<Solved>(opened(source).solved(true));
    } catch (error) {
      if (error instanceof RangeError) {
        return error.message;
      }
      throw error;
    }
  });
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

/** `place` is in shares of the picture's width and height. */
export function positionAt({ source, place }: { source: Source; place: Position }): Position | null {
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
