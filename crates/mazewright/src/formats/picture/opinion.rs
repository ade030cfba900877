//! A second opinion, which goes by the ink itself and not by what was taken for wall: the cheapest way between the ends, where a place costs
//! more the darker it is, and the less room it has.
//!
//! It always finds a way. What that way has to cross says where a reading may be wrong.

use super::ink::{Ink, Leaning};
use super::pixels::bitmap::Bitmap;
use super::site::Site;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::grid::Grid;
use crate::navigate::search::Query;

/// A corridor is measured in so many blocks, unless that would make more blocks than the most.
const BLOCKS_ACROSS: u32 = 16;
const MOST_BLOCKS: u64 = 1 << 21;
/// Clean paper costs 1, and anything that could be a wall at least this.
const LEAST_TOLL: u16 = 4000;

/// A stretch of the cheapest way that is no clean floor, as a pixel in each of its blocks.
pub(super) type Crossing = Vec<Point>;

/// The side of a block, in pixels.
pub(super) fn block_side(site: &Site) -> u32 {
    let (width, height) = site.walls.size();
    let least = (u64::from(width) * u64::from(height) / MOST_BLOCKS).isqrt() as u32 + 1;
    (site.corridor.min(2 * site.narrowest) / BLOCKS_ACROSS).max(least.min(site.corridor / 6)).max(1)
}

/// What lies between two ends, for one that keeps `within` some pixels. `None` if those do not join them.
///
/// Whatever is `free` costs nothing, and whatever is `narrow` as much as the faintest line.
pub(super) fn crossings(
    (ink, site): (&Ink, &Site),
    [within, narrow, free]: [&Bitmap; 3],
    (start, goals): (Point, &[Point]),
) -> Result<Option<Vec<Crossing>>> {
    let ((width, height), side) = (within.size(), block_side(site));
    let (columns, rows) = (width.div_ceil(side), height.div_ceil(side));
    let faintest = u32::from(ink.threshold(Leaning::ToWall)).max(1);
    // A block costs what its darkest pixel does, so no line is too thin to count.
    let mut costs = vec![0_u16; columns as usize * rows as usize];
    for at in within.points() {
        let strength = u32::from(ink.strength.get_pixel(at.x, at.y)[0]);
        let cost = match () {
            () if free.has(at) => 1,
            () if strength >= faintest => u32::from(LEAST_TOLL) + 6 * (strength - faintest).min(100).pow(2),
            () if narrow.has(at) => LEAST_TOLL.into(),
            () => 1,
        };
        let block = &mut costs[(at.y / side * columns + at.x / side) as usize];
        *block = (*block).max(cost as u16);
    }
    let grid = Grid::from_costs(columns, rows, &costs)?;
    let block_of = |at: &Point| Point::new(at.x / side, at.y / side);
    let blocks: Vec<Point> = goals.iter().map(block_of).collect();
    let answer = Query::to_any(block_of(&start), &blocks).solve(&grid)?;
    let Some(way) = answer.route().map(|route| route.points()) else { return Ok(None) };
    let is_dear = |block: &Point| grid.cost(*block) >= Some(LEAST_TOLL);
    let middle = |block: &Point| {
        Point::new((block.x * side + side / 2).min(width - 1), (block.y * side + side / 2).min(height - 1))
    };
    let stretches = way.chunk_by(|one, other| is_dear(one) == is_dear(other)).filter(|part| is_dear(&part[0]));
    Ok(Some(stretches.map(|part| part.iter().map(middle).collect()).collect()))
}
