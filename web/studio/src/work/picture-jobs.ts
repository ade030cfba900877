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
  /** It differs whenever the bytes do. */
  id: string;
  bytes: Bytes;
  options: object;
  moves: string | null;
}

export interface Solved {
  isPicture: boolean;
  width: number;
  height: number;
  start: Position | null;
  goal: Position | null;
  summary: string;
  hasRoute: boolean;
  isInDoubt: boolean;
  wantsEnds: boolean;
  notes: string[];
}

let last: { key: string; opened: wasm.Opened } | undefined;

function opened({ id, bytes, options, moves }: Source): wasm.Opened {
  const key = JSON.stringify([id, options, moves]);
  if (last?.key !== key) {
    last?.opened.free();
    last = undefined;
    last = { key, opened: new wasm.Opened(bytes, toJson(options), moves) };
  }
  return last.opened;
}

export function solved(source: Source): Outcome<Solved> {
  return taken(opened(source).solved());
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
