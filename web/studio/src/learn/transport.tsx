/** Playing, stepping and scrubbing. */

import type { JSX } from "preact";
import { palette } from "../theme.js";
import { useFrames } from "../ui/canvas.js";
import { Select } from "../ui/controls.js";
import { IconButton } from "../ui/icons.js";
import { END, SPEEDS, advance, frames, isPlaying, pauseAt, playOrPause, speed, step, stepBy } from "./playback.js";

export function Transport(): JSX.Element {
  useFrames(isPlaying.value, advance);
  const { length = 0, progress = "" } = frames.state.value.done?.result ?? {};
  return (
    <div class="transport card" role="group" aria-label="Playback">
      <div class="row">
        <IconButton icon="first" label="Go to the start" onClick={() => pauseAt(0)} />
        <IconButton icon="west" label="Step back" onClick={() => stepBy(-1)} />
        <IconButton
          isPrimary
          icon={isPlaying.value ? "pause" : "play"}
          label={isPlaying.value ? "Pause" : "Play"}
          onClick={playOrPause}
        />
        <IconButton icon="east" label="Step forward" onClick={() => stepBy(1)} />
        <IconButton icon="last" label="Go to the end" onClick={() => pauseAt(END)} />
      </div>
      <div class="scrubber">
        <input
          type="range"
          aria-label="Step"
          max={length}
          value={Math.min(Math.floor(step.value), length)}
          onInput={(event) => pauseAt(event.currentTarget.valueAsNumber)}
        />
        <p class="figures">{progress}</p>
      </div>
      <Select
        label="Steps a second"
        value={speed.value}
        choices={SPEEDS}
        onChange={(chosen) => (speed.value = chosen)}
      />
    </div>
  );
}

export function Legend(): JSX.Element {
  const colours = palette.value;
  const own: Record<string, { class?: string; colour: string }> = {
    start: { class: "disc", colour: colours.start },
    goal: { class: "star", colour: colours.goal },
    route: { class: "line", colour: colours.route },
    "terrain cost": { colour: colours.terrain },
  };
  return (
    <ul class="legend" aria-label="Legend">
      {frames.state.value.done?.result.legend.map(([look, label]) => (
        <li key={label}>
          <i class={own[label]?.class} style={{ background: own[label]?.colour ?? colours.lesson[look] }} />
          {label}
        </li>
      ))}
    </ul>
  );
}
