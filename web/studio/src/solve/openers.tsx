/** The ways to bring a maze. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { receiveFiles, receiveText } from "../arrivals.js";
import { FileButton } from "../ui/controls.js";

/** A phone pastes only into a field. */
function Paste(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const text = useSignal("");
  function open(): void {
    dialog.current?.close();
    void receiveText(text.value);
    text.value = "";
  }
  return (
    <>
      <button onClick={() => dialog.current?.showModal()}>Paste</button>
      <dialog ref={dialog} class="paste" aria-labelledby="paste">
        <h2 id="paste">Paste a maze, a picture or a link</h2>
        <textarea
          aria-labelledby="paste"
          rows={5}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <div class="row">
          <button class="primary" disabled={text.value.trim() === ""} onClick={open}>
            Open it
          </button>
          <button onClick={() => dialog.current?.close()}>Close</button>
        </div>
      </dialog>
    </>
  );
}

export function Openers(): JSX.Element {
  return (
    <>
      <FileButton isPrimary label="Open a file" takesSeveral onFiles={(files) => void receiveFiles(files)} />
      <FileButton label="Take a photo" accept="image/*" usesCamera onFiles={(files) => void receiveFiles(files)} />
      <Paste />
    </>
  );
}
