import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Action, Check, FileButton, NumberField, TextField } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { errand } from "../work/errands.js";
import { adjusted, chosen, picked } from "./fields.js";
import { canMixShapes, isDesigned, printing } from "./requests.js";
import { LONGEST_TITLE, MOST_PUZZLES, PHRASES, design } from "./state.js";

const LABELS: Readonly<Record<keyof typeof PHRASES, string>> = {
  start: "At the way in",
  finish: "At the way out",
  puzzle: "Over a puzzle",
  instruction: "What to do",
  level: "Its level",
  answer_on_page: "Under a puzzle",
  answers: "Over the answers",
  count: "On the cover",
  advice: "The cover's sentence",
};

function Phrases(): JSX.Element {
  const { phrases } = design.state;
  return (
    <details class="group">
      <summary>Words, for another language</summary>
      <div class="columns fluid">
        {(Object.keys(PHRASES) as (keyof typeof PHRASES)[]).map((phrase) => (
          <TextField
            key={phrase}
            label={LABELS[phrase]}
            hint={PHRASES[phrase]}
            longest={LONGEST_TITLE}
            value={phrases[phrase] ?? ""}
            onChange={(text) => design.adjust({ phrases: { ...phrases, [phrase]: text } })}
          />
        ))}
      </div>
      <p class="hint">Keep a word in braces, such as {"{number}"}, where its number goes.</p>
    </details>
  );
}

export function Book(): JSX.Element {
  const outcome = useSignal("");
  const { font } = design.state;
  const levels = { least: 1, most: 10, disabled: !isDesigned(design.state) };

  async function print(): Promise<void> {
    outcome.value = "";
    const book = await errand("Designing the puzzles", "book", printing(design.state));
    if (book) {
      download("mazes.pdf", book.file);
      outcome.value = `Saved mazes.pdf. Pages: ${book.facts.pages}.`;
    }
  }

  return (
    <section class="card group book">
      <h2>A book of puzzles like this</h2>
      <div class="columns fluid">
        <TextField label="Title" hint="Mazes" longest={LONGEST_TITLE} {...adjusted("title")} />
        <TextField label="Author" longest={LONGEST_TITLE} {...adjusted("author")} />
        <NumberField label="Puzzles" least={1} most={MOST_PUZZLES} {...adjusted("count")} />
        <NumberField label="From level" {...levels} {...adjusted("easiest")} />
        <NumberField label="To level" {...levels} {...adjusted("hardest")} />
        <NumberField label="On a page" least={1} most={12} {...adjusted("perPage")} />
        {font ? (
          <button title={font.name} onClick={() => design.change({ font: null })}>
            Use the usual font
          </button>
        ) : (
          <FileButton label="Use your own font" accept=".ttf,.otf,.ttc" onFiles={picked("font")} />
        )}
      </div>
      <div class="row">
        <Check label="Mix the shapes" disabled={!canMixShapes(design.state)} {...chosen("mixesShapes")} />
        <Check label="Cover" {...chosen("hasCover")} />
        <Check label="Answers at the back" {...chosen("hasAnswers")} />
      </div>
      <Phrases />
      <div class="row">
        <Action isPrimary act={print}>
          Save the book as PDF
        </Action>
        <span role="status">{outcome.value}</span>
      </div>
    </section>
  );
}
