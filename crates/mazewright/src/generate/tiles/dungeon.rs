//! Dungeons: one room in each sector of a coarse lattice, joined by corridors along a braided maze of the sectors.

use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::Point;
use crate::base::rng::Random;
use crate::generate::{Algorithm, Generator};
use crate::map::grid::Grid;

/// The least width and height of a sector, in tiles, where the level has room for them.
const SECTOR: (u32, u32) = (10, 8);
const LOOPS: f64 = 0.6;

/// Both sides must be at least 3.
pub(crate) fn dig(width: u32, height: u32, rng: &mut Random, observer: &mut impl Observer) -> Result<Grid> {
    let (columns, rows) = (((width - 1) / SECTOR.0).max(1), ((height - 1) / SECTOR.1).max(1));
    let plan = Generator::new(Algorithm::Backtracker, columns, rows).seed(rng.bits()).braid(LOOPS).generate()?;
    let mut hubs = Vec::new();
    Grid::from_bits(width, height, |layout, open| {
        let mut dig_between = |from: Point, to: Point| {
            let (columns, rows) = from.gap(to);
            for part in Point::all(columns + 1, rows + 1) {
                let at = Point::new(from.x.min(to.x) + part.x, from.y.min(to.y) + part.y);
                if !open.get(layout.slot(at)) {
                    open.set(layout.slot(at));
                    observer.note(|| Event::Open(at));
                }
            }
        };
        for sector in Point::all(columns, rows) {
            let ((left, right), (top, bottom)) =
                (span(sector.x, columns, width, rng), span(sector.y, rows, height, rng));
            dig_between(Point::new(left, top), Point::new(right, bottom));
            let hub = Point::new(left.midpoint(right), top.midpoint(bottom));
            hubs.push(hub);
            let earlier = plan.maze().into_iter().flat_map(|maze| maze.passages(sector));
            for (_, other) in earlier.filter(|&(_, other)| other.x < sector.x || other.y < sector.y) {
                // The corridor jogs in the strip of rock between the two sectors.
                let far = hubs[(other.y * columns + other.x) as usize];
                let (jog_x, jog_y) = (border(sector.x, columns, width), border(sector.y, rows, height));
                let jog =
                    |end: Point| if other.y == sector.y { Point::new(jog_x, end.y) } else { Point::new(end.x, jog_y) };
                dig_between(hub, jog(hub));
                dig_between(jog(hub), jog(far));
                dig_between(jog(far), far);
            }
        }
    })
}

/// The strip of rock before sector `index` of `count`, along a side of so many tiles.
fn border(index: u32, count: u32, tiles: u32) -> u32 {
    (u64::from(index) * u64::from(tiles - 1) / u64::from(count)) as u32
}

/// The first and last tile of a room along one side. It keeps clear of the strips where corridors jog.
fn span(index: u32, count: u32, tiles: u32, rng: &mut Random) -> (u32, u32) {
    let first = border(index, count, tiles) + 1 + u32::from(index > 0);
    let space = border(index + 1, count, tiles) - u32::from(index + 1 < count) - first;
    let least = space.div_ceil(2);
    let length = least + rng.below(space - least + 1);
    let start = first + rng.below(space - length + 1);
    (start, start + length - 1)
}
