/** Joining controls to the settings. */

import { contentsOf } from "../ui/files.js";
import { type Design, design } from "./state.js";

const MOST_MEGABYTES = { picture: 8, font: 32 };

export function chosen<Key extends keyof Design>(
  key: Key,
): { value: Design[Key]; onChange: (value: Design[Key]) => void } {
  return { value: design.state[key], onChange: (value) => design.change({ [key]: value }) };
}

/** For what is typed or slid. */
export function adjusted<Key extends keyof Design>(
  key: Key,
): { value: Design[Key]; onChange: (value: Design[Key] | null) => void } {
  return { value: design.state[key], onChange: (value) => design.adjust({ [key]: value }) };
}

export function picked(key: keyof typeof MOST_MEGABYTES): (files: File[]) => void {
  return async ([file]) => {
    const bytes = await contentsOf(file!, MOST_MEGABYTES[key]);
    if (bytes) {
      design.change({ [key]: { name: file!.name, bytes } });
    }
  };
}
