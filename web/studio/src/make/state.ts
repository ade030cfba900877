import * as v from "valibot";
import { GENERATORS } from "../algorithms.js";
import { bytes, choice, seed, text, whole } from "../keeping/shapes.js";
import { Work } from "../keeping/work.js";

export const SHAPES = { square: "Square", hex: "Hex", triangle: "Triangle", circle: "Circle" } as const;
export const MASKS = {
  none: "None",
  triangle: "A triangle",
  hexagon: "A hexagon",
  word: "A word",
  picture: "A picture",
} as const;
export const WALLS = {
  classic: "Classic",
  thin: "Thin",
  bold: "Bold",
  rounded: "Rounded",
  tubes: "Tubes",
  kids: "For children",
} as const;
export const MARKS = { usual: "Usual", arrows: "Arrows", icons: "Face and house" } as const;
export const ENDS = {
  usual: "Usual",
  corners: "In the corners",
  border: "In the outer wall",
  farthest: "Farthest apart",
} as const;
export const PAPERS = { a4: "A4", a5: "A5", letter: "Letter", "6x9": "6×9 in", "8x10": "8×10 in" } as const;
/** A book's words, each with what is printed in English. */
export const PHRASES = {
  start: "Start",
  finish: "Finish",
  puzzle: "Puzzle {number}",
  instruction: "From the dot to the star",
  level: "Level {level} of 10",
  answer_on_page: "Answer on page {page}",
  answers: "Answers",
  count: "{count} puzzles",
  advice: "Find the way from the dot to the star. The answers are at the back.",
} as const;
export const MOST_SIDE = 200;
export const MOST_PUZZLES = 300;
export const FIRST_WORD = "MAZE";
export const LONGEST_WORD = 24;
export const LONGEST_TITLE = 120;

const file = v.nullable(v.object({ name: v.string(), bytes }));
const side = v.nullable(whole(2, MOST_SIDE));

const Design = v.object({
  shape: choice(SHAPES),
  mask: choice(MASKS),
  word: text(LONGEST_WORD),
  picture: file,
  /** With 0 it is not designed. */
  difficulty: whole(0, 10),
  width: side,
  height: side,
  algorithm: choice(GENERATORS),
  /** These two are in tenths. */
  weave: whole(0, 10),
  braid: whole(0, 10),
  ends: choice(ENDS),
  seed,
  walls: choice(WALLS),
  marks: choice(MARKS),
  isBlack: v.boolean(),
  hasAnswer: v.boolean(),
  title: text(LONGEST_TITLE),
  author: text(LONGEST_TITLE),
  phrases: v.optional(v.record(choice(PHRASES), text(LONGEST_TITLE)), {}),
  count: whole(1, MOST_PUZZLES),
  easiest: whole(1, 10),
  hardest: whole(1, 10),
  perPage: whole(1, 12),
  paper: choice(PAPERS),
  mixesShapes: v.boolean(),
  hasCover: v.boolean(),
  hasAnswers: v.boolean(),
  font: file,
});

export type Design = v.InferOutput<typeof Design>;

export const design = new Work<Design>("make", {
  title: "Make",
  schema: Design,
  first: () => ({
    shape: "hex",
    mask: "none",
    word: FIRST_WORD,
    picture: null,
    difficulty: 5,
    width: null,
    height: null,
    algorithm: "backtracker",
    weave: 0,
    braid: 0,
    ends: "usual",
    seed: 1,
    walls: "rounded",
    marks: "usual",
    isBlack: false,
    hasAnswer: false,
    title: "",
    author: "",
    phrases: {},
    count: 12,
    easiest: 2,
    hardest: 8,
    perPage: 1,
    paper: "a4",
    mixesShapes: false,
    hasCover: true,
    hasAnswers: true,
    font: null,
  }),
  shared: (state) => ({ ...state, picture: state.mask === "picture" ? state.picture : null, font: null }),
});
