/* Mazewright: routes, fields, sight and crowds on a grid. MIT or Apache-2.0.
 *
 * Every call but a _free and mw_last_error returns MW_OK, which is 0, or another status. mw_last_error then has a sentence.
 * A _new sets its handle to null if it fails, and a _free takes null.
 * A call that gives a list takes a buffer and its capacity, and always writes the count. To learn the count, pass null and 0.
 * The library keeps no pointer that it is given.
 * Any thread may use any handle, but none while it is being freed. Each handle says which calls run at the same time.
 *
 * This file is generated from crates/mazewright-c/src. Do not edit it.
 */

#ifndef MAZEWRIGHT_H
#define MAZEWRIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * How a call ended.
 */
enum mw_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * It did what was asked. A search that finds no route is not a failure.
   */
  MW_OK = 0,
  /**
   * A handle or another pointer that is needed is null.
   */
  MW_NULL = 1,
  /**
   * The buffer is too short. The length that it needs has been written, and its contents are unspecified.
   */
  MW_SHORT_BUFFER = 2,
  /**
   * A number or an enum is out of range, or settings do not go together.
   */
  MW_INVALID = 3,
  /**
   * A position is off the map.
   */
  MW_OFF_MAP = 4,
  /**
   * A position is in a wall, or the unit does not fit there.
   */
  MW_BLOCKED = 5,
  /**
   * What was saved is damaged, or is from a later release.
   */
  MW_MALFORMED = 6,
  /**
   * A size is past the limits, or memory for it cannot be had.
   */
  MW_TOO_LARGE = 7,
  /**
   * A fault in the library. Free the handles that the call was given, and please report it.
   */
  MW_INTERNAL = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_status mw_status;
#else
typedef int32_t mw_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How a unit moves.
 */
enum mw_moves
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * Up, down, left and right.
   */
  MW_MOVES_FOUR = 0,
  /**
   * Also diagonally, at 1.414 times the cost.
   */
  MW_MOVES_EIGHT = 1,
  /**
   * Also diagonally, at the same cost.
   */
  MW_MOVES_KING = 2,
  /**
   * On hexagons whose odd rows are shifted right.
   */
  MW_MOVES_HEX_ODD_ROWS = 3,
  /**
   * On hexagons whose even rows are shifted right.
   */
  MW_MOVES_HEX_EVEN_ROWS = 4,
  /**
   * On hexagons whose odd columns are shifted down.
   */
  MW_MOVES_HEX_ODD_COLUMNS = 5,
  /**
   * On hexagons whose even columns are shifted down.
   */
  MW_MOVES_HEX_EVEN_COLUMNS = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_moves mw_moves;
#else
typedef int32_t mw_moves;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Which blocked tiles a diagonal may pass.
 */
enum mw_corners
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * Neither of the two beside it.
   */
  MW_CORNERS_NEVER = 0,
  /**
   * One of them.
   */
  MW_CORNERS_ONE = 1,
  /**
   * Both.
   */
  MW_CORNERS_ALWAYS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_corners mw_corners;
#else
typedef int32_t mw_corners;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What a price is for.
 */
enum mw_priced
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * Open tiles of the kind. A cost of 0 closes them.
   */
  MW_PRICED_TILES = 0,
  /**
   * Walls of the kind, which the unit can then enter: a shut door, or deep water.
   */
  MW_PRICED_WALLS = 1,
  /**
   * Steps of the kind. A cost of 0 forbids them, and -1 leaves them to the tile that they enter.
   */
  MW_PRICED_STEPS = 2,
  /**
   * Links of the kind. A cost of -1 forbids them.
   */
  MW_PRICED_LINKS = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_priced mw_priced;
#else
typedef int32_t mw_priced;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How an index finds a unit's routes. Each gives a cheapest one.
 */
enum mw_index_method
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * It has no tables for the unit, and searches.
   */
  MW_INDEX_METHOD_SEARCH = 0,
  /**
   * For a maze with no loops.
   */
  MW_INDEX_METHOD_TREE = 1,
  /**
   * For plain ground that has not been edited.
   */
  MW_INDEX_METHOD_HUB_LABELS = 2,
  /**
   * For any other map.
   */
  MW_INDEX_METHOD_OVERLAY = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_index_method mw_index_method;
