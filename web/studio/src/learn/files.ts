/** A lesson as a file: maze JSON, which every reader takes, with the lesson's settings under one more key. */

import { batch } from "@preact/signals";
import { show } from "../address.js";
import { messageOf, notify } from "../notices.js";
import { openFiles } from "../solve/opening.js";
import { NOTHING, sourceOf } from "../solve/state.js";
import { contentsOf, download } from "../ui/files.js";
import { errand } from "../work/errands.js";
import { waitAtStart } from "./playback.js";
import { lesson, study } from "./state.js";

const MOST_MEGABYTES = 64;
const BEGINNING = '{"lesson":';

export async function saveLesson(): Promise<void> {
  const { maze, solvers, number } = lesson.state;
  download("lesson.json", JSON.stringify({ lesson: { solvers, number }, ...JSON.parse(maze) }));
}

/** Opens a file if it is a lesson, and returns whether it was. */
export async function openedLesson(file: File): Promise<boolean> {
  const start = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  if (!start.replace(/\s/g, "").startsWith(BEGINNING) || file.size > MOST_MEGABYTES * 1e6) {
    return false;
  }
  try {
    const { lesson: settings, ...maze } = JSON.parse(await file.text());
    const { solvers, number } = settings;
    batch(() => {
      lesson.adopt({ ...lesson.state, side: "solvers", maze: JSON.stringify(maze), solvers, number });
      waitAtStart();
    });
    show("learn");
  } catch {
    notify(`“${file.name}” is a lesson that is damaged. Your own work is as you left it.`);
  }
  return true;
}

/** Takes a lesson or any maze. One that raises a question goes to Solve, which can ask it. */
export async function openMap(files: readonly File[]): Promise<void> {
  const file = files[0]!;
  const bytes = (await openedLesson(file)) ? undefined : await contentsOf(file, MOST_MEGABYTES);
  const source = bytes && sourceOf({ ...NOTHING, file: { name: file.name, bytes } });
  const read = source && (await errand("Reading the maze", "solved", source));
  if (!source || !read) {
    return;
  }
  const isPlain = "facts" in read && read.facts.problem === null && files.length === 1;
  if (!isPlain || (await errand("Reading the maze", "doubtBefore", { source })) !== null) {
    await openFiles(files);
    notify("Once this maze is settled, “Race solvers” takes it to Learn.");
    return;
  }
  const puzzle = await errand("Reading the maze", "puzzleIn", source);
  try {
    if (puzzle) {
      study(puzzle.facts.maze);
    }
  } catch (error) {
    notify(messageOf(error));
  }
}
