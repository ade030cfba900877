/** A board of a lesson, and drawing on it by pointer or by keys. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { palette } from "../theme.js";
import { useRoom } from "../ui/canvas.js";
import { ARROWS } from "../ui/keys.js";
import { placeOf } from "../ui/picture.js";
import type { Board } from "../work/lesson-jobs.js";
import type { Position } from "../work/picture-jobs.js";
import { drag, isHeld, press, release } from "./drawing.js";
import { endRadius, layoutOf, paint } from "./paint.js";
import { cursor } from "./playback.js";

const KEYS = "Arrow keys move the cursor. Space uses the tool, and Shift with an arrow drags.";

interface Props {
  board: Board;
  title: string;
  isEditable: boolean;
  /** The share of the window's height that it may take. */
  tallness: number;
}

export function BoardView({ board, title, isEditable, tallness }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useRoom(holder);
  const layout = layoutOf(board, room.width - 1, room.height * tallness);
  const colours = palette.value;
  const at = isEditable ? cursor.value : undefined;
  useLayoutEffect(
    () => paint(canvas.current!, board, layout, colours, at),
    [board, layout.tile, layout.gutter, colours, at],
  );

  useLayoutEffect(() => release, []);

  function start(): Position {
    return [board.ends[0]!, board.ends[1]!];
  }

  function onMap(x: number, y: number): Position {
    return [
      Math.max(0, Math.min(board.width - 1, Math.floor(x))),
      Math.max(0, Math.min(board.height - 1, Math.floor(y))),
    ];
  }

  /** In tiles, with fractions. */
  function spotOf(event: PointerEvent): Position {
    const [across, down] = placeOf(event);
    const { width, height } = canvas.current!;
    return [(across * width - layout.gutter) / layout.tile, (down * height - layout.gutter) / layout.tile];
  }

  function moveCursor(to: Position): void {
    if (to.join() !== cursor.peek()?.join()) {
      cursor.value = to;
      drag(to);
    }
  }

  function onPointerDown(event: PointerEvent): void {
    const [x, y] = spotOf(event);
    if (event.button !== 0 || !event.isPrimary || x < 0 || y < 0) {
      return;
    }
    canvas.current!.setPointerCapture(event.pointerId);
    const reach = (event.pointerType === "touch" ? 2.5 : 1.1) * endRadius(0);
    const ends = Array.from({ length: board.ends.length / 2 }, (_, end) =>
      onMap(board.ends[2 * end]!, board.ends[2 * end + 1]!),
    );
    const grabbed = ends.find((end) => Math.hypot(end[0] + 0.5 - x, end[1] + 0.5 - y) * layout.tile <= reach);
    cursor.value = onMap(x, y);
    press(grabbed ?? onMap(x, y));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const from = onMap(...(cursor.value ?? start()));
    const offset = ARROWS[event.key];
    if (offset) {
      if (event.shiftKey && !isHeld()) {
        press(from);
      }
      moveCursor(onMap(from[0] + offset[0], from[1] + offset[1]));
    } else if (event.key === " " || event.key === "Enter") {
      press(from);
      release();
    } else {
      return;
    }
    event.preventDefault();
  }

  function leave(): void {
    release();
    cursor.value = undefined;
  }

  return (
    <div class="board" ref={holder}>
      {isEditable ? (
        <canvas
          ref={canvas}
          class="editable"
          tabIndex={0}
          role="application"
          aria-label={`The map of ${title}. ${KEYS}`}
          onPointerDown={onPointerDown}
          onPointerMove={(event) => event.isPrimary && moveCursor(onMap(...spotOf(event)))}
          onPointerUp={release}
          onPointerCancel={release}
          onPointerLeave={(event) => event.pointerType === "mouse" && leave()}
          onKeyDown={onKeyDown}
          onKeyUp={(event) => event.key === "Shift" && release()}
          onFocus={() => (cursor.value ??= start())}
          onBlur={() => isHeld() || leave()}
        />
      ) : (
        <canvas ref={canvas} role="img" aria-label={`The maze of ${title}`} />
      )}
    </div>
  );
}