#else
typedef int32_t mw_index_method;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Whether a tile stops sight.
 */
enum mw_opacity
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * If it is a wall.
   */
  MW_OPACITY_USUAL = 0,
  /**
   * Always, as smoke does.
   */
  MW_OPACITY_OPAQUE = 1,
  /**
   * Never, as a window does not.
   */
  MW_OPACITY_CLEAR = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_opacity mw_opacity;
#else
typedef int32_t mw_opacity;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * A way to step, or a side of a tile. North is up.
 */
enum mw_direction
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * No direction, where that is allowed.
   */
  MW_DIRECTION_NONE = 0,
  /**
   * Up.
   */
  MW_DIRECTION_NORTH = 1,
  /**
   * Up and right.
   */
  MW_DIRECTION_NORTH_EAST = 2,
  /**
   * Right.
   */
  MW_DIRECTION_EAST = 3,
  /**
   * Down and right.
   */
  MW_DIRECTION_SOUTH_EAST = 4,
  /**
   * Down.
   */
  MW_DIRECTION_SOUTH = 5,
  /**
   * Down and left.
   */
  MW_DIRECTION_SOUTH_WEST = 6,
  /**
   * Left.
   */
  MW_DIRECTION_WEST = 7,
  /**
   * Up and left.
   */
  MW_DIRECTION_NORTH_WEST = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_direction mw_direction;
#else
typedef int32_t mw_direction;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What stands on a side of a tile.
 */
enum mw_fence
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * Nothing.
   */
  MW_FENCE_NONE = 0,
  /**
   * A fence that stops steps.
   */
  MW_FENCE_CLEAR = 1,
  /**
   * A thin wall, which stops sight too.
   */
  MW_FENCE_OPAQUE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_fence mw_fence;
#else
typedef int32_t mw_fence;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Which opposite edges of a map are joined.
 */
enum mw_wrap
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * Neither.
   */
  MW_WRAP_NONE = 0,
  /**
   * The left and the right.
   */
  MW_WRAP_X = 1,
  /**
   * The top and the bottom.
   */
  MW_WRAP_Y = 2,
  /**
   * Both.
   */
  MW_WRAP_BOTH = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_wrap mw_wrap;
#else
typedef int32_t mw_wrap;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * A way to make a maze.
 */
enum mw_algorithm
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * Long winding corridors.
   */
  MW_ALGORITHM_BACKTRACKER = 0,
  /**
   * Long corridors.
   */
  MW_ALGORITHM_HUNT_AND_KILL = 1,
  /**
   * Between the backtracker and Prim's.
   */
  MW_ALGORITHM_GROWING_TREE = 2,
  /**
   * Many short dead ends.
   */
  MW_ALGORITHM_KRUSKAL = 3,
  /**
   * Very many short dead ends.
   */
  MW_ALGORITHM_PRIM = 4,
  /**
   * Every perfect maze is equally likely.
   */
  MW_ALGORITHM_WILSON = 5,
  /**
   * The same, and slower.
   */
  MW_ALGORITHM_ALDOUS_BRODER = 6,
  /**
   * Row by row, with no grain.
   */
  MW_ALGORITHM_ELLER = 7,
  /**
   * One corridor along the top.
   */
  MW_ALGORITHM_SIDEWINDER = 8,
  /**
   * The board of the classic patrol.
   */
  MW_ALGORITHM_SIDEWINDER_CLASSIC = 9,
  /**
   * A strong diagonal grain.
   */
  MW_ALGORITHM_BINARY_TREE = 10,
  /**
   * Long straight walls.
   */
  MW_ALGORITHM_DIVISION = 11,
  /**
   * Connected caverns. Its size counts tiles.
   */
  MW_ALGORITHM_CAVES = 12,
  /**
   * Rooms and corridors. Its size counts tiles.
   */
  MW_ALGORITHM_DUNGEON = 13,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_algorithm mw_algorithm;
#else
typedef int32_t mw_algorithm;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Which positions of a route are written. Each list begins with the start.
 */
enum mw_path_form
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * Every tile.
   */
  MW_PATH_FORM_TILES = 0,
  /**
   * The ends and the turns.
   */
  MW_PATH_FORM_TURNS = 1,
  /**
   * The turns of a shortest walk at any angle. It takes a search of its own, and the cost stays that of the tiles.
   */
  MW_PATH_FORM_SMOOTH = 2,
  /**
   * None, for when only the cost is wanted.
   */
  MW_PATH_FORM_NONE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_path_form mw_path_form;
