/** Painting a scene of the game or the patrol. Pieces glide between tiles, and the view follows the one who walks. */

import type { Palette } from "../palette.js";
import { type Room, sized } from "../ui/canvas.js";
import type { Position } from "../work/picture-jobs.js";
import { paintSprite } from "./sprites.js";

interface Piece {
  at: Position;
  kind: string;
  badge: string;
}

/** As `wasm/studio/src/game.rs` has it. */
export interface Scene {
  width: number;
  height: number;
  ground: number[];
  /** The one who walks is last. */
  pieces: Piece[];
  counters: string[];
  bulletin: string;
  ending: [title: string, message: string] | null;
}

/** The player senses monsters six tiles away, so at least so many must be in view. */
const LEAST_TILES_ACROSS = 13;
/** In the page's pixels. */
const USUAL_TILE = 30;
const LARGEST_TILE = 44;
/** The milliseconds in which a piece covers two thirds of the way to its tile. */
const GLIDE = 45;

function distance(one: Position, other: Position): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** The first tile in view. A map that fits is centred. */
function edge(centre: number, inView: number, onMap: number): number {
  return onMap <= inView ? (onMap - inView) / 2 : Math.max(0, Math.min(onMap - inView, centre + 0.5 - inView / 2));
}

export class Camera {
  /** Where each piece was last drawn, and the tile that it was on. */
  #drawn: (Piece & { tile: Position })[] = [];
  #time = 0;

  #glide(pieces: readonly Piece[]): void {
    const now = performance.now();
    const rest = Math.exp((this.#time - now) / GLIDE);
    this.#time = now;
    this.#drawn = pieces.map((piece) => {
      const within = (tiles: number): Piece | undefined =>
        this.#drawn.find(({ kind, tile }) => kind === piece.kind && distance(tile, piece.at) <= tiles);
      const [x, y] = (within(0) ?? within(2))?.at ?? piece.at;
      const isMoving = !["gem", "charm", "key", "door", "exit"].includes(piece.kind);
      const at: Position = [piece.at[0] + (x - piece.at[0]) * rest, piece.at[1] + (y - piece.at[1]) * rest];
      return { ...piece, at: isMoving ? at : piece.at, tile: piece.at };
    });
  }

  paint(canvas: HTMLCanvasElement, scene: Scene, room: Room, palette: Palette): void {
    this.#glide(scene.pieces);
    const fitting = Math.min(room.width / scene.width, room.height / scene.height, LARGEST_TILE);
    const usual = Math.min(USUAL_TILE, Math.min(room.width, room.height) / LEAST_TILES_ACROSS);
    const tile = Math.max(1, Math.floor((fitting > 0.75 * usual ? fitting : usual) * devicePixelRatio));
    const width = Math.floor(room.width * devicePixelRatio);
    const height = Math.floor(Math.min(room.height * devicePixelRatio, scene.height * tile));
    const pen = sized(canvas, width, height);
    pen.fillStyle = palette.game[0]!;
    pen.fillRect(0, 0, width, height);
    const [x, y] = this.#drawn.at(-1)!.at;
    pen.translate(
      -Math.round(edge(x, width / tile, scene.width) * tile),
      -Math.round(edge(y, height / tile, scene.height) * tile),
    );
    scene.ground.forEach((look, index) => {
      if (look !== 0) {
        pen.fillStyle = palette.game[look]!;
        pen.fillRect((index % scene.width) * tile, Math.floor(index / scene.width) * tile, tile, tile);
      }
    });
    pen.font = `bold ${0.5 * tile}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.lineJoin = "round";
    for (const { at, kind, badge } of this.#drawn) {
      pen.save();
      pen.translate((at[0] + 0.5) * tile, (at[1] + 0.5) * tile);
      pen.scale(tile, tile);
      paintSprite(pen, kind, palette);
      pen.scale(1 / tile, 1 / tile);
      pen.lineWidth = 0.14 * tile;
      pen.strokeStyle = palette.paper;
      pen.strokeText(badge, 0.3 * tile, -0.12 * tile);
      pen.fillStyle = palette.ink;
      pen.fillText(badge, 0.3 * tile, -0.12 * tile);
      pen.restore();
    }
  }
}
