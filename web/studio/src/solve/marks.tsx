/** What a finger does to a maze that is being solved, and the marks that show it. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Room } from "../ui/canvas.js";
import type { Hand, Place } from "../ui/gestures.js";
import type { Position, Solved } from "../work/picture-jobs.js";
import type { End } from "./settings.js";
import { reading } from "./state.js";

export const TOOLS = { ends: "Ends", crop: "Crop", wall: "Wall", floor: "Erase" } as const;
export type Tool = keyof typeof TOOLS;

/** In shares of the picture: an end can be picked up from so far off, and a smaller crop is a slip. */
const REACH = 0.04;
const STAR = "M0-12 3-4 11-4 5 2 7 10 0 5-7 10-5 2-11-4-3-4Z";

/** The drag that is under way. */
const drawn = signal<{ deed: Exclude<Tool, "ends"> | End; places: Place[] } | undefined>(undefined);

function distance(one: Place, other: Place): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

export function pixelAt({ width, height }: Solved, [across, down]: Place): Position {
  const pixel = (share: number, side: number): number => Math.max(0, Math.min(side - 1, Math.floor(share * side)));
  return [pixel(across, width), pixel(down, height)];
}

function placeOf({ width, height }: Solved, [x, y]: Position): Place {
  return [(x + 0.5) / width, (y + 0.5) / height];
}

/** On a picture, an end that was tapped shows at once, and stays there while the other is missing. */
function placeOfEnd(facts: Solved, end: End): Place | null {
  const tapped = facts.countsPixels ? reading.state[end] : null;
  return tapped ? placeOf(facts, tapped) : facts.places[end === "start" ? 0 : 1];
}

interface Rules {
  facts: Solved;
  tool: Tool;
  /** The end that a tap sets. Without one it moves the nearer. */
  wanted: End | undefined;
  setEnd: (end: End, place: Place) => void;
  onCropped: () => void;
}

export function handOn({ facts, tool, wanted, setEnd, onCropped }: Rules): Hand {
  const away = (end: End, place: Place): number => distance(placeOfEnd(facts, end) ?? [9, 9], place);
  const nearer = (place: Place): End => (away("start", place) <= away("goal", place) ? "start" : "goal");
  const isOnEnd = (place: Place): boolean => away(nearer(place), place) < REACH;
  return {
    takes: (place) => (tool !== "ends" || isOnEnd(place) ? "always" : "only taps"),
    press(place) {
      const end = wanted === undefined || isOnEnd(place) ? nearer(place) : wanted;
      drawn.value = { deed: tool === "ends" ? end : tool, places: [place] };
    },
    drag: (place) => (drawn.value &&= { ...drawn.value, places: [...drawn.value.places, place] }),
    cancel: () => (drawn.value = undefined),
    release() {
      const { deed, places } = drawn.value!;
      const [first, last] = [places[0]!, places.at(-1)!];
      drawn.value = undefined;
      if (deed === "start" || deed === "goal") {
        setEnd(deed, last);
      } else if (deed !== "crop") {
        const stroke = { kind: deed, points: places.map((place) => pixelAt(facts, place)) };
        // The answers were about the walls as they were.
        reading.change({ strokes: [...reading.state.strokes, stroke], assumptions: [] });
      } else if (Math.min(Math.abs(first[0] - last[0]), Math.abs(first[1] - last[1])) > REACH) {
        reading.change({ crop: [pixelAt(facts, first), pixelAt(facts, last)], assumptions: [] });
        onCropped();
      }
    },
  };
}

export function Marks({ facts, size: { width, height } }: { facts: Solved; size: Room }): JSX.Element {
  const { crop, strokes } = reading.state;
  const { deed, places = [] } = drawn.value ?? {};
  const onPage = ([across, down]: Place): string => `${across * width} ${down * height}`;
  const at = (place: Place): string => `translate(${onPage(place)})`;
  const lines = strokes.map(({ kind, points }) => ({ kind, places: points.map((point) => placeOf(facts, point)) }));
  const corners = deed === "crop" ? [places[0]!, places.at(-1)!] : crop?.map((corner) => placeOf(facts, corner));
  const box = ([one, other]: Place[]): string =>
    `M${onPage(one!)}H${other![0] * width}V${other![1] * height}H${one![0] * width}Z`;
  // A map's drawing has marks of its own.
  const [start, goal] = (["start", "goal"] as const).map((end) =>
    deed === end ? places.at(-1) : facts.countsPixels && placeOfEnd(facts, end),
  );
  return (
    <svg class="overlay marks" aria-hidden="true">
      {corners && <path class="cropped" d={`M0 0H${width}V${height}H0Z${box(corners)}`} />}
      {[...lines, ...(deed === "wall" || deed === "floor" ? [{ kind: deed, places }] : [])].map((line, index) => (
        <path key={index} class={line.kind} d={`M${line.places.map(onPage).join("L")}h0`} />
      ))}
      {start && <circle class="start" r={7} transform={at(start)} />}
      {goal && <path class="goal" d={STAR} transform={at(goal)} />}
      {facts.places[2] && <circle class="ring" r={16} transform={at(facts.places[2])} />}
    </svg>
  );
}
