/** Painting a board of a lesson. */

import type { Palette } from "../palette.js";
import { disc, sized, star } from "../ui/canvas.js";
import type { Board } from "../work/lesson-jobs.js";
import type { Position } from "../work/picture-jobs.js";

/** In the device's pixels. */
export interface Layout {
  tile: number;
  /** The room for the axes, at the left and the top. */
  gutter: number;
}

/** In the page's pixels. */
const GUTTER = 18;
const LEAST_RULED_TILE = 7;
const LEAST_WRITTEN_TILE = 10;
const LARGEST_TILE = 56;
const DEAREST_SHADE = 9;

export function layoutOf(board: Board, width: number, height: number): Layout {
  const fit = (gutter: number): number =>
    Math.min((width - gutter) / board.width, (height - gutter) / board.height, LARGEST_TILE);
  const gutter = fit(GUTTER) >= LEAST_RULED_TILE ? GUTTER : 0;
  const tile = Math.max(fit(gutter) * devicePixelRatio, 1 / Math.min(board.width, board.height));
  return { tile: tile >= LEAST_RULED_TILE ? Math.floor(tile) : tile, gutter: Math.round(gutter * devicePixelRatio) };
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
    if (index % every === 0) {
      pen.fillText(index < board.width ? String(index) : "", (index + 0.5) * tile, -gutter / 2);
      pen.fillText(index < board.height ? String(index) : "", -gutter / 2, (index + 0.5) * tile);
    }
  }
}

/** The chosen number, or else a terrain's cost. */
function paintNumbers(pen: CanvasRenderingContext2D, board: Board, tile: number, palette: Palette): void {
  pen.font = `${0.52 * tile}px system-ui, sans-serif`;
  pen.fillStyle = palette.ink;
  for (let index = 0; index < board.width * board.height; index++) {
    const cost = board.tiles[2 * index + 1]!;
    const number = board.labels?.[index] ?? (cost > 1 ? cost : NaN);
    if (!Number.isNaN(number)) {
      const x = ((index % board.width) + 0.5) * tile;
      pen.fillText(String(Math.round(number)), x, (Math.floor(index / board.width) + 0.54) * tile, 0.92 * tile);
    }
  }
}

function paintRoute(pen: CanvasRenderingContext2D, { route, labels }: Board, tile: number, palette: Palette): void {
  pen.beginPath();
  for (let index = 0; index < route.length; index += 2) {
    pen.lineTo((route[index]! + 0.5) * tile, (route[index + 1]! + 0.5) * tile);
  }
  pen.lineWidth = Math.max(0.24 * tile, 2 * devicePixelRatio);
  pen.lineCap = "round";
  // Rounding a thousand corners takes most of a frame, and on small tiles it cannot be seen.
  pen.lineJoin = tile < LEAST_RULED_TILE ? "bevel" : "round";
  pen.strokeStyle = palette.route;
  // Numbers must stay readable on it.
  pen.globalAlpha = labels ? 0.4 : 1;
  pen.stroke();
  pen.globalAlpha = 1;
}

/** On small tiles an end is drawn larger than its tile, so that it can be found and picked up. */
export function endRadius(tile: number): number {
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
  const pen = sized(canvas, gutter + Math.ceil(board.width * tile) + 1, gutter + Math.ceil(board.height * tile) + 1);
  pen.translate(gutter, gutter);
  pen.drawImage(groundOf(board, tile, palette), 0, 0);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  if (gutter > 0) {
    paintRules(pen, board, layout, palette);
  }
  paintRoute(pen, board, tile, palette);
  if (tile >= LEAST_WRITTEN_TILE * devicePixelRatio) {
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
