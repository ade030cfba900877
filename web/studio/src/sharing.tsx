/** The button that makes a link, and the box that shows it. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IS_SERVED } from "./address.js";
import { messageOf, notify } from "./notices.js";
import { linkToShown } from "./screens.js";
import { IconButton } from "./ui/icons.js";

export function Sharing(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const link = useSignal("");
  const outcome = useSignal("");

  async function share(): Promise<void> {
    try {
      const made = await linkToShown();
      if (made !== undefined) {
        link.value = made;
        outcome.value = "";
        dialog.current?.showModal();
      }
    } catch (error) {
      notify(messageOf(error));
    }
  }

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link.value);
      outcome.value = "Copied.";
    } catch {
      outcome.value = "It is selected: copy it with your keyboard or the menu.";
    }
  }

  return (
    <>
      <IconButton icon="link" label="Share a link" onClick={() => void share()} />
      <dialog ref={dialog} aria-labelledby="sharing">
        <h2 id="sharing">A link to this</h2>
        <p>It holds the maze and its settings, and no file of yours. Nothing is uploaded.</p>
        {!IS_SERVED && (
          <p>
            This page is a file on your device, so others open their own copy of it, and paste the link anywhere in it,
            or with “Paste” in Solve.
          </p>
        )}
        <input ref={field} aria-label="Link" readOnly value={link.value} />
        <div class="row">
          <button class="primary" onClick={() => void copy()}>
            Copy
          </button>
          <button onClick={() => dialog.current?.close()}>Close</button>
          <span role="status">{outcome.value}</span>
        </div>
      </dialog>
    </>
  );
}
