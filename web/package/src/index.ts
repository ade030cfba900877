/** Exact routes, fields, sight and crowds on grids, and generated mazes. Every position is `[x, y]` from the top left. */

export { Crowd } from "./crowd.js";
export { Grid } from "./grid.js";
export { Maze, generate } from "./maze.js";
export { Patrol } from "./patrol.js";
export type { Search } from "./search.js";
export type * from "./types.js";
