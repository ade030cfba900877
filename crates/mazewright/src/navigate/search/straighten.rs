//! Makes a king's route look as a person would walk it.
//!
//! When a diagonal is free, a route that veers far to one side and back is as cheap as the straight one.

use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::ground::Ground;

/// Puts straight lines in place of stretches of a route on land, with the same number of steps and no greater cost.
#[inline]
pub(crate) fn straighten(grid: &Grid, moves: Moves, mut points: &mut [Point]) {
    if !matches!(moves, Moves::King(_)) {
        return;
    }
    let ground = Ground::land_of(grid, moves);
    while points.len() > 2 {
        let mut steps = points.len() - 1;
        while steps > 1 && !line_will_do(grid, &ground, &points[..=steps]) {
            steps /= 2;
        }
        let straight = line(points[0], points[steps]);
        for (at, on_line) in points[1..].iter_mut().zip(straight) {
            *at = on_line;
        }
        points = &mut points[steps..];
    }
}

fn line_will_do(grid: &Grid, ground: &Ground<'_>, stretch: &[Point]) -> bool {
    let (mut at, end) = (stretch[0], stretch[stretch.len() - 1]);
    let (columns, rows) = at.gap(end);
    if columns.max(rows) as usize != stretch.len() - 1 {
        return false;
    }
    let slot = |at: Point| grid.layout().slot(at);
    line(at, end).zip(&stretch[1..]).all(|(next, &old)| {
        let is_legal = at.direction_to(next).is_some_and(|direction| ground.exits(slot(at)).has(direction));
        at = next;
        is_legal && ground.cost(slot(next)) <= ground.cost(slot(old))
    })
}

/// The tiles after `from` up to `to`.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (columns, rows) = from.gap(to);
    let steps = i64::from(columns.max(rows));
    let along = move |from: u32, to: u32, step: i64| {
        let moved = (2 * step * (i64::from(to) - i64::from(from)) + steps).div_euclid(2 * steps);
        (i64::from(from) + moved) as u32
    };
    (1..=steps).map(move |step| Point::new(along(from.x, to.x, step), along(from.y, to.y, step)))
}
