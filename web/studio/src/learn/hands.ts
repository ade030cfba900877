/** The tools of a lesson, under a pointer and under the keys. */

import type { Hand, Place } from "../ui/gestures.js";
import { ARROWS } from "../ui/keys.js";
import type { Board } from "../work/lesson-jobs.js";
import type { Position } from "../work/picture-jobs.js";
import { abandon, drag, edgeToward, isHeld, press, release, setFence, tool } from "./drawing.js";
import { cursor } from "./playback.js";

/** In the page's pixels. On smaller tiles an end can be picked up from beside it, since it is drawn larger than its tile. */
const SMALLEST_TARGET = 5;

/** The fence that is being drawn: the corner of tiles that it has reached, and whether it puts up or takes down. */
let fence: { from: Position; corner: Position; isUp?: boolean } | undefined;

function onMap({ width, height }: Board, [x, y]: Position): Position {
  return [Math.max(0, Math.min(width - 1, Math.floor(x))), Math.max(0, Math.min(height - 1, Math.floor(y)))];
}

function moveCursor(to: Position | undefined): void {
  if (to?.join() !== cursor.peek()?.join()) {
    cursor.value = to;
  }
}

/** Follows the lines between tiles, from corner to corner. */
function extendFence(to: Position): void {
  while (fence) {
    const [across, down] = [to[0] - fence.corner[0], to[1] - fence.corner[1]];
    const isLevel = Math.abs(across) > Math.abs(down);
    if (Math.max(Math.abs(across), Math.abs(down)) < 0.75) {
      return;
    }
    const [x, y] = fence.corner;
    fence.corner = isLevel ? [x + Math.sign(across), y] : [x, y + Math.sign(down)];
    const [left, top] = [Math.min(x, fence.corner[0]), Math.min(y, fence.corner[1])];
    fence.isUp = setFence(isLevel ? [left, top - 1, true] : [left - 1, top, false], fence.isUp);
  }
}

/** A tap is on the side of its tile that it is nearest to. */
function finishFence(): void {
  if (fence && fence.isUp === undefined) {
    const [x, y] = fence.from;
    const [across, down] = [(x % 1) - 0.5, (y % 1) - 0.5];
    const offset =
      Math.abs(across) > Math.abs(down) ? ([Math.sign(across), 0] as const) : ([0, Math.sign(down) || 1] as const);
    setFence(edgeToward([Math.floor(x), Math.floor(y)], offset));
  }
  fence = undefined;
}

/** `spotOf` gives a place in tiles, with fractions, and `tileSide` the page's pixels across one. */
export function handOn(board: Board, spotOf: (place: Place) => Position, tileSide: () => number): Hand {
  function endAt(place: Place, isFinger: boolean): Position | undefined {
    const [x, y] = spotOf(place);
    const reach = tileSide() < SMALLEST_TARGET ? (isFinger ? 14 : 7) / tileSide() : 0.5;
    const ends = Array.from({ length: board.ends.length / 2 }, (_, end): Position => {
      return [board.ends[2 * end]!, board.ends[2 * end + 1]!];
    });
    return ends.find((end) => Math.max(Math.abs(end[0] + 0.5 - x), Math.abs(end[1] + 0.5 - y)) < reach);
  }
  return {
    takes: (place, isFinger) => (endAt(place, isFinger) ? "always" : "unless scrolling"),
    press(place, isFinger) {
      const spot = spotOf(place);
      moveCursor(onMap(board, spot));
      if (tool.value === "fence") {
        fence = { from: spot, corner: [Math.round(spot[0]), Math.round(spot[1])] };
      } else if (Math.min(...spot) >= 0) {
        press(endAt(place, isFinger) ?? onMap(board, spot));
      }
    },
    drag(place) {
      const tile = onMap(board, spotOf(place));
      extendFence(spotOf(place));
      if (tile.join() !== cursor.peek()?.join()) {
        moveCursor(tile);
        drag(tile);
      }
    },
    release() {
      finishFence();
      release();
    },
    cancel() {
      fence = undefined;
      abandon();
    },
    hover: (place) => isHeld() || moveCursor(place && onMap(board, spotOf(place))),
  };
}

/** A drag by keys lasts as long as arrows are pressed with Shift. */
export function onKey(board: Board, event: KeyboardEvent): void {
  const from = onMap(board, cursor.value ?? [board.ends[0]!, board.ends[1]!]);
  const offset = ARROWS[event.key];
  const drags = offset !== undefined && event.shiftKey;
  if (!drags) {
    release();
  }
  if (drags && tool.value === "fence") {
    setFence(edgeToward(from, offset));
  } else if (offset) {
    if (drags && !isHeld()) {
      press(from);
    }
    moveCursor(onMap(board, [from[0] + offset[0], from[1] + offset[1]]));
    drag(cursor.value!);
  } else if ((event.key === " " || event.key === "Enter") && tool.value !== "fence") {
    press(from);
    release();
  } else {
    return;
  }
  event.preventDefault();
}
