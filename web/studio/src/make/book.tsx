import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Check, FileButton, NumberField, Select, TextField } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { errand } from "../work/errands.js";
import { adjusted, chosen, picked } from "./fields.js";
import { printing } from "./requests.js";
import { LONGEST_TITLE, MOST_PUZZLES, PAPERS, design } from "./state.js";

export function Book(): JSX.Element {
  const outcome = useSignal("");
  const { font } = design.state;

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
        <Select label="Paper" choices={PAPERS} {...chosen("paper")} />
        <NumberField label="Puzzles" least={1} most={MOST_PUZZLES} {...adjusted("count")} />
        <NumberField label="From level" least={1} most={10} {...adjusted("easiest")} />
        <NumberField label="To level" least={1} most={10} {...adjusted("hardest")} />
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
        <Check label="Mix the shapes" {...chosen("mixesShapes")} />
        <Check label="Cover" {...chosen("hasCover")} />
        <Check label="Answers at the back" {...chosen("hasAnswers")} />
      </div>
      <div class="row">
        <button class="primary" onClick={() => void print()}>
          Save the book as PDF
        </button>
        <span role="status">{outcome.value}</span>
      </div>
    </section>
  );
}
