/* Every call, with each kind of bad argument that it can be given. */

#include <limits.h>
#include <string.h>

#include "check.h"

/* What a call takes. A run spoils one of these. */
enum { GRID = 1, HANDLE = 2, OUT = 4, BUFFER = 8, LIST = 16, FROM = 32, TO = 64, ENUM = 128, NUMBER = 256, AGENT = 512 };

typedef struct {
  int part;
  mw_status status;
  int value;
  size_t capacity;
} fault;

enum { ROOM = 4096 };

#define SPOILS(which) (spoiled.part == (which))
#define UNLESS(which, pointer) (SPOILS(which) && spoiled.status == MW_NULL ? NULL : (pointer))
#define CALL(takes, call) CHECK((call) == (((takes) & spoiled.part) ? spoiled.status : MW_OK))

static void call_everything(fault spoiled) {
  static uint8_t saved_grid[ROOM], saved_crowd[ROOM], bytes[ROOM];
  static mw_point points[ROOM];
  static mw_reached reached[ROOM];
  static mw_agent_state states[ROOM];
  static mw_agent agents[ROOM];
  static double reals[ROOM];
  static uint16_t costs[ROOM];
  const uint16_t tiles[] = {1, 1, 1, 1, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1};
  size_t grid_bytes, crowd_bytes, count;
  mw_grid *map, *made_grid = NULL;
  mw_searcher *a_searcher, *made_searcher = NULL;
  mw_field *a_field, *made_field = NULL;
  mw_sight *a_sight, *made_sight = NULL;
  mw_crowd *a_crowd, *made_crowd = NULL;
  mw_unit *made_unit = NULL;
  mw_agent first, added;
  mw_route route;
  OK(mw_grid_new(5, 3, tiles, &map));
  OK(mw_searcher_new(&a_searcher));
  OK(mw_field_new(NULL, 0, &a_field));
  OK(mw_sight_new(NULL, &a_sight));
  OK(mw_crowd_new(NULL, &a_crowd));
  OK(mw_crowd_add(a_crowd, map, AT(4, 0), AT(4, 2), NULL, &first));
  OK(mw_grid_save(map, saved_grid, ROOM, &grid_bytes));
  OK(mw_crowd_save(a_crowd, saved_crowd, ROOM, &crowd_bytes));

  mw_grid *grid = UNLESS(GRID, map);
  mw_searcher *searcher = UNLESS(HANDLE, a_searcher);
  mw_field *field = UNLESS(HANDLE, a_field);
  mw_sight *sight = UNLESS(HANDLE, a_sight);
  mw_crowd *crowd = UNLESS(HANDLE, a_crowd);
  const mw_point from = SPOILS(FROM) ? AT(spoiled.value, 0) : AT(0, 0), to = SPOILS(TO) ? AT(0, spoiled.value) : AT(0, 2);
  const mw_point *list = UNLESS(LIST, &to);
  const int choice = SPOILS(ENUM) ? spoiled.value : 1, number = SPOILS(NUMBER) ? spoiled.value : 1;
  const mw_agent agent = {SPOILS(AGENT) ? (uint64_t)spoiled.value : first.id};
  const size_t room = SPOILS(BUFFER) ? spoiled.capacity : ROOM;
  const mw_route_options options = {.solver = choice, .budget = 100 * number};
  const mw_range_options range = {.points = 9 * number};
  const mw_unit_options unit = {.moves = choice, .size = number};
  const mw_maze_options maze = {.algorithm = choice, .width = number, .height = 2};
  int32_t whole;
  double real;
  bool yes;
  mw_size size;
  mw_index_method method;
  mw_region region;

#define INTO(buffer) UNLESS(BUFFER, buffer), room
#define O(place) UNLESS(OUT, &(place))
  CALL(OUT | LIST | ENUM | NUMBER, mw_unit_new(UNLESS(LIST, &unit), O(made_unit)));
  CALL(OUT, mw_searcher_new(O(made_searcher)));
  CALL(OUT | NUMBER, mw_field_new(NULL, number, O(made_field)));
  CALL(OUT, mw_sight_new(NULL, O(made_sight)));
  CALL(OUT, mw_crowd_new(NULL, O(made_crowd)));
  mw_crowd_free(made_crowd);
  CALL(OUT | LIST | GRID, mw_crowd_load(UNLESS(LIST, saved_crowd), crowd_bytes, grid, O(made_crowd)));
  CALL(OUT | LIST | NUMBER, mw_grid_new(number, 3, UNLESS(LIST, tiles), O(made_grid)));
  mw_grid_free(made_grid);
  CALL(OUT | LIST | ENUM | NUMBER, mw_grid_generate(UNLESS(LIST, &maze), NULL, O(made_grid)));
  mw_grid_free(made_grid);
  CALL(OUT | LIST, mw_grid_load(UNLESS(LIST, saved_grid), grid_bytes, NULL, O(made_grid)));

  CALL(GRID | OUT, mw_grid_size(grid, O(size)));
  CALL(GRID | OUT | BUFFER, mw_grid_save(grid, INTO(bytes), O(count)));
  CALL(GRID | OUT | BUFFER, mw_grid_costs(grid, INTO(costs), O(count)));
  CALL(GRID, mw_grid_add_index(grid, NULL));
  CALL(GRID | OUT, mw_grid_index_method(grid, NULL, O(method)));
  CALL(GRID | OUT | FROM, mw_grid_cost(grid, from, O(whole)));
  CALL(GRID | OUT | FROM, mw_grid_kind(grid, from, O(whole)));
  CALL(GRID | OUT | FROM | ENUM, mw_grid_step(grid, from, choice, O(whole)));
  CALL(GRID | OUT | FROM | NUMBER, mw_grid_on_floor(grid, from, number - 1, O(points[0])));

  const int asks = HANDLE | GRID | OUT, trip = asks | FROM | TO;
  CALL(trip | BUFFER | ENUM | NUMBER, mw_find_path(searcher, grid, from, to, &options, INTO(points), O(route)));
  CALL(trip | BUFFER | LIST, mw_find_path_to_any(searcher, grid, from, list, 1, NULL, INTO(points), O(route)));
  const mw_route_options briefly = {.solver = MW_SOLVER_DIJKSTRA, .budget = 1};
  OK(mw_find_path(a_searcher, map, AT(0, 0), AT(0, 2), &briefly, points, ROOM, &route));
  CALL(asks | BUFFER | ENUM | NUMBER, mw_resume(searcher, grid, 100 * number, choice, INTO(points), O(route)));
  CALL(asks | FROM | BUFFER | LIST | NUMBER, mw_reach(searcher, grid, from, UNLESS(LIST, &range), INTO(reached), O(count)));
  CALL(trip | BUFFER | LIST | NUMBER, mw_reach_path(searcher, grid, from, to, UNLESS(LIST, &range), INTO(points), O(route)));
  CALL(trip, mw_connected(searcher, grid, from, to, NULL, O(yes)));
  CALL(trip | LIST, mw_would_block(searcher, grid, list, 1, from, to, NULL, O(yes)));
  CALL(asks | FROM, mw_region_at(searcher, grid, from, NULL, O(region)));
  CALL(asks | BUFFER, mw_chokepoints(searcher, grid, NULL, INTO(points), O(count)));

  CALL(HANDLE | GRID | LIST | TO | NUMBER, mw_field_set_sources(field, grid, list, &number, 1));
  CALL(HANDLE | GRID | LIST | TO, mw_field_set_avoided(field, grid, list, 1));
  CALL(asks | FROM, mw_field_next(field, grid, from, O(points[0])));
  CALL(asks | FROM, mw_field_flee(field, grid, from, O(points[0])));
  CALL(asks | FROM, mw_field_cost(field, grid, from, O(real)));
  CALL(asks | BUFFER, mw_field_costs(field, grid, INTO(reals), O(count)));

  CALL(asks | FROM | BUFFER | ENUM | NUMBER, mw_look(sight, grid, from, number, choice, 360, INTO(points), O(count)));
  CALL(trip | NUMBER, mw_can_see(sight, grid, from, to, number, O(yes)));
  CALL(trip | BUFFER, mw_line(sight, grid, from, to, INTO(points), O(count)));

  CALL(HANDLE | OUT | BUFFER | NUMBER, mw_crowd_stuck(crowd, number - 1, INTO(agents), O(count)));
  CALL(asks | AGENT | BUFFER, mw_crowd_path(crowd, grid, agent, INTO(points), O(count)));
  CALL(HANDLE | GRID | AGENT | TO, mw_crowd_place(crowd, grid, agent, to));
  CALL(trip, mw_crowd_add(crowd, grid, from, to, NULL, O(added)));
  CALL(HANDLE | GRID | AGENT | TO, mw_crowd_set_goal(crowd, grid, agent, to));
  CALL(HANDLE | GRID | AGENT | TO | LIST, mw_crowd_order(crowd, grid, UNLESS(LIST, &agent), 1, to));
  CALL(HANDLE | AGENT | NUMBER, mw_crowd_set_speed(crowd, agent, number));
  CALL(HANDLE | AGENT, mw_crowd_set_held(crowd, agent, false));
  CALL(HANDLE | GRID | NUMBER, mw_crowd_step(crowd, grid, number));
  CALL(HANDLE | OUT | AGENT, mw_crowd_agent(crowd, agent, O(states[0])));
  CALL(HANDLE | OUT | BUFFER, mw_crowd_agents(crowd, INTO(states), O(count)));
  CALL(HANDLE | OUT, mw_crowd_has_arrived(crowd, O(yes)));
  CALL(HANDLE | OUT | BUFFER, mw_crowd_save(crowd, INTO(bytes), O(count)));
  CALL(HANDLE | AGENT, mw_crowd_remove(crowd, agent));

  CALL(GRID | FROM | NUMBER, mw_grid_set_cost(grid, from, number));
  CALL(GRID | FROM | NUMBER, mw_grid_set_kind(grid, from, number));
  CALL(GRID | FROM | ENUM, mw_grid_set_opacity(grid, from, choice));
  CALL(GRID | TO | ENUM | NUMBER, mw_grid_set_step(grid, to, choice, number, 0));
  CALL(GRID | TO | ENUM, mw_grid_set_fence(grid, to, choice, MW_FENCE_CLEAR, NULL));
  CALL(GRID | TO | ENUM, mw_grid_set_fence(grid, to, MW_DIRECTION_EAST, choice, NULL));
  CALL(GRID | FROM | ENUM, mw_grid_set_one_way(grid, from, choice));
  CALL(GRID | FROM | TO | NUMBER, mw_grid_add_link(grid, from, to, number, 0));
  CALL(GRID | FROM | TO, mw_grid_remove_link(grid, from, to));
  CALL(GRID | ENUM, mw_grid_set_wrap(grid, choice));
  CALL(GRID | NUMBER, mw_grid_set_floors(grid, number));

  mw_unit_free(made_unit);
  mw_searcher_free(made_searcher);
  mw_field_free(made_field);
  mw_sight_free(made_sight);
  mw_crowd_free(made_crowd);
  mw_grid_free(made_grid);
  mw_searcher_free(a_searcher);
  mw_field_free(a_field);
  mw_sight_free(a_sight);
  mw_crowd_free(a_crowd);
  mw_grid_free(map);
}