#else
typedef int32_t mw_path_form;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How to search.
 */
enum mw_solver
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * The fastest way to a cheapest route. Only this uses an index.
   */
  MW_SOLVER_AUTO = 0,
  /**
   * A*, as the textbook has it.
   */
  MW_SOLVER_A_STAR = 1,
  /**
   * Dijkstra's algorithm.
   */
  MW_SOLVER_DIJKSTRA = 2,
  /**
   * Jump point search, for plain squares of one cost.
   */
  MW_SOLVER_JUMP_POINTS = 3,
  /**
   * From both ends at once.
   */
  MW_SOLVER_BIDIRECTIONAL = 4,
  /**
   * Breadth-first search: the fewest steps, whatever they cost.
   */
  MW_SOLVER_BREADTH_FIRST = 5,
  /**
   * Greedy best-first search, whose route need not be cheapest.
   */
  MW_SOLVER_GREEDY = 6,
  /**
   * Depth-first search, whose route need not be cheapest.
   */
  MW_SOLVER_BACKTRACK = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_solver mw_solver;
#else
typedef int32_t mw_solver;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How A* or greedy search guesses at the rest of the way.
 */
enum mw_heuristic
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * The best guess that is never too high.
   */
  MW_HEURISTIC_BEST = 0,
  /**
   * The columns plus the rows.
   */
  MW_HEURISTIC_MANHATTAN = 1,
  /**
   * The length of an 8-way walk.
   */
  MW_HEURISTIC_OCTILE = 2,
  /**
   * The straight line.
   */
  MW_HEURISTIC_EUCLIDEAN = 3,
  /**
   * The greater of the columns and the rows.
   */
  MW_HEURISTIC_CHEBYSHEV = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_heuristic mw_heuristic;
#else
typedef int32_t mw_heuristic;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How a search ended.
 */
enum mw_outcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * There is no route.
   */
  MW_OUTCOME_UNREACHABLE = 0,
  /**
   * The route leads to a goal.
   */
  MW_OUTCOME_FOUND = 1,
  /**
   * There is none to a goal, and this one leads as near as can be.
   */
  MW_OUTCOME_PARTIAL = 2,
  /**
   * The budget ran out, and there is no route yet.
   */
  MW_OUTCOME_PAUSED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mw_outcome mw_outcome;
#else
typedef int32_t mw_outcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Agents that move at once and never share a tile. Calls on one crowd take turns.
 */
typedef struct mw_crowd mw_crowd;

/**
 * A flow field, or Dijkstra map: the way from every tile to the nearest of some sources. One serves any number of agents.
 *
 * It works only when its sources or the map have changed. Calls on one field take turns.
 */
typedef struct mw_field mw_field;

/**
 * A map of tiles, with its index if it has one.
 *
 * Any number of threads may ask it questions at once. An edit waits for those, and they for it.
 */
typedef struct mw_grid mw_grid;

/**
 * The memory that searches work in. Keep it, and it stops allocating.
 *
 * Calls on one searcher take turns, so give each thread its own.
 */
typedef struct mw_searcher mw_searcher;

/**
 * The memory that fields of view are worked out in. Calls on one take turns, so give each thread its own.
 */
typedef struct mw_sight mw_sight;

/**
 * A kind of unit: its moves, its size and its own costs. It never changes, so any thread may use it.
 *
 * Wherever one is taken, null stands for a unit of one tile that moves 4 ways.
 */
typedef struct mw_unit mw_unit;

/**
 * What one kind of thing costs one kind of unit, whatever the map says.
 */
typedef struct mw_price {
  /**
   * What it is for.
   */
  mw_priced what;
  /**
   * Its kind, from 0 to 255.
   */
  int32_t kind;
  /**
   * Its cost.
   */
  int32_t cost;
} mw_price;

/**
 * A unit's rules. All zeros are a unit of one tile that moves 4 ways.
 */
