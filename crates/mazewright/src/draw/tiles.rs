//! The shapes of a grid on a page: squares or hexagons, with arrows for its wiring. Neighbours are one unit apart.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::palette::{self, Colour};
use super::path::Path;
use super::tile_rows::{code, colour_of, ground};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::map::maze::outline::{ROOT_3, Side, Spot};
use crate::map::surface::Surface;

const LINK_RING: f64 = 0.3;
const BARB: f64 = 0.3;
/// How far a route is drawn from the last tile before a joined edge.
const STUB: f64 = 0.9;

pub(super) struct Tiles<'a> {
    grid: &'a Grid,
    surface: Surface,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(grid: &'a Grid, moves: Moves) -> Self {
        Self { grid, surface: grid.surface(moves) }
    }

    pub(super) fn extent(&self) -> Spot {
        let (width, height) = (f64::from(self.grid.width()), f64::from(self.grid.height()));
        match self.surface.stagger {
            None => (width, height),
            Some(stagger) if stagger.is_in_rows() => (width + 0.5, (1.5 * height + 0.5) / ROOT_3),
            Some(_) => ((1.5 * width + 0.5) / ROOT_3, height + 0.5),
        }
    }

    pub(super) fn centre(&self, at: Point) -> Spot {
        self.place(self.surface.spot(at))
    }

    fn place(&self, (across, down): (i64, i64)) -> Spot {
        let (across, down) = (across as f64, down as f64);
        match self.surface.stagger {
            None => (across + 0.5, down + 0.5),
            Some(stagger) if stagger.is_in_rows() => (across / 2.0 + 0.5, (1.5 * down + 1.0) / ROOT_3),
            Some(_) => ((1.5 * across + 1.0) / ROOT_3, down / 2.0 + 0.5),
        }
    }

    /// Each colour is one path, so that no seam shows between its tiles. Walls come last.
    pub(super) fn ground(&self, heat: Option<&[u8]>) -> impl Iterator<Item = (Colour, Path)> + use<> {
        let grid = self.grid;
        let mut paths = BTreeMap::<(u8, u8), Path>::new();
        for y in 0..grid.height() {
            let look = |x: u32| {
                let at = Point::new(x, y);
                (if grid.is_open(at) { ground(grid, heat, grid.layout().slot(at)) } else { code::WALL }, grid.kind(at))
            };
            let mut left = 0;
            while left < grid.width() {
                let right = (left..grid.width()).find(|&x| look(x) != look(left)).unwrap_or(grid.width());
                if look(left) != (code::FLOOR, 0) {
                    self.add_run(paths.entry(look(left)).or_default(), left..right, y);
                }
                left = right;
            }
        }
        paths.into_iter().rev().map(|((code, kind), path)| (palette::tinted(colour_of(code), kind), path))
    }

    /// The edges of hexagons, which a picture of squares does not need.
    pub(super) fn outlines(&self) -> Path {
        let mut path = Path::default();
        if self.surface.stagger.is_some() {
            (0..self.grid.height()).for_each(|y| self.add_run(&mut path, 0..self.grid.width(), y));
        }
        path
    }

    fn add_run(&self, path: &mut Path, columns: std::ops::Range<u32>, y: u32) {
        let Some(stagger) = self.surface.stagger else {
            let [x0, x1, y0, y1] = [columns.start, columns.end, y, y + 1].map(f64::from);
            return path.add_polygon(&[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]);
        };
        let first_corner = if stagger.is_in_rows() { 0.0 } else { 0.5 };
        for centre in columns.map(|x| self.centre(Point::new(x, y))) {
            let corner = |index: usize| toward(centre, (first_corner + index as f64) / 6.0 * TAU, 1.0 / ROOT_3);
            path.add_polygon(&std::array::from_fn::<_, 6, _>(corner));
        }
    }

    /// Each side that cannot be crossed either way, and the lines between floors.
    pub(super) fn fences(&self) -> Path {
        let (grid, mut path) = (self.grid, Path::default());
        grid.fences(self.surface)
            .filter(|&(at, side)| !self.is_way_back(at, side))
            .for_each(|(at, side)| path.add(self.edge(at, side)));
        for y in (1..grid.floors()).map(|floor| floor * grid.floor_height() - 1) {
            for at in (0..grid.width()).map(|x| Point::new(x, y)) {
                let below = self.surface.sides().filter(|&side| self.surface.in_array(at, side).delta().1 > 0);
                below.for_each(|side| path.add(self.edge(at, side)));
            }
        }
        path
    }

    /// The steps that have a kind: along those that are cheaper than their tiles, as a road is, and across the others,
    /// as a river or a door is.
    pub(super) fn roads_and_crossings(&self) -> [Path; 2] {
        let (grid, [mut roads, mut crossings]) = (self.grid, [Path::default(), Path::default()]);
        let is_repeat = |&(at, side): &(Point, Direction)| {
            self.is_way_back(at, side) && grid.step_kind(self.surface.step(at, side), side.opposite()) > 0
        };
        for (at, side) in grid.steps_with_kinds().filter(|step| !is_repeat(step)) {
            match (grid.step(at, side), grid.cost(self.surface.step(at, side))) {
                (Some(step @ 1..), Some(tile)) if step < tile => {
                    roads.add(Side::Line(self.centre(at), self.beyond(at, side)))
                }
                _ if self.surface.sides().has(side) => crossings.add(self.edge(at, side)),
                _ => {}
            }
        }
        [roads, crossings]
    }

    /// Whether a step is the second of two that lie on each other. A path that drew both would fold into a dot.
    fn is_way_back(&self, at: Point, side: Direction) -> bool {
        side as u8 >= Direction::South as u8 && !self.surface.outward(at).has(self.surface.in_array(at, side))
    }

    fn edge(&self, at: Point, side: Direction) -> Side {
        let bearing = bearing(self.centre(at), self.beyond(at, side));
        let middle = toward(self.centre(at), bearing, 0.5);
        let half = if self.surface.stagger.is_some() { 0.5 / ROOT_3 } else { 0.5 };
        Side::Line(toward(middle, bearing + TAU / 4.0, -half), toward(middle, bearing + TAU / 4.0, half))
    }

    /// A chevron on each one-way tile, and an arrow from a ring for each link.
    pub(super) fn wiring(&self) -> Path {
        let mut path = Path::default();
        for (at, way) in self.grid.one_way_tiles().filter(|&(at, _)| self.grid.is_open(at)) {
            let bearing = bearing(self.centre(at), self.beyond(at, way));
            add_barbs(&mut path, toward(self.centre(at), bearing, BARB / 2.0), bearing);
        }
        for (from, to, _) in self.grid.links() {
            let (from, to) = (self.centre(from), self.centre(to));
            let bearing = bearing(from, to);
            path.add_disc(from, LINK_RING);
            path.add(Side::Line(toward(from, bearing, LINK_RING), to));
            add_barbs(&mut path, to, bearing);
        }
        path
    }

    /// Where a step leads on the page, even if it crosses a joined edge.
    fn beyond(&self, from: Point, way: Direction) -> Spot {
        let (spot, to) = (self.surface.spot(from), from.step(self.surface.in_array(from, way)));
        // Two tiles on, a row or a column is shifted as this one is, and none is off the top or the left.
        let (far_from, far_to) = (self.surface.spot(from.shifted(2, 2)), self.surface.spot(to.shifted(2, 2)));
        self.place((spot.0 + far_to.0 - far_from.0, spot.1 + far_to.1 - far_from.1))
    }

    /// Adds a step of a route. Across a joined edge, it leaves the page and comes back.
    pub(super) fn add_step(&self, from: Point, to: Point, walked: &mut Path, jumped: &mut Path) {
        let line = Side::Line(self.centre(from), self.centre(to));
        let (columns, rows) = from.gap(to);
        let round_the_edge = Direction::ALL.into_iter().find(|&way| self.surface.step(from, way) == to);
        match round_the_edge {
            _ if columns.max(rows) <= 1 => walked.add(line),
            Some(way) => {
                let (start, end) = (self.centre(from), self.centre(to));
                let bearing = bearing(start, self.beyond(from, way));
                walked.add(Side::Line(start, toward(start, bearing, STUB)));
                walked.add(Side::Line(toward(end, bearing, -STUB), end));
            }
            None if self.grid.has_link(from, to) => jumped.add(line),
            None => walked.add(line),
        }
    }
}

/// In radians, clockwise from the top.
fn bearing(from: Spot, to: Spot) -> f64 {
    (to.0 - from.0).atan2(from.1 - to.1)
}

fn toward(from: Spot, bearing: f64, length: f64) -> Spot {
    (from.0 + length * bearing.sin(), from.1 - length * bearing.cos())
}

fn add_barbs(path: &mut Path, tip: Spot, bearing: f64) {
    path.add(Side::Line(toward(tip, bearing + 0.4 * TAU, BARB), tip));
    path.add(Side::Line(tip, toward(tip, bearing - 0.4 * TAU, BARB)));
}
