/** What stands on a tile of the game. Each is drawn round the origin, on a tile that is 1 wide, and has its own shape. */

import type { Palette } from "../palette.js";
import { disc, star } from "../ui/canvas.js";

interface Sprite {
  shape: Path2D;
  colour: (palette: Palette) => string;
  hasEyes?: boolean;
}

const GHOST = "M-.4 .42V0A.4 .4 0 0 1 .4 0V.42L.2 .28 0 .42-.2 .28Z";

const SPRITES: Readonly<Record<string, Sprite>> = {
  player: { shape: disc(0.42), colour: (palette) => palette.start, hasEyes: true },
  patroller: { shape: new Path2D(GHOST), colour: (palette) => palette.route, hasEyes: true },
  hunter: {
    shape: new Path2D("M-.42-.46-.16-.26H.16L.42-.46V.14L0 .46-.42 .14Z"),
    colour: () => "#e5484d",
    hasEyes: true,
  },
  ambusher: { shape: new Path2D("M0-.5 .5 .4H-.5Z"), colour: () => "#9b6bf2", hasEyes: true },
  fleeing: { shape: new Path2D(GHOST), colour: (palette) => palette.faint, hasEyes: true },
  gem: { shape: new Path2D("M0-.22 .18 0 0 .22-.18 0Z"), colour: () => "#14a5b8" },
  charm: { shape: new Path2D("M0-.42 .11-.11 .42 0 .11 .11 0 .42-.11 .11-.42 0-.11-.11Z"), colour: () => "#14a5b8" },
  key: {
    shape: new Path2D("M0-.07H.46V.22H.34V.07H.25V.17H.15V.07H0A.23 .23 0 1 1 0-.07Z"),
    colour: (palette) => palette.route,
  },
  door: { shape: new Path2D("M-.42 .5V-.08A.42 .42 0 0 1 .42-.08V.5Z"), colour: (palette) => palette.terrain },
  exit: { shape: star(0.52), colour: (palette) => palette.goal },
};

export function paintSprite(pen: CanvasRenderingContext2D, kind: string, palette: Palette): void {
  const sprite = SPRITES[kind]!;
  pen.fillStyle = sprite.colour(palette);
  pen.fill(sprite.shape);
  for (const across of sprite.hasEyes ? [-0.14, 0.14] : []) {
    pen.beginPath();
    pen.ellipse(across, kind === "ambusher" ? 0.12 : -0.04, 0.07, 0.11, 0, 0, 2 * Math.PI);
    pen.fillStyle = palette.paper;
    pen.fill();
  }
}