typedef struct mw_unit_options {
  /**
   * How it moves.
   */
  mw_moves moves;
  /**
   * Which corners it cuts.
   */
  mw_corners corners;
  /**
   * With `MW_MOVES_EIGHT`, another price for a diagonal, from 1 to 2 with up to two decimals.
   */
  double diagonal;
  /**
   * The side of its square, whose top-left tile is its position.
   */
  int32_t size;
  /**
   * Its own costs.
   */
  const struct mw_price *prices;
  /**
   * How many there are.
   */
  size_t price_count;
} mw_unit_options;

/**
 * The size of a map.
 */
typedef struct mw_size {
  /**
   * Its columns.
   */
  int32_t width;
  /**
   * Its rows, on all floors together.
   */
  int32_t height;
  /**
   * Its floors.
   */
  int32_t floors;
} mw_size;

/**
 * A tile, counted from 0 at the top left. The floors of a map lie one below another.
 */
typedef struct mw_point {
  /**
   * The column.
   */
  int32_t x;
  /**
   * The row.
   */
  int32_t y;
} mw_point;

/**
 * The ends that came with a map. One that it lacks is (-1, -1).
 */
typedef struct mw_ends {
  /**
   * The start.
   */
  struct mw_point start;
  /**
   * The first goal.
   */
  struct mw_point goal;
} mw_ends;

/**
 * The maze to make.
 */
typedef struct mw_maze_options {
  /**
   * How to make it.
   */
  mw_algorithm algorithm;
  /**
   * Its cells across.
   */
  int32_t width;
  /**
   * Its cells down.
   */
  int32_t height;
  /**
   * The same seed gives the same maze, on every platform and in every release.
   */
  uint64_t seed;
  /**
   * The share of its dead ends to open, from 0 to 1, which adds loops.
   */
  double braid;
  /**
   * Whether a cell is one tile, with thin walls as fences. Otherwise walls are tiles too, and the cell (x, y) is the
   * tile (2x + 1, 2y + 1).
   */
  bool has_thin_walls;
} mw_maze_options;

/**
 * The rules of a search. Null, or all zeros, asks for every tile of a cheapest 4-way route.
 */
typedef struct mw_route_options {
  /**
   * Who moves.
   */
  const struct mw_unit *unit;
  /**
   * Tiles that are closed for this search, such as those that other units stand on.
   */
  const struct mw_point *avoid;
  /**
   * How many there are.
   */
  size_t avoid_count;
  /**
   * Stop where a goal is at most so many moves away. That goal may be a wall.
   */
  int32_t within;
  /**
   * Stop where a goal can be seen within this range.
   */
  int32_t in_sight;
  /**
   * Pause after so many expansions, about 40,000 to a millisecond. `mw_resume` goes on.
   */
  int32_t budget;
  /**
   * With no route, go as near to a goal as can be.
   */
  bool nearest;
  /**
   * Of the cheapest routes, take one with the fewest turns.
   */
  bool fewest_turns;
  /**
   * Which positions to write.
   */
  mw_path_form form;
  /**
   * How to search.
   */
  mw_solver solver;
  /**
   * The guess of A* or greedy search.
   */
  mw_heuristic heuristic;
  /**
   * What A* multiplies its guess by. Over 1 it is sooner, and its route may cost more.
   */
  double weight;
  /**
   * The order in which breadth-first search and backtracking try the four straight directions.
   */
  mw_direction order[4];
} mw_route_options;

/**
 * What a search found.
 */
typedef struct mw_route {
  /**
   * What the route costs. With no route it is infinite.
   */
  double cost;
  /**
   * The number of positions in the path, both ends included. With no route it is 0.
   */
  size_t length;
  /**
   * How the search ended.
   */
  mw_outcome outcome;
  /**
   * The goal that was reached, or else (-1, -1).
   */
  struct mw_point goal;
} mw_route;

/**
 * A unit's turn.
 */
typedef struct mw_range_options {
  /**
   * The most that its way may cost.
   */
  int32_t points;
  /**
   * Who moves.
   */
  const struct mw_unit *unit;
  /**
   * Tiles that it cannot enter.
   */
  const struct mw_point *avoid;
  /**
   * How many there are.
   */
  size_t avoid_count;
  /**
   * Tiles that end its move, as a zone of control does.
   */
  const struct mw_point *stop_at;
  /**
   * How many there are.
   */
  size_t stop_at_count;
} mw_range_options;

