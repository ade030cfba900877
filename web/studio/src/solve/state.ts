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
  movingai: "Moving AI",
  json: "JSON",
  tiled: "Tiled",
  ldtk: "LDtk",
  picture: "Picture",
} as const;

const end = v.nullable(v.tuple([whole(0, MOST_COORDINATE), whole(0, MOST_COORDINATE)]));
const setting = text(LONGEST_SETTING);

const Reading = v.object({
  file: v.nullable(v.object({ name: v.string(), bytes })),
  /** The text of the files that an editor's map refers to, by name. */
  tilesets: v.record(v.string(), v.string()),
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
  tilesets: {},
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

export const reading = new Work<Reading>("solve", { schema: Reading, first: () => NOTHING });

const ids = new WeakMap<Uint8Array, string>();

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
  ids.set(bytes, ids.get(bytes) ?? String(Math.random()));
  const options = {
    tilesets: state.tilesets,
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
  return { id: ids.get(bytes)!, bytes, options, moves: state.moves === "own" ? null : state.moves };
}
