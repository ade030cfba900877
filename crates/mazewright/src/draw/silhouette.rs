//! The outline of a mask's picture, drawn round the cells that fill it, with a way through it at each door.

use std::rc::Rc;

use super::ends::Door;
use super::figure::{Figures, Paint};
use super::palette::PAPER;
use super::path::Path;
use super::pens::Pens;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::map::grid::Grid;
use crate::map::maze::Maze;
use crate::map::maze::outline::{Side, Spot, moved};

/// In cells, how far the outline stands from the picture's edge. No corner of a cell sticks out much farther.
const SWELL: f64 = 0.78;
/// The picture is traced at no more than this many pixels across.
const FINEST: u32 = 900;
/// So many steps along its edge are averaged into one corner.
const SMOOTHING: usize = 7;

/// Returns the ways through it, which are to be painted over the maze.
pub(super) fn draw(mask: &Grid, maze: &Maze, pens: &Pens, figures: &mut Figures) -> Result<Figures> {
    let topology = maze.topology();
    let shrink = mask.width().max(mask.height()).div_ceil(FINEST);
    let [width, height] = [mask.width(), mask.height()].map(|side| side.div_ceil(shrink));
    let coarse = Grid::from_fn(width, height, |at| mask.is_open((at.x * shrink, at.y * shrink)))?;
    let on_page = |(x, y): Spot| topology.under_mask((x / f64::from(width), y / f64::from(height)));
    let mut path = Path::default();
    let mut corners = Vec::new();
    for edge in edges(&coarse)? {
        let first = corners.len();
        corners.extend(smoothed(&edge).map(on_page));
        path.add_polygon(&corners[first..]);
    }
    // A wide line along the edge swells the shape, and a narrower one leaves a rim of it.
    let path = Rc::new(path);
    let line = pens.line.min(1.0 - SWELL);
    figures.push(path.clone(), Paint::round(2.0 * (SWELL + line)), pens.wall);
    figures.push(path.clone(), Paint::round(2.0 * SWELL), pens.tint);
    figures.push(path, Paint::Region, pens.tint);
    let mut ways = Figures::default();
    for door in Door::all(maze) {
        cut_way(door, &corners, SWELL + line / 2.0, pens, &mut ways);
    }
    Ok(ways)
}

/// Each closed line round the open tiles, as the corners that it passes, with the open ones on its right.
fn edges(mask: &Grid) -> Result<Vec<Vec<Point>>> {
    // The tiles that are on the right and on the left of a step from a corner.
    let beside = |corner: Point, way: Direction| {
        let tiles = [(0, -1), (0, 0), (-1, 0), (-1, -1)];
        [way as usize / 2, (way as usize / 2 + 3) % 4]
            .map(|index| mask.is_open(corner.shifted(tiles[index].0, tiles[index].1)))
    };
    let mut untraced = Grid::from_fn(mask.width(), mask.height(), |at| beside(at, Direction::East) == [true, false])?;
    let mut edges = Vec::new();
    for first in Point::all(mask.width(), mask.height()) {
        let mut edge = Vec::new();
        let mut corner = first;
        let mut way = Direction::East;
        while way != Direction::East || untraced.is_open(corner) {
            if way == Direction::East {
                untraced.set_open(corner, false)?;
            }
            edge.push(corner);
            corner = corner.step(way);
            way = match beside(corner, way) {
                [false, _] => way.turned(2),
                [true, true] => way.turned(6),
                [true, false] => way,
            };
        }
        if edge.len() > 2 * SMOOTHING {
            edges.push(edge);
        }
    }
    Ok(edges)
}

fn smoothed(edge: &[Point]) -> impl Iterator<Item = Spot> + '_ {
    (0..edge.len()).step_by(SMOOTHING / 2).map(|first| {
        let near = (first..first + SMOOTHING).map(|index| edge[index % edge.len()]);
        near.fold((0.0, 0.0), |sum, at| moved(sum, (at.x.into(), at.y.into()), 1.0 / SMOOTHING as f64))
    })
}

/// Draws two walls from a door out to the outline, which is `reach` from the corners, and clears the ground between them.
fn cut_way(door: Door, corners: &[Spot], reach: f64, pens: &Pens, figures: &mut Figures) {
    let across = (-door.outward.1, door.outward.0);
    let posts = pens
        .tube
        .map_or(door.posts, |width| [-0.5, 0.5].map(|side| moved(door.middle, across, side * (width - pens.line))));
    let ends = posts.map(|post| {
        // How far along the wall the swelling of a corner ends.
        let exit = |corner: &Spot| {
            let [ahead, aside] =
                [door.outward, across].map(|way| (corner.0 - post.0) * way.0 + (corner.1 - post.1) * way.1);
            (aside.abs() < reach).then(|| ahead + (reach * reach - aside * aside).sqrt())
        };
        moved(post, door.outward, corners.iter().filter_map(exit).fold(0.0, f64::max))
    });
    let mut way = Path::default();
    way.add_polygon(&[posts[0], moved(ends[0], door.outward, 0.5), moved(ends[1], door.outward, 0.5), posts[1]]);
    figures.push(way, Paint::Fill, PAPER);
    figures.push(
        [0, 1].map(|side| Side::Line(posts[side], ends[side])).into_iter().collect::<Path>(),
        Paint::round(pens.line),
        pens.wall,
    );
}
