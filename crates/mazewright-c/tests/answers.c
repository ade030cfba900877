/* The answers, against a Dijkstra of this file's own, and from several threads at once. */

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "check.h"

enum { SIDE = 48, TILES = SIDE * SIDE, THREADS = 4, TRIPS = 40 };

static uint16_t costs[TILES];
static double from_corner[TILES];

static uint32_t draw(uint32_t *state) { return (*state = *state * 1664525u + 1013904223u) >> 8; }

static void dijkstra(void) {
  static bool is_settled[TILES];
  for (int tile = 0; tile < TILES; tile++) {
    from_corner[tile] = tile == 0 ? 0 : INFINITY;
    is_settled[tile] = false;
  }
  for (;;) {
    int best = -1;
    for (int tile = 0; tile < TILES; tile++) {
      best = !is_settled[tile] && from_corner[tile] < (best < 0 ? INFINITY : from_corner[best]) ? tile : best;
    }
    if (best < 0) {
      return;
    }
    is_settled[best] = true;
    const int next[] = {best % SIDE > 0 ? best - 1 : -1, best % SIDE < SIDE - 1 ? best + 1 : -1, best - SIDE, best + SIDE};
    for (int way = 0; way < 4; way++) {
      if (next[way] >= 0 && next[way] < TILES && costs[next[way]] > 0) {
        from_corner[next[way]] = fmin(from_corner[next[way]], from_corner[best] + costs[next[way]]);
      }
    }
  }
}

static void *ask(void *grid) {
  mw_searcher *searcher;
  mw_point path[TILES];
  mw_route route;
  uint32_t state = 7;
  OK(mw_searcher_new(&searcher));
  for (int trip = 0; trip < TRIPS; trip++) {
    int goal = (int)(draw(&state) % TILES);
    OK(mw_find_path(searcher, grid, AT(0, 0), AT(goal % SIDE, goal / SIDE), NULL, path, TILES, &route));
    CHECK(route.cost == from_corner[goal] && (route.outcome == MW_OUTCOME_FOUND) == (route.length > 0));
    double walked = route.length > 0 ? 0 : INFINITY;
    for (size_t step = 1; step < route.length; step++) {
      CHECK(abs(path[step].x - path[step - 1].x) + abs(path[step].y - path[step - 1].y) == 1);
      walked += costs[path[step].y * SIDE + path[step].x];
    }
    CHECK(walked == route.cost);
  }
  mw_searcher_free(searcher);
  return NULL;
}

static mw_grid *reloaded(const mw_grid *grid) {
  size_t count;
  mw_grid *copy;
  CHECK(mw_grid_save(grid, NULL, 0, &count) == MW_SHORT_BUFFER);
  uint8_t *bytes = malloc(count);
  CHECK(mw_grid_save(grid, bytes, count - 1, &count) == MW_SHORT_BUFFER);
  OK(mw_grid_save(grid, bytes, count, &count));
  OK(mw_grid_load(bytes, count, NULL, &copy));
  free(bytes);
  return copy;
}

static void threads_share_an_index_through_edits_and_saves(void) {
  uint32_t state = 1;
  for (int tile = 0; tile < TILES; tile++) {
    costs[tile] = (uint16_t)(tile % SIDE == 0 ? 1 : draw(&state) % 7);
  }
  mw_grid *grid;
  mw_index_method method;
  OK(mw_grid_new(SIDE, SIDE, costs, &grid));
  OK(mw_grid_add_index(grid, NULL));
  for (int round = 0; round < 3; round++) {
    for (int edit = 0; edit < 30; edit++) {
      int tile = 1 + (int)(draw(&state) % (TILES - 1));
      costs[tile] = (uint16_t)(tile % SIDE == 0 ? 300 : draw(&state) % 7);
      OK(mw_grid_set_cost(grid, AT(tile % SIDE, tile / SIDE), costs[tile]));
    }
    dijkstra();
    pthread_t threads[THREADS];
    for (int each = 0; each < THREADS; each++) {
      CHECK(pthread_create(&threads[each], NULL, ask, grid) == 0);
    }
    // An edit that changes no route may come at any time.
    for (int edit = 0; edit < 50; edit++) {
      OK(mw_grid_set_kind(grid, AT(5, 5), edit));
    }
    for (int each = 0; each < THREADS; each++) {
      CHECK(pthread_join(threads[each], NULL) == 0);
    }
    mw_grid *copy = reloaded(grid);
    mw_grid_free(grid);
    grid = copy;
    OK(mw_grid_index_method(grid, NULL, &method));
    CHECK(method == MW_INDEX_METHOD_OVERLAY);
  }
  mw_grid_free(grid);
}

