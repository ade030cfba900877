/** From the settings to what the jobs take. A setting that does not apply is left out, and its control is disabled. */

import { CARVERS, DIGGERS, GENERATORS } from "../algorithms.js";
import type { RequestOf } from "../work/background.js";
import { type Design, ENDS } from "./state.js";

export function takesMask({ shape }: Design): boolean {
  return shape !== "circle";
}

function maskOf(design: Design): object | null {
  if (!takesMask(design) || design.mask === "none") {
    return null;
  }
  if (design.mask === "picture") {
    return design.picture && { file: design.picture.bytes };
  }
  return { name: design.mask === "word" ? `word:${design.word}` : design.mask };
}

export function generatorsFor(design: Design): Partial<typeof GENERATORS> {
  return design.shape === "square" && !maskOf(design) && design.weave === 0 ? GENERATORS : CARVERS;
}

export function algorithmOf(design: Design): Design["algorithm"] {
  return design.algorithm in generatorsFor(design) ? design.algorithm : "backtracker";
}

export function hasCells(design: Design): boolean {
  return !(algorithmOf(design) in DIGGERS);
}

export function isDesigned(design: Design): boolean {
  return hasCells(design) && design.difficulty > 0;
}

export function endsFor(design: Design): Partial<typeof ENDS> {
  const { usual, corners, border } = ENDS;
  if (!hasCells(design)) {
    return { usual };
  }
  return isDesigned(design) ? { usual, corners, border } : ENDS;
}

export function endsOf(design: Design): Design["ends"] {
  return design.ends in endsFor(design) ? design.ends : "usual";
}

function weaveOf({ shape, weave }: Design): number {
  return shape === "square" ? weave / 10 : 0;
}

function styleOf({ walls, marks }: Design): string {
  return marks === "usual" ? walls : `${walls},${marks}`;
}

export function making(design: Design, format: string): RequestOf<"make"> {
  const difficulty = isDesigned(design) ? String(design.difficulty) : null;
  const options = {
    shape: design.shape,
    mask: maskOf(design),
    difficulty,
    width: design.width,
    height: design.height,
    algorithm: algorithmOf(design),
    weave: weaveOf(design),
    braid: hasCells(design) && difficulty === null ? design.braid / 10 : 0,
    ends: endsOf(design) === "usual" ? null : design.ends,
    seed: String(design.seed),
  };
  const style = styleOf(hasCells(design) ? design : { ...design, walls: "classic" });
  return {
    options,
    style,
    ink: design.isBlack ? "black" : "colour",
    hasAnswer: design.hasAnswer,
    format,
    paper: design.paper,
  };
}

/** Whether the generator can make the other shapes too. */
export function canMixShapes(design: Design): boolean {
  return algorithmOf(design) in CARVERS;
}

export function printing(design: Design): RequestOf<"book"> {
  const mask = maskOf(design);
  const { options: like, style } = making(design, "pdf");
  const section = {
    like,
    count: design.count,
    difficulty: `${Math.min(design.easiest, design.hardest)}..${Math.max(design.easiest, design.hardest)}`,
    shapes: [design.mixesShapes && canMixShapes(design) ? "mixed" : design.shape],
    masks: mask ? [mask] : [],
    designed: isDesigned(design),
    weave: weaveOf(design),
    style,
    perPage: design.perPage,
  };
  const { title, author, phrases } = design;
  const words = Object.entries({ title, author, ...phrases }).filter(([, text]) => text.trim() !== "");
  const options = {
    sections: [section],
    words: Object.fromEntries(words),
    ink: design.isBlack ? "black" : "colour",
    paper: design.paper,
    cover: design.hasCover,
    answersPerPage: design.hasAnswers ? null : 0,
    seed: String(design.seed),
  };
  return { options, font: design.font?.bytes ?? null };
}
