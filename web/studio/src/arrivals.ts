/** What is dropped or pasted anywhere on the page: files, the text of a maze, or a link. */

import { open } from "./screens.js";
import { openFiles } from "./solve/opening.js";
import { isTyping } from "./ui/keys.js";

/** A link to another copy of the page is of use too, since only its end matters. */
const LINK = /^\S*#([a-z]+\/\d+\.\S*)$/;

function receive(event: Event, data: DataTransfer | null): void {
  const files = [...(data?.files ?? [])];
  const text = data?.getData("text/plain") ?? "";
  if (files.length === 0 && (isTyping(event) || text.trim() === "")) {
    return;
  }
  event.preventDefault();
  const fragment = LINK.exec(text.trim())?.[1];
  if (files.length === 0 && fragment !== undefined) {
    void open(fragment);
  } else {
    void openFiles(files.length > 0 ? files : [new File([text], "pasted.txt")]);
  }
}

export function welcomeFiles(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));
}
