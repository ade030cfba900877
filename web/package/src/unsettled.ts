/** A maze whose file can be read in several ways. It gives what is the same in all, and otherwise throws the doubt. */

import type { Inner } from "./maze.js";
import { Board as Core } from "./wasm/core.js";
import type { Readings } from "./wasm/pictures.js";

/** `saved` is the likeliest reading, which answers once the others are known to agree. */
export function unsettled(readings: Readings, saved: string): Inner {
  const likeliest = Core.load(saved);
  const passed = new Set<string>();
  const after = (check: `check_${"start" | "goals" | "map" | "settled"}`): Core => {
    if (!passed.has(check)) {
      readings[check]();
      passed.add(check);
    }
    return likeliest;
  };
  return {
    size: () => likeliest.size(),
    floors: () => likeliest.floors(),
    scale: () => likeliest.scale(),
    cell_shape: () => likeliest.cell_shape(),
    likeliest: () => likeliest.save(),
    find_path: (ends, rules) => readings.find_path(ends, rules),
    start: () => after("check_start").start(),
    goals: () => after("check_goals").goals(),
    neighbours: (x, y) => after("check_map").neighbours(x, y),
    to_tiles: (keepsEnds) => after(keepsEnds ? "check_settled" : "check_map").to_tiles(keepsEnds),
    to_text: () => after("check_settled").to_text(),
    save: () => after("check_settled").save(),
    free: () => [readings, likeliest].forEach((part) => part.free()),
  };
}
