/** What the user can tell the reader. */

import type { JSX } from "preact";
import { Check, FileButton, NumberField, Select, TextField } from "../ui/controls.js";
import type { Position } from "../work/picture-jobs.js";
import { addTilesets, namesOtherFiles } from "./opening.js";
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

function Symbols(): JSX.Element {
  return (
    <div class="columns">
      <Words name="wall" label="Wall symbols" />
      <Words name="floor" label="Floor symbols" />
    </div>
  );
}

function Costs(): JSX.Element {
  const { digitCosts, arrows } = reading.state;
  return (
    <>
      <Words name="costs" label="Costs of symbols" hint="such as ~=5, T=3" />
      <div class="row">
        <Check label="Digits are costs" value={digitCosts} onChange={(digitCosts) => reading.change({ digitCosts })} />
        <Check label="Arrows are one-way" value={arrows} onChange={(arrows) => reading.change({ arrows })} />
      </div>
    </>
  );
}

function Format(): JSX.Element {
  const { format } = reading.state;
  return <Select label="Format" value={format} choices={FORMATS} onChange={(format) => reading.change({ format })} />;
}

function Moves(): JSX.Element {
  const { moves } = reading.state;
  return <Select label="Moves" value={moves} choices={MOVES} onChange={(moves) => reading.change({ moves })} />;
}

function Layers(): JSX.Element {
  return (
    <div class="columns">
      <Words name="level" label="Level" />
      <Words name="layers" label="Blocking layers" />
      <Words name="properties" label="Blocking properties" />
      <Words name="tileIds" label="Blocking tile ids" />
    </div>
  );
}

/** The controls for a map, each with the reader's settings that it stands for. */
const CONTROLS: [settings: string[], Control: () => JSX.Element][] = [
  [["format"], Format],
  [["wall", "floor"], Symbols],
  [["cost", "arrows"], Costs],
  [["moves"], Moves],
  [["level", "layer", "property", "tile-ids"], Layers],
];

/** Any other way of opening them does the same. */
export function AddFiles(): JSX.Element | null {
  const { file, format } = reading.state;
  const isOfEditor = ["tiled", "ldtk", "ros"].includes(format) || namesOtherFiles(file?.name ?? "");
  return isOfEditor ? (
    <FileButton label="Add the map's files" takesSeveral onFiles={(files) => void addTilesets(files)} />
  ) : null;
}

/** The controls for some of the reader's settings. */
export function Controls({
  settings,
  isPicture,
}: {
  settings: readonly string[];
  isPicture: boolean;
}): JSX.Element | null {
  if (isPicture) {
    return settings.includes("wall") || settings.includes("floor") ? <InkChoice /> : null;
  }
  const wanted = CONTROLS.filter(([own]) => own.some((setting) => settings.includes(setting)));
  return (
    <>
      {wanted.map(([own, Control]) => (
        <Control key={own[0]} />
      ))}
    </>
  );
}

/** Those that are `asked` about are in the question, and not here. */
export function ReadingSettings({ isPicture, asked }: { isPicture: boolean; asked: readonly string[] }): JSX.Element {
  const rest = CONTROLS.flatMap(([own]) => (own.some((setting) => asked.includes(setting)) ? [] : own));
  return (
    <details class="group">
      <summary>How to read it</summary>
      <div class="group">
        <Controls settings={rest} isPicture={isPicture} />
        <p class="hint">{Object.keys(reading.state.tilesets).join(", ")}</p>
      </div>
    </details>
  );
}
