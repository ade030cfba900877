/** Solve: the route through a maze that the user brings. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Bytes } from "../bytes.js";
import { Onward } from "../onward.js";
import { Action, Group } from "../ui/controls.js";
import { SaveButtons } from "../ui/files.js";
import { Icon } from "../ui/icons.js";
import { errand } from "../work/errands.js";
import type { Outcome, Puzzle, Source } from "../work/picture-jobs.js";
import { QuestionBox, settled } from "./doubts.js";
import { Openers } from "./openers.js";
import { openExample } from "./opening.js";
import { Result, useStanding } from "./result.js";
import { EndFields, ReadingSettings } from "./settings.js";
import { reading, sourceOf } from "./state.js";

function Welcome(): JSX.Element {
  return (
    <div class="welcome card">
      <Icon name="maze" />
      <h2>Bring any maze</h2>
      <p>
        Drop or paste a photograph, a screenshot, a text, or a Tiled, LDtk or ROS map. It is solved here, and never
        leaves your device.
      </p>
      <div class="row">
        <Openers />
        <Action act={openExample}>Try an example</Action>
      </div>
    </div>
  );
}

async function written(format: string): Promise<Bytes | undefined> {
  const source = await settled(format);
  return source && errand("Saving", "written", { source, format });
}

async function puzzle(): Promise<Outcome<Puzzle> | undefined> {
  const source = await settled();
  return source && errand("Reading the maze", "puzzleIn", source);
}

function Opened({ source, name }: { source: Source; name: string }): JSX.Element {
  const standing = useStanding(source);
  const { drawn, isCurrent, refusal } = standing;
  const facts = drawn?.facts;
  const { start, goal, crop, strokes } = reading.state;
  return (
    <>
      <div class="stage">
        <Result source={source} name={name} standing={standing} />
      </div>
      <aside class="card" aria-label="Settings">
        <Group title="Save the result">
          <SaveButtons
            stemOf={() => `${name.replace(/\.[^.]*$/, "")}-solved`}
            disabled={!isCurrent}
            unable={facts?.unable ?? []}
            write={written}
          />
          <Onward
            disabled={!isCurrent || (refusal !== undefined && !facts?.doubt)}
            unable={facts?.unable ?? []}
            fetch={puzzle}
          />
        </Group>
        <Group title="Another maze">
          <div class="columns three">
            <Openers />
          </div>
        </Group>
        <Group title="The ends">
          <EndFields end="start" found={facts?.start} />
          <EndFields end="goal" found={facts?.goal} />
          <button
            disabled={!start && !goal && !crop && strokes.length === 0}
            onClick={() => reading.change({ start: null, goal: null, crop: null, strokes: [] })}
          >
            Clear my marks
          </button>
        </Group>
        <ReadingSettings isPicture={facts?.isPicture ?? false} asked={facts?.doubt ? [] : (refusal?.settings ?? [])} />
      </aside>
      <QuestionBox />
    </>
  );
}

export function Solve(): JSX.Element {
  const { state } = reading;
  const source = useMemo(() => sourceOf(state), [state]);
  return source && state.file ? <Opened key={source.id} source={source} name={state.file.name} /> : <Welcome />;
}
