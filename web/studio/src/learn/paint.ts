/** Painting a board of a lesson. */

import type { Palette } from "../palette.js";
import { type Room, disc, sized, star } from "../ui/canvas.js";
import type { Board } from "../work/lesson-jobs.js";
import type { Position } from "../work/picture-jobs.js";

/** In the canvas's pixels. */
export interface Layout {
  width: number;
  height: number;
  tile: number;
  /** The room for the axes, at the left and the top. */
  gutter: number;
  /** How many of them make one of the page's. */
  density: number;
}

/** In the page's pixels. */
const GUTTER = 18;
const LEAST_RULED_TILE = 4;
const LEAST_WRITTEN_TILE = 10;
const LARGEST_TILE = 56;
/** In its own pixels. A phone refuses a canvas that is much larger, so past this a board is zoomed by stretching. */
const LARGEST_CANVAS = 3000;
const DEAREST_SHADE = 9;

export function layoutOf(board: Board, room: Room, zoom: number): Layout {
  const fit = (gutter: number): number =>
    Math.min((room.width - gutter - 1) / board.width, (room.height - gutter - 1) / board.height, LARGEST_TILE * zoom);
  const margin = fit(GUTTER) >= LEAST_WRITTEN_TILE ? GUTTER : 0;
  const longest = Math.max(1, fit(margin) * Math.max(board.width, board.height));
  const density = Math.min(devicePixelRatio, LARGEST_CANVAS / longest);
  const exact = Math.max(fit(margin) * density, 1 / Math.min(board.width, board.height));
  const [tile, gutter] = [exact >= LEAST_WRITTEN_TILE ? Math.floor(exact) : exact, Math.round(margin * density)];
  const side = (tiles: number): number => gutter + Math.ceil(tiles * tile) + 1;
  return { width: side(board.width), height: side(board.height), tile, gutter, density };
}

function channels(colour: string): number[] {
  return [1, 3, 5].map((first) => parseInt(colour.slice(first, first + 2), 16));
}

/** The pixel of each look at each cost. Terrain shows through whatever an algorithm makes of it. */
function shadesOf(palette: Palette, wallOpacity: number): Uint32Array {
  const terrain = channels(palette.terrain);
  const bytes = palette.lesson.flatMap((colour, look) =>
    Array.from({ length: DEAREST_SHADE + 1 }, (_, cost) => {
      const share = cost > 1 ? 0.1 + 0.05 * cost : 0;
      return [
        ...channels(colour).map((channel, index) => channel + share * (terrain[index]! - channel)),
        look === 0 ? wallOpacity : 255,
      ];
    }).flat(),
  );
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}

const grounds = new WeakMap<Uint8Array, { palette: Palette; tile: number; canvas: HTMLCanvasElement }>();

/** A pixel for each tile. */
function pixelsOf({ width, height, tiles }: Board, tile: number, palette: Palette): HTMLCanvasElement {
  // At full strength, very fine walls would drown the search.
  const shades = shadesOf(palette, tile < 2 * devicePixelRatio ? 110 : 255);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let index = 0; index < pixels.length; index++) {
    pixels[index] = shades[tiles[2 * index]! * (DEAREST_SHADE + 1) + Math.min(tiles[2 * index + 1]!, DEAREST_SHADE)]!;
  }
  const canvas = document.createElement("canvas");
  sized(canvas, width, height).putImageData(image, 0, 0);
  return canvas;
}

/** The tiles at their size. They are kept, since dragging an end does not change them. */
function groundOf(board: Board, tile: number, palette: Palette): HTMLCanvasElement {
  const known = grounds.get(board.tiles);
  if (known?.palette === palette && known.tile === tile) {
    return known.canvas;
  }
  const canvas = document.createElement("canvas");
  const pen = sized(canvas, Math.ceil(board.width * tile), Math.ceil(board.height * tile));
  pen.imageSmoothingEnabled = tile < 1;
  pen.drawImage(pixelsOf(board, tile, palette), 0, 0, board.width * tile, board.height * tile);
  grounds.set(board.tiles, { palette, tile, canvas });
  return canvas;
}

function paintRules(pen: CanvasRenderingContext2D, board: Board, { tile, gutter }: Layout, palette: Palette): void {
  const every = [1, 2, 5, 10].find((tiles) => tiles * tile >= 1.1 * gutter) ?? 10;
  pen.font = `${0.56 * gutter}px system-ui, sans-serif`;
  for (let index = 0; index <= Math.max(board.width, board.height); index++) {
    pen.fillStyle = palette.lines;
    pen.fillRect(index * tile, 0, 1, board.height * tile);
    pen.fillRect(0, index * tile, board.width * tile, 1);
    pen.fillStyle = palette.faint;
    if (gutter > 0 && index % every === 0) {
      pen.fillText(index < board.width ? String(index) : "", (index + 0.5) * tile, -gutter / 2);
      pen.fillText(index < board.height ? String(index) : "", -gutter / 2, (index + 0.5) * tile);
    }
  }
}

