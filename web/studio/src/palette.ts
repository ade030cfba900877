/**
 * The colours of the canvases. Blue and amber carry the meaning, and whatever stands on a tile has a shape of its own.
 *
 * The lists are in the order of `wasm/studio/src/looks.rs`.
 */

export interface Palette {
  /** Wall, floor, route, expanded, frontier, scanned, and where the algorithm is. */
  lesson: readonly string[];
  /** Fog, wall, remembered wall, remembered floor, haven, hint, and floor in sight. */
  game: readonly string[];
  terrain: string;
  lines: string;
  ink: string;
  faint: string;
  paper: string;
  route: string;
  start: string;
  goal: string;
}

export const LIGHT: Palette = {
  lesson: ["#2b3245", "#fffdf8", "#fde3ad", "#cfe2f7", "#6aabee", "#e2dfd8", "#f59e0b"],
  game: ["#e6e1d6", "#2b3245", "#8d92a0", "#f3efe6", "#c9e3fb", "#fcd27a", "#fffdf8"],
  terrain: "#8a5a2b",
  lines: "#2b324518",
  ink: "#1c2130",
  faint: "#667085",
  paper: "#fffdf8",
  route: "#d96a06",
  start: "#1558c0",
  goal: "#a21c8c",
};

export const DARK: Palette = {
  lesson: ["#8792b3", "#161a26", "#5c4413", "#1d3a5f", "#2f74c4", "#2c3140", "#b9740a"],
  game: ["#0b0d14", "#8792b3", "#3b435a", "#141824", "#1d3a5f", "#6b4e12", "#232a3d"],
  terrain: "#a8753c",
  lines: "#ffffff12",
  ink: "#eef1f8",
  faint: "#98a2b8",
  paper: "#161a26",
  route: "#ffb627",
  start: "#7cc0ff",
  goal: "#ff9ae6",
};
