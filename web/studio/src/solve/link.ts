import { MOST_PACKED_BYTES, TOO_LARGE } from "../keeping/link.js";
import { errand } from "../work/errands.js";
import { settled } from "./doubts.js";
import { NOTHING, type Reading, reading } from "./state.js";

/** Only the maze as it was read. A file, its name and its settings can all tell more than their owner knows. */
export async function sharedReading(): Promise<Reading | undefined> {
  if (!reading.state.file) {
    return NOTHING;
  }
  const source = await settled();
  const { moves } = reading.state;
  const bytes = source && (await errand("Making the link", "copy", { source, mostBytes: MOST_PACKED_BYTES }));
  if (bytes?.length === 0) {
    throw new RangeError(TOO_LARGE);
  }
  return bytes && { ...NOTHING, file: { name: "Shared maze", bytes }, isCopy: true, moves };
}
