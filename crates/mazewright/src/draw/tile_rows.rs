//! A picture of tiles, handed out a row at a time, from a level or straight from a generator.

use super::palette::{self, Colour};
use super::scene::Scene;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::generate::{Generator, RowStream};
use crate::map::cell_tiles::tile_of;
use crate::map::grid::Grid;
use crate::map::maze::Opening;
use crate::store::bits::{Bits, spread};

/// What a tile shows. A streamed maze has only the first four.
pub(crate) mod code {
    pub(crate) const WALL: u8 = 0;
    pub(crate) const FLOOR: u8 = 1;
    pub(crate) const START: u8 = 2;
    pub(crate) const GOAL: u8 = 3;
    pub(crate) const ROUTE: u8 = 4;
    pub(crate) const WATER: u8 = 5;
    /// Plus a cost from 2 to 9, or 9 for any higher.
    pub(crate) const TERRAIN: u8 = 6;
    /// Plus a band of the heat map.
    pub(crate) const HEAT: u8 = 16;
    /// Plus the number of a one-way tile's direction. Only text has these.
    pub(crate) const ARROW: u8 = 128;
}

pub(crate) struct TileRows<'a> {
    source: Source<'a>,
    size: (u32, u32),
    /// Single tiles to paint over the rest, in the order of their rows. Of two on one tile, the later shows.
    marks: Vec<(Point, u8)>,
}

enum Source<'a> {
    Stream(RowStream),
    Grid { grid: &'a Grid, route: Bits, heat: Option<Vec<u8>> },
}

impl<'a> TileRows<'a> {
    /// The scene must be in tiles.
    pub(crate) fn of(scene: &'a Scene<'_>) -> Result<Self> {
        let Some(grid) = scene.level.grid() else { unreachable!("the scene is in tiles") };
        let mut route = Bits::new(grid.layout().slots())?;
        for &at in scene.route.iter() {
            route.set(grid.layout().slot(at));
        }
        let goals = scene.level.goals.iter().map(|&at| (at, code::GOAL));
        let marks = goals.chain(scene.level.start.map(|at| (at, code::START))).collect();
        Ok(Self::new(Source::Grid { grid, route, heat: scene.heat()? }, (grid.width(), grid.height()), marks))
    }

    /// Shows the one-way tiles too.
    pub(crate) fn with_arrows(self) -> Self {
        let Source::Grid { grid, .. } = self.source else { return self };
        let arrows = grid.one_way_tiles().map(|(at, way)| (at, code::ARROW + way as u8));
        Self::new(self.source, self.size, arrows.chain(self.marks).collect())
    }

    pub(crate) fn streamed(generator: &Generator, rows: RowStream, openings: Vec<Opening>) -> Self {
        let last = tile_of(Point::new(generator.width - 1, generator.height - 1));
        let gaps = openings.into_iter().map(|(at, side)| (tile_of(at).step(side), code::FLOOR));
        let marks = gaps.chain([(last, code::GOAL), (tile_of(Point::default()), code::START)]).collect();
        Self::new(Source::Stream(rows), (last.x + 2, last.y + 2), marks)
    }

    fn new(source: Source<'a>, size: (u32, u32), mut marks: Vec<(Point, u8)>) -> Self {
        marks.sort_by_key(|(at, _)| at.y);
        Self { source, size, marks }
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Whether only the first four codes occur.
    #[cfg(feature = "pictures")]
    pub(crate) fn is_plain(&self) -> bool {
        match &self.source {
            Source::Stream(_) => true,
            Source::Grid { grid, route, heat } => {
                heat.is_none() && route.last_one().is_none() && !grid.has_terrain() && !grid.has_water()
            }
        }
    }

    /// Calls `take` with the codes of each row, from the top.
    pub(crate) fn for_each(self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let width = self.size.0 as usize;
        let mut marks = self.marks.into_iter().peekable();
        let mut y = 0;
        let mut codes = vec![code::WALL; width + 128];
        let mut finish = |codes: &mut [u8]| {
            while let Some((at, code)) = marks.next_if(|(at, _)| at.y == y) {
                codes[at.x as usize] = code;
            }
            y += 1;
            take(&codes[..width])
        };
        match self.source {
            Source::Stream(mut rows) => {
                let opens_north = rows.vertical() == Direction::North;
                if !opens_north {
                    finish(&mut codes)?;
                }
                while let Some(row) = rows.next_row() {
                    let halves = |word: u64| [spread(word), spread(word >> 32)];
                    for is_cell_row in [!opens_north, opens_north] {
                        let tiles = |index: usize| match is_cell_row {
                            true => {
                                [0, 1].map(|half| halves(row.cells(index))[half] | halves(row.east[index])[half] << 1)
                            }
                            false => halves(row.vertical[index]),
                        };
                        expand((0..row.east.len()).flat_map(tiles), &mut codes[1..]);
                        finish(&mut codes)?;
                    }
                }
                if opens_north {
                    codes.fill(code::WALL);
                    finish(&mut codes)?;
                }
            }
            Source::Grid { grid, route, heat } => {
                for row in (0..grid.height()).map(|y| grid.layout().row(y)) {
                    expand((0..width).step_by(64).map(|x| grid.open_bits().word(row + x)), &mut codes);
                    if grid.has_terrain() || grid.has_water() || heat.is_some() {
                        let floor = codes[..width].iter_mut().zip(row..).filter(|(code, _)| **code == code::FLOOR);
                        for (code, slot) in floor {
                            *code = ground(grid, heat.as_deref(), slot);
                        }
                    }
                    let mut slot = route.find(true, row, row + width);
                    while slot < row + width {
                        codes[slot - row] = code::ROUTE;
                        slot = route.find(true, slot + 1, row + width);
                    }
                    finish(&mut codes)?;
                }
            }
        }
        Ok(())
    }
}

/// What an open slot shows under any route.
pub(crate) fn ground(grid: &Grid, heat: Option<&[u8]>, slot: usize) -> u8 {
    // Up to 9 the codes are the costs, which text writes. Higher ones are shaded by how much dearer they are than the least.
    let cost = match grid.terrain_range() {
        (least @ 2.., 10..) => grid.terrain(slot).div_ceil(least),
        _ => grid.terrain(slot),
    };
    match (heat.map_or(0, |heat| heat[slot]), cost) {
        (0, _) if grid.is_water(slot) => code::WATER,
        (0, 1) => code::FLOOR,
        (0, cost) => code::TERRAIN + cost.min(9) as u8,
        (band, _) => code::HEAT + band,
    }
}

pub(crate) fn colour_of(code: u8) -> Colour {
    match code {
        code::WALL => palette::WALL,
        code::START => palette::START,
        code::GOAL => palette::GOAL,
        code::ROUTE => palette::ROUTE,
        code::WATER => palette::WATER,
        _ if code > code::HEAT => palette::heat((code - code::HEAT).min(palette::HEAT_STEPS)),
        _ if code > code::TERRAIN => palette::terrain(code - code::TERRAIN),
        _ => palette::PAPER,
    }
}

/// Writes each bit as the code of wall or floor.
fn expand(words: impl Iterator<Item = u64>, codes: &mut [u8]) {
    for (codes, word) in codes.as_chunks_mut().0.iter_mut().zip(words) {
        *codes = crate::store::bits::to_bytes(word);
    }
}
