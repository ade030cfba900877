/** What fingers and the mouse do to a maze: tap it, draw on it, drag it about, or pinch it. */

/** In shares of the maze's width and height. */
export type Place = [across: number, down: number];

/** A tool. A tap is a press and a release. */
export interface Hand {
  /** Whether a drag from here is the tool's. A finger's is also if it rests first, or sets off sideways. */
  takes: (place: Place, isFinger: boolean) => "always" | "unless scrolling" | "only taps";
  press: (place: Place, isFinger: boolean) => void;
  drag: (place: Place) => void;
  release: () => void;
  /** The drag has turned out to be something else, so what it drew is dropped. */
  cancel: () => void;
  hover?: (place: Place | undefined) => void;
}

export interface Surface {
  hand: Hand | undefined;
  placeOf: (event: PointerEvent) => Place;
  pan: (across: number, down: number) => void;
  /** Round a point of the window. */
  zoom: (factor: number, x: number, y: number) => void;
}

/** In the page's pixels: a press that moves less is a tap. */
const SLOP = 8;
/** In milliseconds: a finger that rests so long is going to draw, and not to scroll. */
const REST = 250;

const drawing = new Set<Gestures>();

export function isDrawing(): boolean {
  return drawing.size > 0;
}

function spread([one, other]: PointerEvent[]): { gap: number; x: number; y: number } {
  const gap = Math.hypot(one!.clientX - other!.clientX, one!.clientY - other!.clientY);
  return { gap: Math.max(gap, 1), x: (one!.clientX + other!.clientX) / 2, y: (one!.clientY + other!.clientY) / 2 };
}

export class Gestures {
  readonly #surface: () => Surface;
  /** The last event of each pointer that is down. */
  readonly #pointers = new Map<number, PointerEvent>();
  /** A press that may yet be a tap. */
  #undecided: { event: PointerEvent; place: Place; mayDraw: boolean } | undefined;

  constructor(surface: () => Surface) {
    this.#surface = surface;
  }

  down(event: PointerEvent): void {
    if (event.button !== 0) {
      return;
    }
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.cancel();
    this.#pointers.set(event.pointerId, event);
    if (this.#pointers.size === 1) {
      const { hand, placeOf } = this.#surface();
      const takes = hand?.takes(placeOf(event), event.pointerType === "touch") ?? "only taps";
      this.#undecided = { event, place: placeOf(event), mayDraw: takes !== "only taps" };
      if (takes === "always" || (takes === "unless scrolling" && event.pointerType === "mouse")) {
        this.#begin();
      }
    }
  }

  move(event: PointerEvent): void {
    const { hand, placeOf, pan, zoom } = this.#surface();
    const last = this.#pointers.get(event.pointerId);
    if (!last) {
      hand?.hover?.(event.pointerType === "mouse" ? placeOf(event) : undefined);
      return;
    }
    const before = [...this.#pointers.values()];
    this.#pointers.set(event.pointerId, event);
    if (before.length > 1) {
      const [from, to] = [spread(before), spread([...this.#pointers.values()])];
      zoom(to.gap / from.gap, from.x, from.y);
      pan(from.x - to.x, from.y - to.y);
      return;
    }
    this.#decide(event);
    if (drawing.has(this)) {
      hand?.drag(placeOf(event));
    } else if (!this.#undecided) {
      pan(last.clientX - event.clientX, last.clientY - event.clientY);
    }
  }

  up(event: PointerEvent): void {
    if (this.#pointers.delete(event.pointerId)) {
      this.#begin();
      this.finish();
    }
  }

  /** The browser has taken the pointer, to scroll with. */
  lose(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    this.cancel();
  }

  /** Whether the page must not scroll under the fingers. */
  get holdsPage(): boolean {
    return drawing.has(this) || this.#pointers.size > 1;
  }

  finish(): void {
    if (drawing.delete(this)) {
      this.#surface().hand?.release();
    }
  }

  cancel(): void {
    this.#undecided = undefined;
    if (drawing.delete(this)) {
      this.#surface().hand?.cancel();
    }
  }

  #decide({ clientX, clientY, timeStamp }: PointerEvent): void {
    if (!this.#undecided) {
      return;
    }
    const { event, mayDraw } = this.#undecided;
    const [across, down] = [Math.abs(clientX - event.clientX), Math.abs(clientY - event.clientY)];
    const hasLeft = Math.max(across, down) > SLOP;
    if (mayDraw && (timeStamp - event.timeStamp > REST || (hasLeft && across > down))) {
      this.#begin();
    } else if (hasLeft) {
      this.#undecided = undefined;
    }
  }

  #begin(): void {
    const { hand } = this.#surface();
    if (this.#undecided && hand) {
      drawing.add(this);
      hand.press(this.#undecided.place, this.#undecided.event.pointerType === "touch");
    }
    this.#undecided = undefined;
  }
}
