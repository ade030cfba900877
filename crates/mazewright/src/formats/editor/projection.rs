//! Between the coordinates of objects, the pixels of the screen, and tiles.

use crate::base::stagger::Stagger;

/// Where a step along each axis goes.
type Matrix = [[f64; 2]; 2];

fn apply(matrix: Matrix, [x, y]: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| x * matrix[0][axis] + y * matrix[1][axis])
}

pub(in crate::formats) struct Projection {
    pub(in crate::formats) tile_size: [f64; 2],
    pub(in crate::formats) stagger: Option<Stagger>,
    pub(in crate::formats) is_isometric: bool,
    /// From an object's coordinates to the screen.
    pub(in crate::formats) objects: Matrix,
    /// From tiles to the screen.
    pub(in crate::formats) tiles: Matrix,
    /// Where on the screen the tile (0,0) begins.
    pub(in crate::formats) corner: [f64; 2],
}

impl Projection {
    /// Upright tiles of this size, in pixels.
    pub(in crate::formats) fn from_above(tile_size: [f64; 2]) -> Self {
        let tile_size @ [width, height] = tile_size.map(|side| side.max(1.0));
        Self {
            tile_size,
            stagger: None,
            is_isometric: false,
            objects: [[1.0, 0.0], [0.0, 1.0]],
            tiles: [[width, 0.0], [0.0, height]],
            corner: [0.0; 2],
        }
    }

    /// Whether tiles are upright rectangles on the screen.
    pub(in crate::formats) fn is_upright(&self) -> bool {
        self.stagger.is_none() && self.tiles[0][1] == 0.0 && self.tiles[1][0] == 0.0
    }

    pub(in crate::formats) fn on_screen(&self, at: [f64; 2]) -> [f64; 2] {
        apply(self.objects, at)
    }

    /// A pixel of the screen in tiles, where the middle of the tile (0,0) is at (0.5, 0.5) but for its
    /// [`shift`](Self::shift).
    pub(in crate::formats) fn in_tiles(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [[a, b], [c, d]] = self.tiles;
        apply([[d, -b], [-c, a]], [x - self.corner[0], y - self.corner[1]]).map(|value| value / (a * d - b * c))
    }

    /// How far a row or a column of hexagons is shifted along itself.
    pub(in crate::formats) fn shift(&self, line: i64) -> f64 {
        match self.stagger {
            Some(stagger) if (line % 2 == 0) == stagger.shifts_even_lines() => 0.5,
            _ => 0.0,
        }
    }

    /// The middle of a tile, in tiles.
    pub(in crate::formats) fn middle(&self, tile: [i64; 2]) -> [f64; 2] {
        let along = self.along();
        let mut middle = tile.map(|index| index as f64 + 0.5);
        middle[along] += self.shift(tile[1 - along]);
        middle
    }

    /// The axis along which the middles of tiles lie in straight lines.
    pub(in crate::formats) fn along(&self) -> usize {
        usize::from(self.stagger.is_some_and(|stagger| !stagger.is_in_rows()))
    }

    /// The tiles that share a side with one.
    pub(in crate::formats) fn neighbours(&self, tile: [i64; 2]) -> impl Iterator<Item = [i64; 2]> {
        const SQUARE: &[[f64; 2]] = &[[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
        const HEXAGON: &[[f64; 2]] = &[[1.0, 0.0], [-1.0, 0.0], [0.5, 1.0], [-0.5, 1.0], [0.5, -1.0], [-0.5, -1.0]];
        let middle = self.middle(tile);
        let steps = if self.stagger.is_some() { HEXAGON } else { SQUARE };
        steps.iter().map(move |step| self.tile_at([0, 1].map(|axis| middle[axis] + step[axis ^ self.along()])))
    }

    /// The tile that holds a position in tiles. Among hexagons it is the one with the nearest middle.
    pub(in crate::formats) fn tile_at(&self, at: [f64; 2]) -> [i64; 2] {
        // Turning an object leaves a position on the edge of a tile a hair to one side.
        let whole = |value: f64| (value + 1e-6).floor().clamp(-1e12, 1e12) as i64;
        if self.stagger.is_none() {
            return at.map(whole);
        }
        let along = self.along();
        let across = 1 - along;
        let nearest_in = |line: i64| {
            let mut tile = [line; 2];
            tile[along] = whole(at[along] - self.shift(line));
            let middle = self.middle(tile);
            let [x, y] = apply(self.tiles, [0, 1].map(|axis| middle[axis] - at[axis]));
            (x.hypot(y), tile)
        };
        let [one, other] = [-0.5, 0.5].map(|half| nearest_in(whole(at[across] + half)));
        if one.0 <= other.0 { one.1 } else { other.1 }
    }
}
