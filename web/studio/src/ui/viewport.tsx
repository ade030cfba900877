/** The window that a maze is seen through. The maze fits in it, and can be zoomed and panned. */

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, HTMLAttributes, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Room, useRoom } from "./canvas.js";
import { Gestures, type Hand, type Place, type Surface } from "./gestures.js";
import { IconButton } from "./icons.js";

const MOST_ZOOM = 16;
const STEP = 1.6;

export type Zoom = Signal<number>;

function zoomBy(zoom: Zoom, factor: number): void {
  const wanted = zoom.peek() * factor;
  zoom.value = wanted < 1.001 ? 1 : Math.min(wanted, MOST_ZOOM);
}

export function useZoom(): Zoom {
  return useSignal(1);
}

export function ZoomButtons({ zoom }: { zoom: Zoom }): JSX.Element {
  return (
    <div class="zoom">
      <IconButton icon="minus" label="Zoom out" disabled={zoom.value === 1} onClick={() => zoomBy(zoom, 1 / STEP)} />
      <IconButton icon="plus" label="Zoom in" disabled={zoom.value === MOST_ZOOM} onClick={() => zoomBy(zoom, STEP)} />
    </div>
  );
}

interface Props {
  zoom: Zoom;
  /** The size of the maze in some room, which zooming makes larger. */
  fit: (room: Room) => Room;
  children: (size: Room) => ComponentChildren;
  hand?: Hand;
  /** A place that is to be scrolled into view whenever it changes. */
  follows?: Place;
  /** Those of the element that takes the keys. */
  attributes: HTMLAttributes<HTMLDivElement>;
}

export function Viewport({ zoom, fit, children, hand, follows, attributes }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const room = useRoom(holder);
  const size = fit({ width: room.width * zoom.value, height: room.height * zoom.value });
  /** A place of the maze, and the point of the window where it is to stay while the size changes. */
  const anchor = useRef<{ place: Place; x: number; y: number } | undefined>(undefined);
  const middle = useRef<Place>([0.5, 0.5]);

  function placeAt(x: number, y: number): Place {
    const box = sheet.current!.getBoundingClientRect();
    return [(x - box.left) / box.width, (y - box.top) / box.height];
  }

  function centre(): [x: number, y: number] {
    const box = scroller.current!.getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height / 2];
  }

  function bring([across, down]: Place, x: number, y: number): void {
    const box = sheet.current!.getBoundingClientRect();
    scroller.current!.scrollBy(box.left + across * box.width - x, box.top + down * box.height - y);
  }

  const surface = useRef<Surface>(undefined);
  surface.current = {
    hand,
    placeOf: ({ clientX, clientY }) => placeAt(clientX, clientY),
    pan: (across, down) => scroller.current!.scrollBy(across, down),
    zoom(factor, x, y) {
      anchor.current = { place: placeAt(x, y), x, y };
      zoomBy(zoom, factor);
    },
  };
  const gestures = useMemo(() => new Gestures(() => surface.current!), []);
  useEffect(() => () => gestures.finish(), []);

  useLayoutEffect(() => {
    const [x, y] = centre();
    const { place, ...point } = anchor.current ?? { place: follows ?? middle.current, x, y };
    bring(place, point.x, point.y);
    anchor.current = undefined;
  }, [size.width, size.height]);

  useLayoutEffect(() => {
    if (follows && !gestures.holdsPage) {
      const [seen, box] = [scroller.current!, sheet.current!].map((element) => element.getBoundingClientRect());
      const beyond = (at: number, low: number, high: number): number =>
        at - Math.max(low + 24, Math.min(high - 24, at));
      const across = beyond(box!.left + follows[0] * box!.width, seen!.left, seen!.right);
      scroller.current!.scrollBy(across, beyond(box!.top + follows[1] * box!.height, seen!.top, seen!.bottom));
    }
  }, [follows?.join()]);

  function onScroll(): void {
    // WebKit reports a scroll even after the maze has left the page.
    if (scroller.current) {
      middle.current = placeAt(...centre());
    }
  }

  function onWheel(event: WheelEvent): void {
    // A pinch on a trackpad comes as this too.
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      surface.current!.zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 100), event.clientX, event.clientY);
    }
  }

  return (
    <div class="viewport" ref={holder}>
      <div
        ref={scroller}
        class={zoom.value > 1 ? "scroller zoomed" : "scroller"}
        tabIndex={0}
        onScroll={onScroll}
        onWheel={onWheel}
        {...attributes}
      >
        <div
          ref={sheet}
          class={hand ? "sheet handled" : "sheet"}
          style={{ width: `${size.width}px`, height: `${size.height}px` }}
          onPointerDown={(event) => gestures.down(event)}
          onPointerMove={(event) => gestures.move(event)}
          onPointerUp={(event) => gestures.up(event)}
          onPointerCancel={(event) => gestures.lose(event)}
          onPointerLeave={(event) => event.pointerType === "mouse" && hand?.hover?.(undefined)}
          onTouchMove={(event) => gestures.holdsPage && event.cancelable && event.preventDefault()}
          onContextMenu={(event) => hand && event.preventDefault()}
        >
          {children(size)}
        </div>
      </div>
    </div>
  );
}