static void refuse_what_is_odd(void) {
  const uint16_t costs[] = {1, 0};
  const char *damaged[] = {"", "{", "[]", "{\"map\":7}", "{\"format\":\"mazewright-maze\",\"version\":99}"};
  mw_grid *grid;
  mw_searcher *searcher;
  mw_crowd *crowd;
  mw_route route;
  mw_unit *unit;
  CHECK(mw_grid_new(0, 0, costs, &grid) != MW_OK && grid == NULL);
  CHECK(mw_grid_new(INT_MAX, INT_MAX, costs, &grid) == MW_TOO_LARGE);
  for (size_t each = 0; each < sizeof damaged / sizeof *damaged; each++) {
    CHECK(mw_grid_load((const uint8_t *)damaged[each], strlen(damaged[each]), NULL, &grid) == MW_MALFORMED);
  }
  OK(mw_grid_new(2, 1, costs, &grid));
  OK(mw_searcher_new(&searcher));
  CHECK(mw_crowd_load((const uint8_t *)"{}", 2, grid, &crowd) == MW_MALFORMED);
  CHECK(mw_resume(searcher, grid, 0, MW_PATH_FORM_NONE, NULL, 0, &route) == MW_INVALID);
  CHECK(mw_find_path(searcher, grid, AT(1, 0), AT(0, 0), NULL, NULL, 0, &route) == MW_BLOCKED);
  CHECK(mw_find_path(searcher, grid, AT(-3, 0), AT(0, 0), NULL, NULL, 0, &route) == MW_OFF_MAP);
  CHECK(strcmp(mw_last_error(), "the start (-3,0) is outside the 2x1 map") == 0);
  const mw_route_options wrong[] = {{.form = 9}, {.heuristic = -1}, {.order = {9}}, {.order = {1}}, {.weight = -1}};
  for (size_t each = 0; each < sizeof wrong / sizeof *wrong; each++) {
    CHECK(mw_find_path(searcher, grid, AT(0, 0), AT(0, 0), &wrong[each], NULL, 0, &route) == MW_INVALID);
  }
  const mw_price prices[] = {{.what = 7}, {.kind = 256}, {.cost = 65536}};
  const mw_unit_options units[] = {{.corners = 3}, {.moves = MW_MOVES_EIGHT, .diagonal = 2.5}, {.prices = prices, .price_count = 1},
                                   {.prices = prices + 1, .price_count = 1}, {.prices = prices + 2, .price_count = 1}};
  for (size_t each = 0; each < sizeof units / sizeof *units; each++) {
    CHECK(mw_unit_new(&units[each], &unit) == MW_INVALID && unit == NULL);
  }
  mw_searcher_free(searcher);
  mw_grid_free(grid);
}

