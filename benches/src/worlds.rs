//! Maps whose steps have their own costs: a colony of three floors, a world of hexagons, and a slope.

use mazewright::{Area, Direction, Grid, Moves, Point, Random, Result, Stagger, Wrap};

use crate::landscape::hills;
use crate::maps::EIGHT;

pub const HEX: Moves = Moves::Hex(Stagger::OddRows);

/// Buildings with thin walls and a door or two, on rough ground, and ten stairs from each floor to the next.
pub fn colony() -> Result<Grid> {
    const SIDE: u32 = 250;
    let mut random = Random::new(SIDE.into(), 0);
    let ground = (0..3).flat_map(|_| hills(SIDE, 32, &mut random));
    let costs: Vec<u8> = ground.map(|height| (8.0 * height - 1.5).clamp(1.0, 4.0) as u8).collect();
    let mut grid = Grid::from_costs(SIDE, 3 * SIDE, &costs)?;
    grid.set_floors(3)?;
    for building in 0..3 * 120 {
        let low = grid.on_floor((1 + random.below(SIDE - 22), 1 + random.below(SIDE - 22)), building % 3)?;
        let high = Point::new(low.x + 4 + random.below(14), low.y + 4 + random.below(14));
        let across = (low.x..=high.x).flat_map(|x| [((x, low.y), Direction::North), ((x, high.y), Direction::South)]);
        let down = (low.y..=high.y).flat_map(|y| [((low.x, y), Direction::West), ((high.x, y), Direction::East)]);
        let mut walls: Vec<_> = across.chain(down).collect();
        random.shuffle(&mut walls);
        walls[1 + random.below(2) as usize..]
            .iter()
            .try_for_each(|&(at, side)| grid.set_fence(at, side, EIGHT, true))?;
        Area::new(low, high).points().try_for_each(|at| grid.set_cost(at, 1))?;
    }
    for stair in 0..20 {
        let at = (random.below(SIDE), random.below(SIDE));
        let (foot, head) = (grid.on_floor(at, stair % 2)?, grid.on_floor(at, stair % 2 + 1)?);
        grid.add_link(foot, head, 3).and_then(|()| grid.add_link(head, foot, 3))?;
    }
    Ok(grid)
}

/// Joined from east to west, with 30% sea. Costs are in thirds, so that a road is 1 and land from 3 to 12.
pub fn world(width: u32, height: u32) -> Result<Grid> {
    let mut random = Random::new(width.into(), 0);
    let tiles = (width * height) as usize;
    let (ground, mut depth) = (hills(width, 16, &mut random), hills(width, 32, &mut random));
    depth.truncate(tiles);
    let shore = *depth.clone().select_nth_unstable_by(tiles * 7 / 10, f64::total_cmp).1;
    let cost =
        |(ground, depth): (&f64, &f64)| u8::from(*depth < shore) * 3 * (8.0 * ground - 1.5).clamp(1.0, 4.0) as u8;
    let mut grid = Grid::from_costs(width, height, &ground.iter().zip(&depth).map(cost).collect::<Vec<_>>())?;
    grid.set_wrap(Wrap::X);
    for line in 0..tiles / 300 {
        let mut at = Point::new(random.below(width), random.below(height));
        let ways =
            [[Direction::East, Direction::SouthEast], [Direction::SouthWest, Direction::SouthEast]][line / 2 % 2];
        for _ in 0..30 {
            // A road runs along its steps, and a river across those to the west.
            let way = if line % 2 == 0 { ways[random.below(2) as usize] } else { Direction::West };
            let beyond = |at, way| grid.beyond(at, way, HEX).filter(|&to| grid.is_open(at) && grid.is_open(to));
            let (Some(to), Some(next)) = (beyond(at, way), beyond(at, ways[random.below(2) as usize])) else { break };
            let cost = if line % 2 == 0 { 1 } else { 18 };
            grid.set_step(at, way, cost).and_then(|()| grid.set_step(to, way.opposite(), cost))?;
            at = if line % 2 == 0 { to } else { next };
        }
    }
    Ok(grid)
}

/// A step costs more by its climb, and a cliff cannot be climbed.
pub fn slope(side: u32) -> Result<Grid> {
    let heights = hills(side, 64, &mut Random::new(side.into(), 0));
    let height = |at: Point| 400.0 * heights[(at.y * side + at.x) as usize];
    let mut grid = Grid::new(side, side)?;
    grid.set_steps(EIGHT, |from, to| match (height(to) - height(from)).max(0.0) {
        climb @ ..8.0 => Some(2 + (2.0 * climb) as u16),
        _ => Some(0),
    })?;
    Ok(grid)
}