/**
 * A tile in range.
 */
typedef struct mw_reached {
  /**
   * Where it is.
   */
  struct mw_point at;
  /**
   * What the cheapest way there costs.
   */
  double cost;
} mw_reached;

/**
 * Some positions that a unit can walk between.
 */
typedef struct mw_region {
  /**
   * The same for all its positions, and for no others. An edit can change it. It is -1 where the unit cannot stand.
   */
  int32_t id;
  /**
   * How many positions it has.
   */
  int32_t size;
} mw_region;

/**
 * Names an agent of a crowd. A name is never used again, and lasts through saving and loading.
 */
typedef struct mw_agent {
  /**
   * Its number, which counts from 0 as agents are added.
   */
  uint64_t id;
} mw_agent;

/**
 * How an agent stands.
 */
typedef struct mw_agent_state {
  /**
   * Which it is.
   */
  struct mw_agent agent;
  /**
   * The tile that it is on, or is entering.
   */
  struct mw_point at;
  /**
   * Where it is going.
   */
  struct mw_point goal;
  /**
   * The column to draw it in, with a fraction while it is between two tiles.
   */
  double x;
  /**
   * The row to draw it in.
   */
  double y;
  /**
   * Whether it is on its goal, or has gathered round that of its order.
   */
  bool has_arrived;
} mw_agent_state;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * What went wrong in the last call that failed on this thread, and what to do about it, in UTF-8. It is never null, and
 * lasts until the next failure on this thread.
 */
const char *mw_last_error(void);

/**
 * Makes a unit.
 */
mw_status mw_unit_new(const struct mw_unit_options *options, struct mw_unit **unit);

/**
 * Frees a unit. What was made with it keeps its own copy.
 */
void mw_unit_free(struct mw_unit *unit);

/**
 * Makes a map from `width * height` costs, row by row. A cost is what it takes to enter a tile, and 0 is a wall.
 */
mw_status mw_grid_new(int32_t width, int32_t height, const uint16_t *costs, struct mw_grid **grid);

/**
 * Frees a map. No other thread may be using it.
 */
void mw_grid_free(struct mw_grid *grid);

/**
 * Gives a map's size.
 */
mw_status mw_grid_size(const struct mw_grid *grid, struct mw_size *size);

/**
 * Builds the tables that make a unit's routes from one tile to another take microseconds. They follow every later edit.
 *
 * Call it once for each kind of unit. It takes up to two seconds for a million tiles.
 */
mw_status mw_grid_add_index(struct mw_grid *grid, const struct mw_unit *unit);

/**
 * Says how a unit's routes are found.
 */
mw_status mw_grid_index_method(const struct mw_grid *grid, const struct mw_unit *unit, mw_index_method *method);

/**
 * Writes a map as JSON, with the units of its index. With no index it is maze JSON, which the program reads.
 */
mw_status mw_grid_save(const struct mw_grid *grid, uint8_t *bytes, size_t capacity, size_t *count);

/**
 * Makes a map from what `mw_grid_save` wrote, and builds its index again. `ends` may be null.
 *
 * It also takes the maze JSON of any map that the program can read. A maze of square cells gets a tile for each cell, and
 * fences for its walls.
 */
mw_status mw_grid_load(const uint8_t *bytes,
                       size_t count,
                       struct mw_ends *ends,
                       struct mw_grid **grid);

/**
 * Gives what it costs to enter a tile, or 0 for a wall.
 */
mw_status mw_grid_cost(const struct mw_grid *grid, struct mw_point at, int32_t *cost);

/**
 * Writes the cost of every tile, row by row.
 */
mw_status mw_grid_costs(const struct mw_grid *grid, uint16_t *costs, size_t capacity, size_t *count);

/**
 * Sets what it costs to enter a tile, up to 65535. 0 makes it a wall.
 */
mw_status mw_grid_set_cost(struct mw_grid *grid, struct mw_point at, int32_t cost);

/**
 * Gives a tile's kind.
 */
mw_status mw_grid_kind(const struct mw_grid *grid, struct mw_point at, int32_t *kind);

/**
 * Gives a tile a number from 0 to 255, by which a unit can have its own price for it.
 */
mw_status mw_grid_set_kind(struct mw_grid *grid, struct mw_point at, int32_t kind);

