/** What the user can tell the reader. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Check, FileButton, NumberField, Select, TextField } from "../ui/controls.js";
import type { Position } from "../work/picture-jobs.js";
import { addTilesets, isRosMap } from "./opening.js";
import { FORMATS, LONGEST_SETTING, MOST_COORDINATE, MOVES, type Reading, reading } from "./state.js";

export type End = "start" | "goal";

/** For those who cannot tap. `found` is where the end is now. */
export function EndFields({ end, found }: { end: End; found: Position | null | undefined }): JSX.Element {
  const at = reading.state[end] ?? found;
  const title = end === "start" ? "Start" : "Goal";
  return (
    <div class="columns">
      {["X", "Y"].map((axis, index) => (
        <NumberField
          key={axis}
          label={`${title} ${axis}`}
          least={0}
          most={MOST_COORDINATE}
          value={at?.[index] ?? null}
          onChange={(value) => reading.adjust({ [end]: (at ?? [0, 0]).with(index, value!) })}
        />
      ))}
    </div>
  );
}

type Written = { [Key in keyof Reading]: string extends Reading[Key] ? Key : never }[keyof Reading];

function Words({ name, label, hint }: { name: Written; label: string; hint?: string }): JSX.Element {
  return (
    <TextField
      label={label}
      hint={hint}
      longest={LONGEST_SETTING}
      value={reading.state[name]}
      onChange={(value) => reading.adjust({ [name]: value })}
    />
  );
}

const INKS = {
  usual: "Find it out",
  dark: "Walls are dark",
  light: "Walls are light",
  wall: "Faint lines are walls",
  floor: "Faint lines are floor",
};

function InkChoice(): JSX.Element {
  const { wall, floor } = reading.state;
  const settings = {
    usual: { wall: "", floor: "" },
    dark: { wall: "dark", floor: "" },
    light: { wall: "light", floor: "" },
    wall: { wall: "faint", floor: "" },
    floor: { wall: "", floor: "faint" },
  };
  const names = Object.keys(INKS) as (keyof typeof INKS)[];
  const chosen = names.find((name) => settings[name].wall === wall && settings[name].floor === floor) ?? "usual";
  return <Select label="Ink" value={chosen} choices={INKS} onChange={(name) => reading.change(settings[name])} />;
}

/** `isPicture` is unknown if the file could not be read. */
export function ReadingSettings({
  isPicture,
  isInDoubt,
}: {
  isPicture: boolean | undefined;
  isInDoubt: boolean;
}): JSX.Element {
  const { file, format, moves, digitCosts, arrows, tilesets } = reading.state;
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="group" open={isOpen || isInDoubt} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>How to read it</summary>
      <div class="group">
        {isPicture !== false && <InkChoice />}
        {isPicture !== true && (
          <>
            <Select label="Format" value={format} choices={FORMATS} onChange={(format) => reading.change({ format })} />
            <div class="columns">
              <Words name="wall" label="Wall symbols" />
              <Words name="floor" label="Floor symbols" />
            </div>
            <Words name="costs" label="Costs of symbols" hint="such as ~=5, T=3" />
            <Check
              label="Digits are costs"
              value={digitCosts}
              onChange={(digitCosts) => reading.change({ digitCosts })}
            />
            <Check label="Arrows are one-way" value={arrows} onChange={(arrows) => reading.change({ arrows })} />
            <Select label="Moves" value={moves} choices={MOVES} onChange={(moves) => reading.change({ moves })} />
            <h3>Tiled and LDtk</h3>
            <div class="columns">
              <Words name="level" label="Level" />
              <Words name="layers" label="Blocking layers" />
              <Words name="properties" label="Blocking properties" />
              <Words name="tileIds" label="Blocking tile ids" />
            </div>
            <FileButton
              label={format === "ros" || (file && isRosMap(file)) ? "Add the map's picture" : "Add tilesets"}
              takesSeveral
              onFiles={(files) => void addTilesets(files)}
            />
            <p class="hint">{Object.keys(tilesets).join(", ")}</p>
          </>
        )}
      </div>
    </details>
  );
}
