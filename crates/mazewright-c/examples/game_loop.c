/* A small game loop. A player walks to the exit, a door shuts on the way, and monsters give chase when they see it. */

#include <stdio.h>
#include <stdlib.h>

#include "mazewright.h"

enum { WIDTH = 24, HEIGHT = 9, MONSTERS = 3, DOOR_SHUTS = 5, SIGHT = 8, MOST_FRAMES = 200 };

static const char *const MAP[HEIGHT] = {
    "########################",
    "#..........#...........#",
    "#......................#",
    "#...~~~~...#...........#",
    "#...~~~~...#....###....#",
    "#..........#....#......#",
    "#..........#....#......#",
    "#......................#",
    "########################",
};

static void check(mw_status status) {
  if (status != MW_OK) {
    fprintf(stderr, "error: %s\n", mw_last_error());
    exit(EXIT_FAILURE);
  }
}

static mw_grid *make_map(void) {
  uint16_t costs[WIDTH * HEIGHT];
  for (int tile = 0; tile < WIDTH * HEIGHT; tile++) {
    char symbol = MAP[tile / WIDTH][tile % WIDTH];
    costs[tile] = symbol == '#' ? 0 : symbol == '~' ? 5 : 1;
  }
  mw_grid *grid;
  check(mw_grid_new(WIDTH, HEIGHT, costs, &grid));
  return grid;
}

static void draw(const mw_grid *grid, mw_point player, const mw_point *monsters) {
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      int32_t cost;
      check(mw_grid_cost(grid, (mw_point){x, y}, &cost));
      int symbol = cost == 0 ? '#' : cost > 1 ? '~' : '.';
      for (int each = 0; each < MONSTERS; each++) {
        symbol = monsters[each].x == x && monsters[each].y == y ? 'M' : symbol;
      }
      putchar(player.x == x && player.y == y ? '@' : symbol);
    }
    putchar('\n');
  }
}

int main(void) {
  const mw_point door = {11, 2}, way_out = {22, 1};
  mw_point player = {1, 1}, monsters[MONSTERS] = {{2, 7}, {4, 6}, {8, 6}}, path[WIDTH * HEIGHT];
  mw_agent agents[MONSTERS];
  mw_grid *grid = make_map();
  mw_searcher *searcher;
  mw_sight *sight;
  mw_crowd *crowd;
  check(mw_searcher_new(&searcher));
  check(mw_sight_new(NULL, &sight));
  check(mw_crowd_new(NULL, &crowd));
  for (int each = 0; each < MONSTERS; each++) {
    check(mw_crowd_add(crowd, grid, monsters[each], monsters[each], NULL, &agents[each]));
    check(mw_crowd_set_speed(crowd, agents[each], 0.5));
  }

  int frame = 0;
  for (; frame < MOST_FRAMES && (player.x != way_out.x || player.y != way_out.y); frame++) {
    if (frame == DOOR_SHUTS) {
      check(mw_grid_set_cost(grid, door, 0));
    }
    mw_route route;
    mw_route_options round_monsters = {.avoid = monsters, .avoid_count = MONSTERS};
    check(mw_find_path(searcher, grid, player, way_out, &round_monsters, path, WIDTH * HEIGHT, &route));
    if (route.outcome == MW_OUTCOME_FOUND) {
      player = path[1];
    }

    for (int each = 0; each < MONSTERS; each++) {
      bool sees_player;
      check(mw_can_see(sight, grid, monsters[each], player, SIGHT, &sees_player));
      if (sees_player) {
        check(mw_crowd_set_goal(crowd, grid, agents[each], player));
      }
    }
    check(mw_crowd_step(crowd, grid, 0));
    for (int each = 0; each < MONSTERS; each++) {
      mw_agent_state state;
      check(mw_crowd_agent(crowd, agents[each], &state));
      monsters[each] = state.at;
    }
  }
  draw(grid, player, monsters);
  printf(frame < MOST_FRAMES ? "Escaped after %d frames.\n" : "Still trapped after %d frames.\n", frame);

  mw_crowd_free(crowd);
  mw_sight_free(sight);
  mw_searcher_free(searcher);
  mw_grid_free(grid);
  return EXIT_SUCCESS;
}
