import { savedText } from "./board.js";
import { flag, position, shown, toPositions, whole } from "./checks.js";
import { type Grid, checkedGrid } from "./grid.js";
import { Handle } from "./handle.js";
import { real, rules } from "./rules.js";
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

  /** Sends a group to a place. Its members share their searches, and gather round the goal. */
  order(agents: Iterable<number>, goal: Place): void {
    if (!(agents instanceof Object && Symbol.iterator in agents)) {
      throw new TypeError(`the agents must be a list of their numbers, not ${shown(agents)}`);
    }
    const numbers = Uint32Array.from(Array.from(agents, (agent) => whole("the agent", agent)));
    this.inner.order(this.grid.inner, numbers, ...position("the goal", goal, this.grid));
  }

  /** Sets how many tiles an agent walks in a step, up to 1. A diagonal and dearer ground take longer. */
  setSpeed(agent: number, speed: number): void {
    this.inner.set_speed(this.grid.inner, whole("the agent", agent), real("the speed", speed));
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

  /** Whether an agent is on its goal, or has gathered round the goal of its order. */
  isAtGoal(agent: number): boolean {
    return this.inner.is_at_goal(whole("the agent", agent));
  }

  /** The tiles that an agent means to walk, from where it is. */
  route(agent: number): Position[] {
    return toPositions(this.inner.route(this.grid.inner, whole("the agent", agent)));
  }

  /** An agent that has a speed is on the tile that it is entering. */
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

  /** The same with fractions, for drawing agents that are between two tiles. */
  get exactPositions(): Position[] {
    const numbers = this.inner.exact_positions();
    return Array.from({ length: numbers.length / 2 }, (_, agent) => [numbers[2 * agent]!, numbers[2 * agent + 1]!]);
  }

  /** Whether every agent `isAtGoal`. */
  get arrived(): boolean {
    return this.inner.has_arrived();
  }

  /** The agents that have not arrived, and have come no nearer for so many steps. */
  stuck(steps: number): number[] {
    return Array.from(this.inner.stuck(whole("the steps", steps)));
  }

  /** Moves every agent by at most one step. `budget` limits the work on ways, counted in expansions. */
  step(budget?: number): void {
    this.inner.step(this.grid.inner, budget === undefined ? undefined : whole("the budget", budget));
  }
}
