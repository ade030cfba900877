import * as v from "valibot";
import { bytes, choice, text, whole } from "../keeping/shapes.js";
import { Work } from "../keeping/work.js";
import type { Source } from "../work/picture-jobs.js";

export const MOST_COORDINATE = 2 ** 30;
export const LONGEST_SETTING = 200;
export const MOVES = { own: "As the file has them", "4": "Straight only", "8": "Diagonals too" } as const;
export const FORMATS = {
  any: "Find it out",
  text: "Symbols",
  plus: "+--+ walls",
  box: "Box-drawing walls",
  underscore: "_ and | walls",
  micromouse: "Micromouse text",
  maz: "Micromouse .maz",
  num: "Micromouse .num",
  "hex-bits": "Hexadecimal wall bits",
  pyamaze: "pyamaze CSV",
  movingai: "Moving AI",
  json: "JSON",
  tiled: "Tiled",
  ldtk: "LDtk",
  ros: "ROS occupancy map",
  picture: "Picture",
} as const;

const position = v.tuple([whole(0, MOST_COORDINATE), whole(0, MOST_COORDINATE)]);
const end = v.nullable(position);
const setting = text(LONGEST_SETTING);

const Reading = v.object({
  file: v.nullable(v.object({ name: v.string(), bytes })),
  /** Whether the file is a link's copy of a maze as it was read. */
  isCopy: v.optional(v.boolean(), false),
  /** The files that a map refers to, by name. */
  tilesets: v.record(v.string(), v.union([bytes, v.string()])),
  /** The answers to doubts about the file, such as `Rocks=wall`. */
  assumptions: v.optional(v.array(v.string()), []),
  /** For a picture: two corners of the part to read, and the walls that were drawn on it or rubbed out. */
  crop: v.optional(v.nullable(v.tuple([position, position])), null),
  strokes: v.optional(v.array(v.object({ kind: v.picklist(["wall", "floor"]), points: v.array(position) })), []),
  start: end,
  goal: end,
  moves: choice(MOVES),
  format: choice(FORMATS),
  wall: setting,
  floor: setting,
  costs: setting,
  digitCosts: v.boolean(),
  arrows: v.boolean(),
  level: setting,
  layers: setting,
  properties: setting,
  tileIds: setting,
});

export type Reading = v.InferOutput<typeof Reading>;

export const NOTHING: Reading = {
  file: null,
  isCopy: false,
  tilesets: {},
  assumptions: [],
  crop: null,
  strokes: [],
  start: null,
  goal: null,
  moves: "own",
  format: "any",
  wall: "",
  floor: "",
  costs: "",
  digitCosts: false,
  arrows: false,
  level: "",
  layers: "",
  properties: "",
  tileIds: "",
};

export const reading = new Work<Reading>("solve", { title: "Solve", schema: Reading, first: () => NOTHING });

const ids = new WeakMap<object, string>();

function idOf(files: object): string {
  ids.set(files, ids.get(files) ?? String(Math.random()));
  return ids.get(files)!;
}

function listed(words: string): string[] {
  return words
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);
}

/** What is not a number stays text, for the reader to refuse. */
function numberOrText(word: string): number | string {
  return /^\s*\d+\s*$/.test(word) ? Number(word) : word;
}

function costOf(rule: string): [string, number | string] {
  const [symbol = "", cost = ""] = rule.split(/\s*=(?=[^=]*$)/);
  return [symbol, numberOrText(cost)];
}

export function sourceOf(state: Reading): Source | undefined {
  if (!state.file) {
    return undefined;
  }
  const { bytes } = state.file;
  const { isCopy, tilesets } = state;
  const options = {
    assume: state.assumptions,
    crop: state.crop?.join(),
    strokes: state.strokes.map(({ kind, points }) => `${kind}=${points.join()}`),
    start: state.start,
    goals: state.goal ? [state.goal] : [],
    format: state.format === "any" ? null : state.format,
    wall: state.wall || null,
    floor: state.floor || null,
    costs: Object.fromEntries(listed(state.costs).map(costOf)),
    digitCosts: state.digitCosts,
    arrows: state.arrows,
    level: state.level || null,
    layers: listed(state.layers),
    properties: listed(state.properties),
    tileIds: listed(state.tileIds).map(numberOrText),
  };
  const moves = state.moves === "own" ? null : state.moves;
  return { id: idOf(bytes) + idOf(tilesets), bytes, isCopy, options, tilesets, moves };
}
