import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";

export const FILE = resolve(import.meta.dirname, "../dist/index.html");
export const ADDRESS = pathToFileURL(FILE).href;

export function launch(): Promise<Browser> {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH!.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.MAZEWRIGHT_CHROMIUM ?? onPath.find(existsSync);
  if (executablePath === undefined) {
    throw new Error("Chromium is not on the PATH: install it, or name its file in MAZEWRIGHT_CHROMIUM");
  }
  return chromium.launch({ executablePath });
}
