/** A file that can be read in two ways: the question, and what its answers change. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Thumbnail } from "../ui/picture.js";
import { LiveStatus } from "../ui/status.js";
import { Background } from "../work/background.js";
import { errand } from "../work/errands.js";
import { Live } from "../work/live.js";
import type { Doubt, Outcome, Refused, Solved, Source } from "../work/picture-jobs.js";
import { type Reading, reading, sourceOf } from "./state.js";
import { answerLabel, briefly, inWords } from "./wording.js";

interface Answer {
  label: string;
  changes: Partial<Reading>;
}

const previews = new Live(new Background("pictures"), "previews");
/** The question that something is waiting for. It is told whether it got an answer. */
const pending = signal<{ doubt: Doubt; state: Reading; done: (isAnswered: boolean) => void } | undefined>(undefined);

function answersTo({ assumptions }: Doubt, state: Reading, isPicture: boolean): Answer[] {
  return assumptions.map((assumption) => ({
    label: answerLabel(assumption, isPicture),
    changes: { assumptions: [...state.assumptions, assumption] },
  }));
}

function outcomeOf(preview: Outcome<Solved> | Refused): string {
  const isOpen = !("facts" in preview) || preview.facts.problem !== null;
  return isOpen ? "More to ask" : briefly(preview.facts);
}

interface Asking {
  doubt: Doubt;
  state: Reading;
  isPicture?: boolean;
  onAnswered?: () => void;
}

/** Two buttons, each with the maze as it is then read. */
function Answers({ doubt, state, isPicture = false, onAnswered }: Asking): JSX.Element {
  const answers = useMemo(() => answersTo(doubt, state, isPicture), [doubt, state]);
  const sources = useMemo(() => answers.map(({ changes }) => sourceOf({ ...state, ...changes })!), [answers]);
  useLayoutEffect(() => previews.want(sources), [sources]);
  const { done } = previews.state.value;
  const choose = (changes: Partial<Reading>): void => {
    reading.change(changes);
    onAnswered?.();
  };
  return (
    <>
      <div class="answers">
        {answers.map(({ label, changes }, index) => {
          const preview = done?.request === sources ? done.result[index] : undefined;
          return (
            <button key={label} onClick={() => choose(changes)}>
              <strong>{label}</strong>
              <span>{preview === undefined ? "…" : outcomeOf(preview)}</span>
              {preview && "file" in preview && <Thumbnail file={preview.file} description="The maze, read that way" />}
            </button>
          );
        })}
      </div>
      <LiveStatus live={previews} label="Drawing both readings" />
    </>
  );
}

/** For a doubt that changes the answer. */
export function Choice({ doubt, isPicture }: { doubt: Doubt; isPicture: boolean }): JSX.Element | null {
  return pending.value ? null : <Answers doubt={doubt} state={reading.state} isPicture={isPicture} />;
}

/** The answers that have been given. */
export function Chosen(): JSX.Element | null {
  const { assumptions } = reading.state;
  return assumptions.length === 0 ? null : (
    <div class="row spread">
      <p class="hint">You chose to take {assumptions.map(inWords).join(", and ")}.</p>
      <button onClick={() => reading.change({ assumptions: [] })}>Ask again</button>
    </div>
  );
}

/** It shows the question that `settled` is waiting for. */
export function QuestionBox(): JSX.Element | null {
  const dialog = useRef<HTMLDialogElement>(null);
  const asked = pending.value;
  const isCurrent = asked?.state === reading.state;
  // Undo, a dropped file and the Back button all work while it is open.
  useLayoutEffect(() => (isCurrent ? dialog.current?.showModal() : asked?.done(false)), [asked, isCurrent]);
  useEffect(() => () => pending.peek()?.done(false), []);
  return !asked ? null : (
    <dialog ref={dialog} aria-labelledby="question" onCancel={() => asked.done(false)}>
      <h2 id="question">Which is right?</h2>
      <p>{asked.doubt.question} Settle that before the maze goes anywhere else.</p>
      <Answers doubt={asked.doubt} state={asked.state} onAnswered={() => asked.done(true)} />
      <div class="row">
        <button onClick={() => asked.done(false)}>Not now</button>
      </div>
    </dialog>
  );
}

/**
 * Asks whatever must be settled before the maze is written in a format, or with none taken anywhere.
 *
 * Gives nothing if the user does not answer, or the file cannot be read.
 */
export async function settled(format?: string): Promise<Source | undefined> {
  const { state } = reading;
  const source = sourceOf(state);
  const doubt = source && (await errand("Reading the maze", "doubtBefore", { source, format }));
  if (!doubt || pending.peek()) {
    return doubt === null ? source : undefined;
  }
  const isAnswered = await new Promise<boolean>((done) => (pending.value = { doubt, state, done }));
  pending.value = undefined;
  return isAnswered ? settled(format) : undefined;
}