/**
 * Sets whether a tile stops sight.
 */
mw_status mw_grid_set_opacity(struct mw_grid *grid, struct mw_point at, mw_opacity opacity);

/**
 * Gives one step's own cost: 0 if it is forbidden, and -1 if it costs what the tile that it enters does.
 */
mw_status mw_grid_step(const struct mw_grid *grid, struct mw_point from, mw_direction direction, int32_t *cost);

/**
 * Gives one step its own cost, as for a river or a slope, and a kind for units to price. A cost of 0 forbids it, and -1
 * gives it back to the tile. The step back is another step.
 */
mw_status mw_grid_set_step(struct mw_grid *grid,
                           struct mw_point from,
                           mw_direction direction,
                           int32_t cost,
                           int32_t kind);

/**
 * Puts a fence on a side of a tile, or takes it down. The unit says only whether the tiles are squares or hexagons.
 */
mw_status mw_grid_set_fence(struct mw_grid *grid,
                            struct mw_point at,
                            mw_direction side,
                            mw_fence fence,
                            const struct mw_unit *unit);

/**
 * Lets a tile be left in one direction only, or with none in any.
 */
mw_status mw_grid_set_one_way(struct mw_grid *grid, struct mw_point at, mw_direction direction);

/**
 * Adds a one-way jump, such as a stair or a portal. Its cost may be 0, and its kind is for units to price.
 */
mw_status mw_grid_add_link(struct mw_grid *grid, struct mw_point from, struct mw_point to, int32_t cost, int32_t kind);

/**
 * Removes a link, if there is one.
 */
mw_status mw_grid_remove_link(struct mw_grid *grid, struct mw_point from, struct mw_point to);

/**
 * Joins opposite edges of the map.
 */
mw_status mw_grid_set_wrap(struct mw_grid *grid, mw_wrap wrap);

/**
 * Divides the rows into equal floors, first to last. Only links lead from one to another.
 */
mw_status mw_grid_set_floors(struct mw_grid *grid, int32_t floors);

/**
 * Gives the position in the whole map of one that is counted within a floor. Floors count from 0.
 */
mw_status mw_grid_on_floor(const struct mw_grid *grid, struct mw_point at, int32_t floor, struct mw_point *position);

/**
 * Makes a maze as a map. `ends` may be null.
 */
mw_status mw_grid_generate(const struct mw_maze_options *options, struct mw_ends *ends, struct mw_grid **grid);

/**
 * Makes a searcher.
 */
mw_status mw_searcher_new(struct mw_searcher **searcher);

/**
 * Frees a searcher.
 */
void mw_searcher_free(struct mw_searcher *searcher);

/**
 * Finds a cheapest route, and writes its positions to `path`. `options` may be null.
 *
 * If there is none, the status is still `MW_OK`, and `route` says so. With `MW_SHORT_BUFFER`, `route` is written too.
 */
mw_status mw_find_path(struct mw_searcher *searcher,
                       const struct mw_grid *grid,
                       struct mw_point start,
                       struct mw_point goal,
                       const struct mw_route_options *options,
                       struct mw_point *path,
                       size_t capacity,
                       struct mw_route *route);

/**
 * The same, to whichever of some goals is cheapest to reach.
 */
mw_status mw_find_path_to_any(struct mw_searcher *searcher,
                              const struct mw_grid *grid,
                              struct mw_point start,
                              const struct mw_point *goals,
                              size_t goal_count,
                              const struct mw_route_options *options,
                              struct mw_point *path,
                              size_t capacity,
                              struct mw_route *route);

/**
 * Gives a search that has paused so many more expansions, or with 0 all that it needs. It follows any edits.
 */
mw_status mw_resume(struct mw_searcher *searcher,
                    const struct mw_grid *grid,
                    int32_t budget,
                    mw_path_form form,
                    struct mw_point *path,
                    size_t capacity,
                    struct mw_route *route);

/**
 * Lists the tiles that a unit can reach, its own included.
 */
mw_status mw_reach(struct mw_searcher *searcher,
                   const struct mw_grid *grid,
                   struct mw_point start,
                   const struct mw_range_options *options,
                   struct mw_reached *tiles,
                   size_t capacity,
                   size_t *count);

