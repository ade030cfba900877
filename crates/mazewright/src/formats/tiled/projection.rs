//! Between the coordinates of objects, the pixels of the screen, and tiles.

use super::element::Element;
use crate::base::error::{Error, Result};
use crate::base::stagger::Stagger;

/// Where a step along each axis goes.
type Matrix = [[f64; 2]; 2];

fn apply(matrix: Matrix, [x, y]: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| x * matrix[0][axis] + y * matrix[1][axis])
}

pub(super) struct Projection {
    pub(super) tile_size: [f64; 2],
    pub(super) stagger: Option<Stagger>,
    pub(super) is_isometric: bool,
    /// From an object's coordinates to the screen.
    objects: Matrix,
    /// From tiles to the screen.
    tiles: Matrix,
    /// Where on the screen the tile (0,0) begins.
    corner: [f64; 2],
}

impl Projection {
    pub(super) fn of(map: &Element) -> Result<Self> {
        let tile_size: [f64; 2] = map.pair::<f64>("tilewidth", "tileheight")?.map(|side| side.max(1.0));
        let [width, height] = tile_size;
        let mut projection = Self {
            tile_size,
            stagger: None,
            is_isometric: false,
            objects: [[1.0, 0.0], [0.0, 1.0]],
            tiles: [[width, 0.0], [0.0, height]],
            corner: [0.0; 2],
        };
        match map.get("orientation") {
            "orthogonal" => {}
            "oblique" => {
                let [skew_x, skew_y]: [f64; 2] = map.pair("skewx", "skewy")?;
                projection.tiles = [[width, skew_y], [skew_x, height]];
                projection.objects = [[1.0, skew_y / width], [skew_x / height, 1.0]];
            }
            "isometric" => {
                projection.is_isometric = true;
                projection.tiles = [[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]];
                // Both of an object's coordinates count in the height of a tile.
                projection.objects = projection.tiles.map(|step| step.map(|pixels| pixels / height));
            }
            "hexagonal" => {
                let axis = usize::from(map.get("staggeraxis") != "x");
                projection.stagger = Some(match (axis, map.get("staggerindex") == "even") {
                    (0, false) => Stagger::OddColumns,
                    (0, true) => Stagger::EvenColumns,
                    (_, false) => Stagger::OddRows,
                    (_, true) => Stagger::EvenRows,
                });
                let pitch = (tile_size[axis] + map.number::<f64>("hexsidelength")?.max(0.0)) / 2.0;
                projection.tiles[axis][axis] = pitch;
                projection.corner[axis] = (tile_size[axis] - pitch) / 2.0;
            }
            other => {
                return Err(Error::malformed(format!("a Tiled map whose orientation is {other:?} cannot be read"))
                    .with_fix("use an orthogonal, isometric, oblique or hexagonal map"));
            }
        }
        Ok(projection)
    }

    /// Whether tiles are upright rectangles on the screen.
    pub(super) fn is_upright(&self) -> bool {
        self.stagger.is_none() && self.tiles[0][1] == 0.0 && self.tiles[1][0] == 0.0
    }

    pub(super) fn on_screen(&self, at: [f64; 2]) -> [f64; 2] {
        apply(self.objects, at)
    }

    /// A pixel of the screen in tiles, where the middle of the tile (0,0) is at (0.5, 0.5) but for its [`shift`](Self::shift).
    pub(super) fn in_tiles(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [[a, b], [c, d]] = self.tiles;
        apply([[d, -b], [-c, a]], [x - self.corner[0], y - self.corner[1]]).map(|value| value / (a * d - b * c))
    }

    /// How far a row or a column of hexagons is shifted along itself.
    pub(super) fn shift(&self, line: i64) -> f64 {
        match self.stagger {
            Some(stagger) if (line % 2 == 0) == stagger.shifts_even_lines() => 0.5,
            _ => 0.0,
        }
    }

    /// The tile that holds a position in tiles. Among hexagons it is the one with the nearest middle.
    pub(super) fn tile_at(&self, at: [f64; 2]) -> [i64; 2] {
        // Turning an object leaves a position on the edge of a tile a hair to one side.
        let whole = |value: f64| (value + 1e-6).floor().clamp(-1e12, 1e12) as i64;
        let Some(stagger) = self.stagger else { return at.map(whole) };
        let along = usize::from(!stagger.is_in_rows());
        let across = 1 - along;
        let nearest_in = |line: i64| {
            let mut tile = [line; 2];
            tile[along] = whole(at[along] - self.shift(line));
            let mut miss = [0, 1].map(|axis| tile[axis] as f64 + 0.5 - at[axis]);
            miss[along] += self.shift(line);
            let [x, y] = apply(self.tiles, miss);
            (x.hypot(y), tile)
        };
        let [one, other] = [-0.5, 0.5].map(|half| nearest_in(whole(at[across] + half)));
        if one.0 <= other.0 { one.1 } else { other.1 }
    }
}
