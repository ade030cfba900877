/** Opening files on the Solve screen. */

import { show } from "../address.js";
import type { Bytes } from "../bytes.js";
import { randomSeed } from "../keeping/shapes.js";
import { notify } from "../notices.js";
import { contentsOf } from "../ui/files.js";
import { errand } from "../work/errands.js";
import { NOTHING, reading } from "./state.js";

const MOST_MEGABYTES = 64;
/** Tiled's tilesets, templates and projects, and LDtk's separate levels. */
const COMPANION = /\.(tsx|tsj|tx|tj|tiled-project|ldtkl)$/i;

/** Whether it is the half of a ROS map that names the other, its picture. */
export function isRosMap({ name }: { name: string }): boolean {
  return /\.ya?ml$/i.test(name);
}

async function byName(files: readonly File[]): Promise<Record<string, Bytes>> {
  const entries = [];
  for (const file of files) {
    const bytes = await contentsOf(file, MOST_MEGABYTES);
    if (bytes) {
      entries.push([file.name, bytes] as const);
    }
  }
  return Object.fromEntries(entries);
}

export async function addTilesets(files: readonly File[]): Promise<void> {
  const added = await byName(files);
  reading.change({ tilesets: { ...reading.state.tilesets, ...added } });
}

/** Opens one maze, with any files that it refers to. What was open before can be had back by Undo. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const file = files.find(isRosMap) ?? files.find(({ name }) => !COMPANION.test(name)) ?? files[0]!;
  const others = files.filter((other) => other !== file);
  const bytes = await contentsOf(file, MOST_MEGABYTES);
  if (!bytes) {
    return;
  }
  const companions = others.filter((other) => (isRosMap(file) ? !isRosMap(other) : COMPANION.test(other.name)));
  if (companions.length < others.length) {
    notify(`One maze can be open at a time, so only “${file.name}” was opened.`);
  }
  reading.change({ ...NOTHING, file: { name: file.name, bytes }, tilesets: await byName(companions) });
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