/**
 * Finds the way to one of those tiles, by the same rules.
 */
mw_status mw_reach_path(struct mw_searcher *searcher,
                        const struct mw_grid *grid,
                        struct mw_point start,
                        struct mw_point goal,
                        const struct mw_range_options *options,
                        struct mw_point *path,
                        size_t capacity,
                        struct mw_route *route);

/**
 * Says whether there is a route. On most maps that takes no search.
 */
mw_status mw_connected(struct mw_searcher *searcher,
                       const struct mw_grid *grid,
                       struct mw_point start,
                       struct mw_point goal,
                       const struct mw_unit *unit,
                       bool *is_connected);

/**
 * Says whether closing some tiles would leave no route where there is one now, as a tower-defence game asks.
 */
mw_status mw_would_block(struct mw_searcher *searcher,
                         const struct mw_grid *grid,
                         const struct mw_point *tiles,
                         size_t tile_count,
                         struct mw_point start,
                         struct mw_point goal,
                         const struct mw_unit *unit,
                         bool *would_block);

/**
 * Gives the region that a position is in.
 */
mw_status mw_region_at(struct mw_searcher *searcher,
                       const struct mw_grid *grid,
                       struct mw_point at,
                       const struct mw_unit *unit,
                       struct mw_region *region);

/**
 * Lists each position without which its region would fall apart.
 */
mw_status mw_chokepoints(struct mw_searcher *searcher,
                         const struct mw_grid *grid,
                         const struct mw_unit *unit,
                         struct mw_point *tiles,
                         size_t capacity,
                         size_t *count);

/**
 * Makes a field with no sources. With a `range` other than 0, it leaves out the tiles from which the way costs more.
 */
mw_status mw_field_new(const struct mw_unit *unit, int32_t range, struct mw_field **field);

/**
 * Frees a field.
 */
void mw_field_free(struct mw_field *field);

/**
 * Sets what a field leads to, or flees from. `costs` is null, or has what each source starts with, so that one with less
 * has a head start.
 */
mw_status mw_field_set_sources(struct mw_field *field,
                               const struct mw_grid *grid,
                               const struct mw_point *sources,
                               const int32_t *costs,
                               size_t count);

/**
 * Closes some tiles for this field, in place of the last such list. An agent that stands on one still gets its next step.
 */
mw_status mw_field_set_avoided(struct mw_field *field,
                               const struct mw_grid *grid,
                               const struct mw_point *tiles,
                               size_t count);

/**
 * Gives the next tile toward the nearest source. On a source, or with no way to one, it is the same tile.
 */
mw_status mw_field_next(struct mw_field *field,
                        const struct mw_grid *grid,
                        struct mw_point from,
                        struct mw_point *next);

/**
 * Gives the next tile away from the sources, toward open space. Where it is best to stay, it is the same tile.
 */
mw_status mw_field_flee(struct mw_field *field,
                        const struct mw_grid *grid,
                        struct mw_point from,
                        struct mw_point *next);

/**
 * Gives what the way to the nearest source costs. With no way it is infinite.
 */
mw_status mw_field_cost(struct mw_field *field, const struct mw_grid *grid, struct mw_point from, double *cost);

/**
 * Writes that cost for every tile, row by row.
 */
mw_status mw_field_costs(struct mw_field *field,
                         const struct mw_grid *grid,
                         double *costs,
                         size_t capacity,
                         size_t *count);

/**
 * Makes a sight. The unit says only whether the tiles are squares or hexagons.
 */
mw_status mw_sight_new(const struct mw_unit *unit, struct mw_sight **sight);

/**
 * Frees a sight.
 */
void mw_sight_free(struct mw_sight *sight);

/**
 * Lists the tiles that can be seen within a radius, with the walls that stop the view.
 *
 * With a direction to face, it lists only a cone that is so many degrees wide. With none, `degrees` is not used.
 */
mw_status mw_look(struct mw_sight *sight,
                  const struct mw_grid *grid,
                  struct mw_point from,
                  int32_t radius,
                  mw_direction facing,
                  int32_t degrees,
                  struct mw_point *tiles,
                  size_t capacity,
                  size_t *count);

/**
 * Says whether one tile can be seen from another, within a radius. It agrees with `mw_look`.
 */
