//! Moving a route away from the walls that it hugs, to the middle of its corridors.

use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{Bounds, distance, line};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::{Corners, Moves};
use crate::map::grid::Grid;
use crate::navigate::field::Field;
use crate::navigate::search::Query;

/// A route is centred in legs that span so many corridors, up to the most pixels, so that memory does not grow with the picture.
const CORRIDORS_IN_LEG: u32 = 12;
const LONGEST_LEG: u32 = 512;
const MOVES: Moves = Moves::Eight(Corners::Never);

/// A route's line down the middle of its corridors, `stride` pixels at a time where they are wide enough.
pub(super) fn centred(open: &Bitmap, mut route: &[Point], corridor: u32, stride: u32) -> Result<Vec<Point>> {
    let longest = (CORRIDORS_IN_LEG * corridor).min(LONGEST_LEG);
    let mut line: Vec<Point> = Vec::new();
    while let Some(&first) = route.first() {
        let mut bounds = Bounds::of(first);
        let is_beyond = |&at: &Point| {
            bounds = bounds.joined(Bounds::of(at));
            bounds.length() > longest
        };
        let (leg, rest) = route.split_at(route.iter().position(is_beyond).unwrap_or(route.len()));
        // The line so far ends on the route, beside a wall, so its last stretch is centred again.
        let kept = line.iter().rposition(|&at| distance(at, first) > 2 * corridor).unwrap_or(0);
        let mut guide = line.split_off(kept);
        guide.extend(leg);
        let strides = std::iter::successors(Some(stride), |&stride| (stride > 1).then_some(stride / 2));
        let middle = strides.map(|stride| middle_way(open, &guide, corridor, stride)).find_map(Result::transpose);
        line.extend(middle.unwrap_or(Ok(guide))?);
        route = rest;
    }
    Ok(line)
}

/// The cheapest way through the floor near a route, where being close to a wall costs more. It goes `stride` pixels at a
/// time, and is `None` if some corridor is too narrow for that.
fn middle_way(open: &Bitmap, route: &[Point], corridor: u32, stride: u32) -> Result<Option<Vec<Point>>> {
    let Some(bounds) = route.iter().copied().map(Bounds::of).reduce(Bounds::joined) else { return Ok(None) };
    let Bounds { low, high } = bounds.grown(corridor * 3 / 2 + stride, open.size());
    // All legs step on the same lattice of pixels, so that each can go on from the last.
    let low = Point::new(low.x - low.x % stride, low.y - low.y % stride);
    let (width, height) = (high.x + 1 - low.x, high.y + 1 - low.y);
    let mut window = Bitmap::empty((width, height));
    window.stamp(open, -i64::from(low.x), -i64::from(low.y));
    let clear = window.shrunk(stride / 2);
    let is_clear = |at: Point| clear.has(Point::new(at.x * stride, at.y * stride));
    let floor = &Grid::from_fn(width.div_ceil(stride), height.div_ceil(stride), is_clear)?;
    let size = (floor.width(), floor.height());
    let in_pixels = |at: Point| Point::new(low.x + at.x * stride, low.y + at.y * stride);
    // From beside a wall, the first clear pixel of the lattice can be two strides away.
    let reach = if stride > 1 { 2 } else { 0 };
    let on_floor = |&at: &Point| {
        let around = Bounds::of(Point::new((at.x - low.x) / stride, (at.y - low.y) / stride)).grown(reach, size);
        // The nearest may lie beyond a thin wall.
        let is_in_sight = |&near: &Point| floor.is_open(near) && line(at, in_pixels(near)).all(|at| open.has(at));
        around.points().filter(is_in_sight).min_by_key(|&near| distance(in_pixels(near), at))
    };
    let [Some(start), Some(goal)] = [route.first(), route.last()].map(|end| on_floor(end?)) else { return Ok(None) };
    let route: Vec<Point> = route.iter().step_by(stride as usize).filter_map(on_floor).chain([goal]).collect();
    let corridor = corridor / stride;
    let mut field = Field::new(MOVES).range((corridor * 3 / 2).into());
    let near = field.toward(floor, &route)?;
    let band: Vec<Point> = floor.open_tiles().filter(|&at| near.cost(at).is_some()).collect();
    let beside_wall = |at: &Point| Direction::ALL.into_iter().any(|side| !floor.is_open(at.step(side)));
    let mut field = field.range(corridor.into());
    let clearances = field.toward(floor, &band.iter().copied().filter(beside_wall).collect::<Vec<_>>())?;
    let mut costs = vec![0_u8; size.0 as usize * size.1 as usize];
    for at in band {
        let room =
            clearances.cost(at).map_or(1.0, |clearance| (2.0 * clearance.to_f64() / f64::from(corridor)).min(1.0));
        costs[(at.y * size.0 + at.x) as usize] = 4 + (200.0 * (1.0 - room).powi(2)) as u8;
    }
    let answer = Query::new(start, goal).moves(MOVES).solve(&Grid::from_costs(size.0, size.1, &costs)?)?;
    Ok(answer.route().map(|middle| middle.points().iter().copied().map(in_pixels).collect()))
}
