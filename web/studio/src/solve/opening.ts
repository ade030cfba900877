/** Opening files on the Solve screen. */

import { show } from "../address.js";
import { randomSeed } from "../keeping/shapes.js";
import { notify } from "../notices.js";
import { contentsOf } from "../ui/files.js";
import { errand } from "../work/errands.js";
import { NOTHING, reading } from "./state.js";

const MOST_MEGABYTES = 64;
const MOST_TILESET_MEGABYTES = 8;
/** Tiled's tilesets and templates, and LDtk's separate levels. */
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl)$/i;

async function textsOf(files: readonly File[]): Promise<Record<string, string>> {
  const texts = [];
  for (const file of files) {
    const bytes = await contentsOf(file, MOST_TILESET_MEGABYTES);
    if (bytes) {
      texts.push([file.name, new TextDecoder().decode(bytes)] as const);
    }
  }
  return Object.fromEntries(texts);
}

export async function addTilesets(files: readonly File[]): Promise<void> {
  const added = await textsOf(files);
  reading.change({ tilesets: { ...reading.state.tilesets, ...added } });
}

/** Opens one maze, with any files that it refers to. What was open before can be had back by Undo. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const file = files.find(({ name }) => !COMPANION.test(name)) ?? files[0]!;
  const others = files.filter((other) => other !== file);
  const bytes = await contentsOf(file, MOST_MEGABYTES);
  if (!bytes) {
    return;
  }
  const companions = others.filter(({ name }) => COMPANION.test(name));
  if (companions.length < others.length) {
    notify(`One maze can be open at a time, so only “${file.name}” was opened.`);
  }
  reading.change({ ...NOTHING, file: { name: file.name, bytes }, tilesets: await textsOf(companions) });
  show("solve");
}

export async function openExample(): Promise<void> {
  const options = { shape: "circle", width: 21, height: 21, ends: "border", seed: String(randomSeed()) };
  const made = await errand("Making an example", "make", {
    options,
    style: "classic",
    ink: "colour",
    hasAnswer: false,
    format: "png",
  });
  if (made) {
    await openFiles([new File([made.file], "example.png")]);
  }
}