mw_status mw_can_see(const struct mw_sight *sight,
                     const struct mw_grid *grid,
                     struct mw_point from,
                     struct mw_point to,
                     int32_t radius,
                     bool *can_see);

/**
 * Lists the tiles that a shot passes, both ends included.
 */
mw_status mw_line(const struct mw_sight *sight,
                  const struct mw_grid *grid,
                  struct mw_point from,
                  struct mw_point to,
                  struct mw_point *tiles,
                  size_t capacity,
                  size_t *count);

/**
 * Makes an empty crowd. All its agents have this unit's moves.
 */
mw_status mw_crowd_new(const struct mw_unit *unit, struct mw_crowd **crowd);

/**
 * Frees a crowd.
 */
void mw_crowd_free(struct mw_crowd *crowd);

/**
 * Adds an agent on a free tile. Here a null unit is one of a single tile, with the crowd's moves.
 */
mw_status mw_crowd_add(struct mw_crowd *crowd,
                       const struct mw_grid *grid,
                       struct mw_point start,
                       struct mw_point goal,
                       const struct mw_unit *unit,
                       struct mw_agent *agent);

/**
 * Removes an agent.
 */
mw_status mw_crowd_remove(struct mw_crowd *crowd, struct mw_agent agent);

/**
 * Puts an agent on another free tile at once.
 */
mw_status mw_crowd_place(struct mw_crowd *crowd, const struct mw_grid *grid, struct mw_agent agent, struct mw_point at);

/**
 * Sends one agent somewhere. That takes it out of any order.
 */
mw_status mw_crowd_set_goal(struct mw_crowd *crowd,
                            const struct mw_grid *grid,
                            struct mw_agent agent,
                            struct mw_point goal);

/**
 * Sends a group somewhere, as an army: it walks abreast, and gathers round the goal.
 */
mw_status mw_crowd_order(struct mw_crowd *crowd,
                         const struct mw_grid *grid,
                         const struct mw_agent *agents,
                         size_t agent_count,
                         struct mw_point goal);

/**
 * Makes an agent's moves take time: in one step it covers this much cost. With no speed, any move takes one step.
 */
mw_status mw_crowd_set_speed(struct mw_crowd *crowd, struct mw_agent agent, double speed);

/**
 * Makes an agent stay put, so that others go round it, or lets it go on.
 */
mw_status mw_crowd_set_held(struct mw_crowd *crowd, struct mw_agent agent, bool is_held);

/**
 * Moves every agent by at most one step. A `budget` other than 0 limits the work of finding their ways, at about 40,000
 * to a millisecond.
 */
mw_status mw_crowd_step(struct mw_crowd *crowd, const struct mw_grid *grid, int32_t budget);

/**
 * Says how one agent stands.
 */
mw_status mw_crowd_agent(const struct mw_crowd *crowd, struct mw_agent agent, struct mw_agent_state *found);

/**
 * Says how every agent stands, in the order in which they were added.
 */
mw_status mw_crowd_agents(const struct mw_crowd *crowd, struct mw_agent_state *states, size_t capacity, size_t *count);

/**
 * Says whether every agent has arrived.
 */
mw_status mw_crowd_has_arrived(const struct mw_crowd *crowd, bool *has_arrived);

/**
 * Lists the agents that have come no nearer to their goals for so many steps.
 */
mw_status mw_crowd_stuck(const struct mw_crowd *crowd,
                         int32_t steps,
                         struct mw_agent *agents,
                         size_t capacity,
                         size_t *count);

/**
 * Lists the tiles that an agent means to walk.
 */
mw_status mw_crowd_path(struct mw_crowd *crowd,
                        const struct mw_grid *grid,
                        struct mw_agent agent,
                        struct mw_point *path,
                        size_t capacity,
                        size_t *count);

/**
 * Writes a crowd as JSON. Loaded with its map, it goes on exactly as if it had not stopped.
 */
mw_status mw_crowd_save(const struct mw_crowd *crowd, uint8_t *bytes, size_t capacity, size_t *count);

/**
 * Makes a crowd from what `mw_crowd_save` wrote. It is refused if it does not suit the map.
 */
mw_status mw_crowd_load(const uint8_t *bytes, size_t count, const struct mw_grid *grid, struct mw_crowd **crowd);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MAZEWRIGHT_H */