static void a_unit_has_its_own_prices_across_fences_and_floors(void) {
  const uint16_t tiles[] = {1, 0, 1, 1, 1, 1, /* upstairs */ 1, 1, 1, 1, 1, 1};
  const mw_price prices[] = {{MW_PRICED_WALLS, 1, 2}, {MW_PRICED_LINKS, 4, -1}};
  mw_grid *grid;
  mw_unit *flier;
  mw_searcher *searcher;
  mw_point path[16], upstairs;
  mw_route route;
  OK(mw_grid_new(3, 4, tiles, &grid));
  OK(mw_unit_new(&(mw_unit_options){.prices = prices, .price_count = 2}, &flier));
  OK(mw_searcher_new(&searcher));
  OK(mw_grid_set_floors(grid, 2));
  OK(mw_grid_set_kind(grid, AT(1, 0), 1));
  OK(mw_grid_on_floor(grid, AT(2, 0), 1, &upstairs));
  OK(mw_grid_add_link(grid, AT(2, 0), upstairs, 5, 4));
  OK(mw_find_path(searcher, grid, AT(0, 0), upstairs, &(mw_route_options){.form = MW_PATH_FORM_NONE}, NULL, 0, &route));
  CHECK(route.cost == 9 && SAME(route.goal, AT(2, 2)));
  OK(mw_find_path(searcher, grid, AT(0, 0), upstairs, &(mw_route_options){.unit = flier}, path, 16, &route));
  CHECK(route.outcome == MW_OUTCOME_UNREACHABLE && route.length == 0 && isinf(route.cost));
  OK(mw_grid_set_fence(grid, AT(0, 1), MW_DIRECTION_EAST, MW_FENCE_CLEAR, NULL));
  mw_grid *copy = reloaded(grid);
  OK(mw_find_path(searcher, copy, AT(0, 0), AT(2, 1), &(mw_route_options){.unit = flier}, path, 16, &route));
  CHECK(route.cost == 4);
  OK(mw_find_path(searcher, copy, AT(0, 0), AT(2, 1), &(mw_route_options){.nearest = true}, path, 16, &route));
  CHECK(route.outcome == MW_OUTCOME_PARTIAL && SAME(path[route.length - 1], AT(0, 1)));
  mw_grid_free(copy);
  mw_searcher_free(searcher);
  mw_unit_free(flier);
  mw_grid_free(grid);
}

static void a_maze_is_the_same_with_thin_walls_and_its_field_leads_out(void) {
  double lengths[2];
  for (int is_thin = 0; is_thin < 2; is_thin++) {
    mw_grid *grid;
    mw_field *field;
    mw_ends ends;
    OK(mw_grid_generate(&(mw_maze_options){MW_ALGORITHM_WILSON, 12, 7, 7, 0.2, is_thin}, &ends, &grid));
    OK(mw_field_new(NULL, 0, &field));
    OK(mw_field_set_sources(field, grid, &ends.goal, NULL, 1));
    OK(mw_field_cost(field, grid, ends.start, &lengths[is_thin]));
    for (int step = 0; step < lengths[is_thin] + 3; step++) {
      OK(mw_field_next(field, grid, ends.start, &ends.start));
    }
    CHECK(SAME(ends.start, ends.goal));
    mw_field_free(field);
    mw_grid_free(grid);
  }
  CHECK(lengths[1] >= 17 && lengths[0] == 2 * lengths[1]);
}

int main(void) {
  threads_share_an_index_through_edits_and_saves();
  a_unit_has_its_own_prices_across_fences_and_floors();
  a_maze_is_the_same_with_thin_walls_and_its_field_leads_out();
  return EXIT_SUCCESS;
}
