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
/** The maps, and the parts of maps, that name other files. */
const LINKING = /\.(tmx|tmj|tsx|tsj|tx|tj|ldtk|json|xml|ya?ml)$/i;

interface Given {
  name: string;
  bytes: Bytes;
  /** Empty unless it can name other files. */
  text: string;
}

export function namesOtherFiles(name: string): boolean {
  return LINKING.test(name);
}

function given(name: string, contents: Bytes | string): Given {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  return { name, bytes, text: LINKING.test(name) ? new TextDecoder().decode(bytes) : "" };
}

function isNamedIn(files: readonly Given[], file: Given): boolean {
  const names = ({ text }: Given): boolean => [...`"'/\\ `].some((before) => text.includes(before + file.name));
  return files.some((other) => other.name !== file.name && names(other));
}

function isPartOfMap({ name, text }: Given): boolean {
  return COMPANION.test(name) || (/"tilecount"\s*:/.test(text) && !/"layers"\s*:/.test(text));
}

/** Safari can decode an iPhone's HEIC, and most browsers AVIF. Ours is then given a JPEG of it. */
async function decoded(file: File, bytes: Bytes): Promise<Bytes> {
  const isHeif = new TextDecoder().decode(bytes.subarray(4, 8)) === "ftyp";
  const bitmap = isHeif ? await createImageBitmap(file).catch(() => undefined) : undefined;
  if (!bitmap) {
    return bytes;
  }
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")!.drawImage(bitmap, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 })).arrayBuffer());
}

async function read(files: readonly File[]): Promise<Given[]> {
  const all = [];
  for (const file of files) {
    const bytes = await contentsOf(file, MOST_MEGABYTES);
    if (bytes) {
      all.push(given(file.name, await decoded(file, bytes)));
    }
  }
  return all;
}

function byName(files: readonly Given[]): Record<string, Bytes> {
  return Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]));
}

function add(files: readonly Given[]): void {
  reading.change({ tilesets: { ...reading.state.tilesets, ...byName(files) } });
}

export async function addTilesets(files: readonly File[]): Promise<void> {
  add(await read(files));
}

/**
 * Opens one maze, with the files that it names, whether they come with it, before it or after it.
 *
 * What was open before can be had back by Undo.
 */
export async function openFiles(files: readonly File[]): Promise<void> {
  const fresh = await read(files);
  if (fresh.length === 0) {
    return;
  }
  const { file, tilesets } = reading.state;
  const held = Object.entries(file ? { ...tilesets, [file.name]: file.bytes } : {}).map((entry) => given(...entry));
  const mazes = fresh.filter((each) => !isPartOfMap(each) && !isNamedIn(fresh, each));
  const hasMap = file !== null && namesOtherFiles(file.name);
  const main = mazes.find(({ text }) => text !== "") ?? mazes[0] ?? fresh.find(isPartOfMap) ?? fresh[0]!;
  if (hasMap && mazes.every((maze) => isNamedIn(held, maze))) {
    add(fresh);
  } else {
    const parts = fresh.filter((each) => each !== main && !mazes.includes(each));
    const earlier = held.filter((each) => isNamedIn([main, ...parts], each));
    reading.change({
      ...NOTHING,
      file: { name: main.name, bytes: main.bytes },
      tilesets: byName([...earlier, ...parts]),
    });
    if (mazes.length > 1) {
      notify(`One maze can be open at a time, so only “${main.name}” was opened.`);
    }
  }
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
    paper: "a4",
  });
  if (made) {
    await openFiles([new File([made.file], "example.png")]);
  }
}
