/** Files coming from the user, and going to them. */

import type { JSX } from "preact";
import type { Bytes } from "../bytes.js";
import { notify } from "../notices.js";
import { Action } from "./controls.js";

const MEGABYTE = 1_000_000;

/** Gives nothing, and says why, if the file is too large or cannot be read. */
export async function contentsOf(file: File, mostMegabytes: number): Promise<Bytes | undefined> {
  if (file.size > mostMegabytes * MEGABYTE) {
    const size = Math.ceil(file.size / MEGABYTE);
    notify(`“${file.name}” has ${size} MB, and the most is ${mostMegabytes} MB. Use a smaller copy.`);
    return undefined;
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    notify(`“${file.name}” could not be read. If it is a folder, choose a file in it.`);
    return undefined;
  }
}

export function download(name: string, contents: Bytes | string): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  anchor.download = name;
  // It is in no document, so this is not taken for the user's own click.
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

const FORMATS = [
  { format: "svg", extension: "svg", label: "SVG" },
  { format: "png", extension: "png", label: "PNG" },
  { format: "pdf", extension: "pdf", label: "PDF" },
  { format: "text", extension: "txt", label: "Text" },
  { format: "json", extension: "json", label: "JSON" },
  { format: "tmx", extension: "tmx", label: "Tiled" },
];

const REASONS: Readonly<Record<string, string>> = {
  text: "Text holds only plain squares, with costs up to 9.",
  tmx: "Tiled is saved with only walls and floor, on plain squares.",
};

interface Saving {
  /** A file's name, without its extension. */
  stemOf: (format: string) => string;
  write: (format: string) => Promise<Bytes | undefined>;
  /** The formats that cannot hold the maze. */
  unable: readonly string[];
  disabled?: boolean;
}

export function SaveButtons({ stemOf, write, unable, disabled }: Saving): JSX.Element {
  async function save(format: string, extension: string): Promise<void> {
    const file = await write(format);
    if (file) {
      download(`${stemOf(format)}.${extension}`, file);
    }
  }
  return (
    <>
      <div class="columns three">
        {FORMATS.map(({ format, extension, label }) => (
          <Action
            key={format}
            label={`Save as ${label}`}
            disabled={disabled || unable.includes(format)}
            act={() => save(format, extension)}
          >
            {label}
          </Action>
        ))}
      </div>
      <p class="hint">{unable.flatMap((format) => REASONS[format] ?? []).join(" ")}</p>
    </>
  );
}
