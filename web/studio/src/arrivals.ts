/** What is dropped or pasted anywhere on the page: files, the text of a maze, or a link. */

import { openedLesson } from "./learn/files.js";
import { open } from "./screens.js";
import { openFiles } from "./solve/opening.js";
import { isTyping } from "./ui/keys.js";

/** A link to another copy of the page is of use too, since only its end matters. It may be in a sentence. */
const LINK = /#((?:learn|solve|make|play|patrol|trace)\/\d+\.[\w-]*)/;

export async function receiveFiles(files: readonly File[]): Promise<void> {
  if (files.length > 1 || !(await openedLesson(files[0]!))) {
    await openFiles(files);
  }
}

export function receiveText(text: string): Promise<void> {
  const fragment = LINK.exec(text)?.[1];
  return fragment === undefined ? receiveFiles([new File([text], "pasted.txt")]) : open(fragment);
}

function receive(event: Event, data: DataTransfer | null): void {
  const files = [...(data?.files ?? [])];
  const text = data?.getData("text/plain") ?? "";
  if (files.length > 0 || (!isTyping(event) && text.trim() !== "")) {
    event.preventDefault();
    document.querySelector<HTMLDialogElement>("dialog.paste[open]")?.close();
    void (files.length > 0 ? receiveFiles(files) : receiveText(text));
  }
}

export function welcomeFiles(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));
}
