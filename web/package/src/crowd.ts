import { savedText } from "./board.js";
import { flag, position, toPositions, whole } from "./checks.js";
import { type Grid, checkedGrid } from "./grid.js";
import { Handle } from "./handle.js";
import { rules } from "./rules.js";
import type { AgentOptions, MoveOptions, Place, Position } from "./types.js";
import { Members } from "./wasm/core.js";

/**
 * Agents that step toward their own goals: never two on a tile, and never through each other.
 *
 * It follows the edits to its grid. An agent is the number that `add` gave, which is never used again.
 */
export class Crowd extends Handle<Members> {
  readonly grid: Grid;

  constructor(grid: Grid, options?: MoveOptions);
  /** @internal */
  constructor(grid: Grid, members: Members);
  constructor(grid: Grid, options?: MoveOptions | Members) {
    super(
      options instanceof Members
        ? options
        : new Members(checkedGrid("a crowd", grid).inner, rules(options, "Move", grid)),
    );
    this.grid = grid;
  }

  /** Loads what `toJSON` gave onto its grid, which is saved apart. It goes on as it would have. */
  static fromJSON(saved: object | string, grid: Grid): Crowd {
    const text = savedText(saved);
    return new Crowd(grid, Members.load(text, checkedGrid("a crowd", grid).inner));
  }

  toJSON(): object {
    return JSON.parse(this.inner.save()) as object;
  }

  /** Adds an agent, and returns its number. */
  add(start: Place, goal: Place, options?: AgentOptions): number {
    const ends = [...position("the start", start, this.grid), ...position("the goal", goal, this.grid)] as const;
    return this.inner.add(this.grid.inner, ...ends, rules(options, "Agent", this.grid));
  }

  remove(agent: number): void {
    this.inner.remove(whole("the agent", agent));
  }

  /** Puts an agent somewhere else. It keeps its goal. */
  place(agent: number, tile: Place): void {
    this.inner.place(this.grid.inner, whole("the agent", agent), ...position("the tile", tile, this.grid));
  }

  setGoal(agent: number, goal: Place): void {
    this.inner.set_goal(whole("the agent", agent), ...position("the goal", goal, this.grid));
  }

  /** A held agent stays where it is, and cannot be pushed. */
  setHeld(agent: number, held: boolean): void {
    this.inner.set_held(whole("the agent", agent), flag("held", held));
  }

  position(agent: number): Position {
    return toPositions(this.inner.position(whole("the agent", agent)))[0]!;
  }

  /** The agents that are on the map, in the order in which they were added. */
  get agents(): number[] {
    return Array.from(this.inner.agents());
  }

  /** Where each of `agents` is. */
  get positions(): Position[] {
    return toPositions(this.inner.positions());
  }

  /** Whether every agent is on its goal. */
  get arrived(): boolean {
    return this.inner.has_arrived();
  }

  /** The agents off their goals that have come no nearer for so many steps. */
  stuck(steps: number): number[] {
    return Array.from(this.inner.stuck(whole("the steps", steps)));
  }

  /** Moves every agent by at most one step. `budget` limits the expansions that go into finding new ways. */
  step(budget?: number): void {
    this.inner.step(this.grid.inner, budget === undefined ? undefined : whole("the budget", budget));
  }
}
