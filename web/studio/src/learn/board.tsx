/** A board of a lesson. */

import { signal } from "@preact/signals";
import type { HTMLAttributes, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { palette } from "../theme.js";
import type { Room } from "../ui/canvas.js";
import { type Place, isDrawing } from "../ui/gestures.js";
import { Viewport } from "../ui/viewport.js";
import type { Board } from "../work/lesson-jobs.js";
import type { Position } from "../work/picture-jobs.js";
import { release } from "./drawing.js";
import { handOn, onKey } from "./hands.js";
import { type Layout, layoutOf, paint } from "./paint.js";
import { cursor } from "./playback.js";

export const KEYS =
  "The arrows move a cursor, and Space uses the tool. Shift with an arrow drags, or sets the fence on that side.";

/** That of every board. */
export const zoom = signal(1);

function Canvas({ board, layout, at }: { board: Board; layout: Layout; at: Position | undefined }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const colours = palette.value;
  useLayoutEffect(
    () => paint(canvas.current!, board, layout, colours, at),
    [board, layout.tile, layout.gutter, colours, at],
  );
  return <canvas ref={canvas} />;
}

interface Props {
  board: Board;
  title: string;
  isEditable: boolean;
}

export function BoardView({ board, title, isEditable }: Props): JSX.Element {
  const latest = useRef<Layout>(undefined);
  const isOnKeys = useRef(false);
  const at = isEditable ? cursor.value : undefined;
  useLayoutEffect(() => release, []);

  function fit(room: Room): Room {
    const { width, height, density } = (latest.current = layoutOf(board, room, zoom.value));
    return { width: width / density, height: height / density };
  }

  function spotOf([across, down]: Place): Position {
    const { width, height, gutter, tile } = latest.current!;
    return [(across * width - gutter) / tile, (down * height - gutter) / tile];
  }

  /** A key is no part of a pointer's drag. */
  const unlessDrawing = (handle: () => void): void => (isDrawing() ? undefined : handle());
  const editing: HTMLAttributes<HTMLDivElement> = {
    role: "application",
    "aria-label": `The map of ${title}. ${KEYS}`,
    onKeyDown: (event) =>
      unlessDrawing(() => {
        isOnKeys.current = true;
        onKey(board, event);
      }),
    onKeyUp: (event) => event.key === "Shift" && unlessDrawing(release),
    onPointerMove: () => (isOnKeys.current = false),
    onFocus: () => (cursor.value ??= [board.ends[0]!, board.ends[1]!]),
    onBlur: () =>
      unlessDrawing(() => {
        release();
        cursor.value = undefined;
      }),
  };
  return (
    <Viewport
      zoom={zoom}
      fit={fit}
      hand={isEditable ? handOn(board, spotOf, () => latest.current!.tile / latest.current!.density) : undefined}
      follows={at && isOnKeys.current ? [(at[0] + 0.5) / board.width, (at[1] + 0.5) / board.height] : undefined}
      attributes={isEditable ? editing : { role: "img", "aria-label": `The maze of ${title}` }}
    >
      {() => <Canvas board={board} layout={latest.current!} at={at} />}
    </Viewport>
  );
}
