/** The names that the program gives its algorithms, with those that a menu shows. */

export const SOLVERS = {
  bfs: "Breadth-first",
  astar: "A*",
  dijkstra: "Dijkstra",
  greedy: "Greedy best-first",
  backtrack: "Backtracking",
  bidirectional: "Bidirectional",
  jps: "Jump point search",
  "astar:euclidean": "A*, Euclidean guess",
  "astar:manhattan": "A*, Manhattan guess",
  "astar:2": "A*, weight 2",
  "wall-follower": "Wall follower",
  "dead-end-fill": "Dead-end filling",
} as const;

/** These can fill any shape. */
export const CARVERS = {
  backtracker: "Backtracker",
  prim: "Prim",
  kruskal: "Kruskal",
  wilson: "Wilson",
  "aldous-broder": "Aldous-Broder",
  "hunt-and-kill": "Hunt and kill",
  "growing-tree": "Growing tree",
} as const;

/** These make tiles, and not cells. */
export const DIGGERS = { caves: "Caves", dungeon: "Dungeon" } as const;

export const GENERATORS = {
  ...CARVERS,
  eller: "Eller",
  sidewinder: "Sidewinder",
  "sidewinder-classic": "Sidewinder, classic",
  "binary-tree": "Binary tree",
  division: "Recursive division",
  ...DIGGERS,
} as const;
