//! Walking round the edge of a rectangle.

use crate::base::geometry::Point;

/// The positions round the edge of a rectangle, clockwise from the top left, once each.
pub(super) fn ring(width: u32, height: u32) -> impl Iterator<Item = Point> + Clone {
    let right = width - 1;
    let bottom = height - 1;
    let top = (0..width).map(|x| Point::new(x, 0));
    let down = (1..height).map(move |y| Point::new(right, y));
    let back = (0..if bottom > 0 { right } else { 0 }).rev().map(move |x| Point::new(x, bottom));
    top.chain(down).chain(back).chain((1..if right > 0 { bottom } else { 0 }).rev().map(|y| Point::new(0, y)))
}

/// The runs of positions along a closed ring for which `is_gap` holds.
pub(super) fn runs(ring: impl Iterator<Item = Point>, is_gap: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    let mut runs = Vec::<Vec<Point>>::new();
    let mut in_run = false;
    let mut starts_in_run = None;
    for at in ring {
        let was_in_run = in_run;
        let is_gap = is_gap(at);
        in_run = is_gap;
        starts_in_run.get_or_insert(is_gap);
        match runs.last_mut() {
            Some(run) if is_gap && was_in_run => run.push(at),
            _ if is_gap => runs.push(vec![at]),
            _ => {}
        }
    }
    if in_run && starts_in_run == Some(true) && runs.len() > 1 {
        let first = runs.swap_remove(0);
        runs[0].extend(first);
    }
    runs
}
