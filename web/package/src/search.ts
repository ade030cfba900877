import { toRoute } from "./board.js";
import { whole } from "./checks.js";
import { Handle } from "./handle.js";
import type { Route } from "./types.js";
import type { Board, Search as Inner } from "./wasm/core.js";

/** A search that is spread over several calls, such as the frames of a game. `Grid.search` makes one. */
export class Search extends Handle<Inner> {
  readonly #grid: Handle<Board>;

  /** @internal */
  constructor(inner: Inner, grid: Handle<Board>) {
    super(inner);
    this.#grid = grid;
  }

  /**
   * Searches for at most so many expansions: onward if it is paused, and otherwise from the beginning.
   * @returns While it is paused, the best route so far, with the status "gave_up". Null if there is no route.
   */
  run(expansions: number): Route | null {
    return toRoute(this.inner.run(this.#grid.inner, whole("the expansions", expansions, Number.MAX_SAFE_INTEGER)));
  }

  /** Whether the last run used up its expansions, so that another can take it further. */
  get paused(): boolean {
    return this.inner.is_paused();
  }
}