int main(void) {
  const fault faults[] = {
      {0, MW_OK, 0, 0},
      {GRID, MW_NULL, 0, 0},
      {HANDLE, MW_NULL, 0, 0},
      {OUT, MW_NULL, 0, 0},
      {LIST, MW_NULL, 0, 0},
      {BUFFER, MW_NULL, 0, ROOM},
      {BUFFER, MW_SHORT_BUFFER, 0, 0},
      {BUFFER, MW_INVALID, 0, SIZE_MAX},
      {FROM, MW_OFF_MAP, 5, 0},
      {FROM, MW_OFF_MAP, -1, 0},
      {FROM, MW_OFF_MAP, INT_MIN, 0},
      {TO, MW_OFF_MAP, 3, 0},
      {TO, MW_OFF_MAP, INT_MAX, 0},
      {ENUM, MW_INVALID, 99, 0},
      {ENUM, MW_INVALID, -1, 0},
      {NUMBER, MW_INVALID, -2, 0},
      {AGENT, MW_INVALID, 77, 0},
      {AGENT, MW_INVALID, -1, 0},
  };
  for (size_t each = 0; each < sizeof faults / sizeof *faults; each++) {
    call_everything(faults[each]);
  }
  refuse_what_is_odd();
  return EXIT_SUCCESS;
}