/** Whole where it is, and otherwise to two decimals. */
function figure(number: number): string {
  return String(Number(number.toFixed(2)));
}

/** The chosen number in the middle, and a terrain's cost there or else in the corner. */
function paintNumbers(pen: CanvasRenderingContext2D, board: Board, tile: number, palette: Palette): void {
  const write = (text: string, size: number, x: number, y: number): void => {
    pen.font = `${size * tile}px system-ui, sans-serif`;
    pen.fillText(text, x * tile, y * tile, 0.94 * tile);
  };
  pen.fillStyle = palette.ink;
  for (let index = 0; index < board.width * board.height; index++) {
    const [x, y] = [index % board.width, Math.floor(index / board.width)];
    const cost = board.tiles[2 * index + 1]!;
    const label = board.labels?.[index] ?? NaN;
    if (cost > 1 && board.labels) {
      write(String(cost), 0.32, x + 0.2, y + 0.2);
    } else if (cost > 1) {
      write(String(cost), 0.52, x + 0.5, y + 0.54);
    }
    if (!Number.isNaN(label)) {
      write(figure(label), figure(label).length > 3 ? 0.36 : 0.5, x + 0.5, y + (cost > 1 ? 0.64 : 0.54));
    }
  }
}

function paintFences(pen: CanvasRenderingContext2D, { fences }: Board, tile: number, palette: Palette): void {
  pen.beginPath();
  for (let index = 0; index < fences.length; index += 3) {
    const [x, y, isSouth] = [fences[index]!, fences[index + 1]!, fences[index + 2]!];
    pen.moveTo((x + 1 - isSouth) * tile, (y + isSouth) * tile);
    pen.lineTo((x + 1) * tile, (y + 1) * tile);
  }
  pen.lineWidth = Math.max(0.14 * tile, devicePixelRatio);
  pen.lineCap = "square";
  pen.strokeStyle = palette.ink;
  pen.stroke();
}

function paintRoute(pen: CanvasRenderingContext2D, { route, labels }: Board, tile: number, palette: Palette): void {
  pen.beginPath();
  for (let index = 0; index < route.length; index += 2) {
    pen.lineTo((route[index]! + 0.5) * tile, (route[index + 1]! + 0.5) * tile);
  }
  pen.lineWidth = Math.max(0.24 * tile, 2 * devicePixelRatio);
  pen.lineCap = "round";
  // Rounding a thousand corners takes most of a frame, and on small tiles it cannot be seen.
  pen.lineJoin = tile < LEAST_WRITTEN_TILE ? "bevel" : "round";
  pen.strokeStyle = palette.route;
  // Numbers must stay readable on it.
  pen.globalAlpha = labels ? 0.4 : 1;
  pen.stroke();
  pen.globalAlpha = 1;
}

/** On small tiles an end is drawn larger than its tile, so that it can be found and picked up. */
function endRadius(tile: number): number {
  return Math.max(0.45 * tile, 6 * devicePixelRatio);
}

function paintEnds(pen: CanvasRenderingContext2D, { ends }: Board, tile: number, palette: Palette): void {
  for (let index = 0; index < ends.length; index += 2) {
    const shape = index === 0 ? disc(0.9 * endRadius(tile)) : star(1.3 * endRadius(tile));
    pen.save();
    pen.translate((ends[index]! + 0.5) * tile, (ends[index + 1]! + 0.5) * tile);
    pen.lineWidth = 3 * devicePixelRatio;
    pen.strokeStyle = palette.paper;
    pen.stroke(shape);
    pen.fillStyle = index === 0 ? palette.start : palette.goal;
    pen.fill(shape);
    pen.restore();
  }
}

export function paint(
  canvas: HTMLCanvasElement,
  board: Board,
  layout: Layout,
  palette: Palette,
  cursor?: Position,
): void {
  const { tile, gutter } = layout;
  const pen = sized(canvas, layout.width, layout.height);
  pen.translate(gutter, gutter);
  pen.drawImage(groundOf(board, tile, palette), 0, 0);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  if (tile >= LEAST_RULED_TILE * layout.density) {
    paintRules(pen, board, layout, palette);
  }
  paintFences(pen, board, tile, palette);
  paintRoute(pen, board, tile, palette);
  if (tile >= LEAST_WRITTEN_TILE * layout.density) {
    paintNumbers(pen, board, tile, palette);
  }
  paintEnds(pen, board, tile, palette);
  if (cursor) {
    const side = Math.max(tile, 6 * devicePixelRatio);
    pen.lineWidth = 2 * devicePixelRatio;
    pen.strokeStyle = palette.ink;
    pen.strokeRect((cursor[0] + 0.5) * tile - side / 2, (cursor[1] + 0.5) * tile - side / 2, side, side);
  }
}
