//! One list of shapes for a scene, which SVG, PNG and PDF all paint.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::palette::{self, Colour};
use super::scene::Scene;
use super::tile_rows::{code, ground};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::map::either::{MapRef, Sealed};
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::maze::Maze;
use crate::map::maze::outline::{Side, Spot};
use crate::map::maze::topology::Shape;

/// Sizes, in cells.
pub(crate) const MARGIN: f64 = 1.0;
pub(crate) const WALL_WIDTH: f64 = 0.125;
const ROUTE_WIDTH: f64 = 0.3;
const MARK_RADIUS: f64 = 0.29;

#[derive(Clone, Copy)]
pub(crate) enum Verb {
    Move(Spot),
    Line(Spot),
    Curve(Spot, Spot, Spot),
    Close,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Paint {
    Fill,
    /// A line of this width. Its ends and joins are round, or else square.
    Stroke {
        width: f64,
        is_round: bool,
    },
}

pub(crate) struct Figure {
    pub(crate) path: Path,
    pub(crate) paint: Paint,
    pub(crate) colour: Colour,
}

pub(crate) struct Drawing {
    /// The maze runs from (0, 0) to here. Painters add the margin.
    pub(crate) extent: Spot,
    /// From the back to the front.
    pub(crate) figures: Vec<Figure>,
}

#[derive(Default)]
pub(crate) struct Path {
    verbs: Vec<Verb>,
    /// Where the pen is, and where its last straight line began.
    pen: Option<(Spot, Option<Spot>)>,
}

fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-6
}

impl Path {
    /// Draws a side. Where it goes on from the last one the pen stays down, and a straight line is only made longer.
    fn add(&mut self, side: Side) {
        let from = side.at(0.0);
        let to = side.at(1.0);
        let pen = self.pen.filter(|(pen, _)| is_near(pen.0, from.0) && is_near(pen.1, from.1));
        if pen.is_none() {
            self.verbs.push(Verb::Move(from));
        }
        let Side::Arc { radius, from: first, to: last, .. } = side else {
            let is_in_line = |&(x, y): &Spot| is_near((from.0 - x) * (to.1 - y), (from.1 - y) * (to.0 - x));
            let began = pen.and_then(|(_, began)| began).filter(is_in_line);
            if began.is_some() {
                self.verbs.pop();
            }
            self.verbs.push(Verb::Line(to));
            self.pen = Some((to, began.or(Some(from))));
            return;
        };
        // A cubic curve is true to a circle for up to a quarter turn.
        let pieces = ((last - first).abs() * 4.0).ceil().max(1.0);
        let handle = 4.0 / 3.0 * ((last - first) / pieces * TAU / 4.0).tan() * radius;
        let toward = |fraction: f64, length: f64| {
            let (x, y) = side.at(fraction);
            let (sin, cos) = ((first + (last - first) * fraction) * TAU).sin_cos();
            (x + length * cos, y + length * sin)
        };
        for (start, end) in (0..pieces as u32).map(|piece| (f64::from(piece) / pieces, f64::from(piece + 1) / pieces)) {
            self.verbs.push(Verb::Curve(toward(start, handle), toward(end, -handle), side.at(end)));
        }
        self.pen = Some((to, None));
    }

    /// The verbs in pieces of about this many, each of which begins by putting the pen down.
    pub(crate) fn chunks(&self, length: usize) -> impl Iterator<Item = &[Verb]> {
        let mut rest = &self.verbs[..];
        std::iter::from_fn(move || {
            let end = (length..rest.len()).find(|&index| matches!(rest[index], Verb::Move(_))).unwrap_or(rest.len());
            rest.split_off(..end).filter(|chunk| !chunk.is_empty())
        })
    }

    fn add_outline(&mut self, sides: impl IntoIterator<Item = Side>) {
        for side in sides {
            self.add(side);
        }
        self.verbs.push(Verb::Close);
        self.pen = None;
    }

    fn add_polygon(&mut self, corners: &[Spot]) {
        self.add_outline(corners.windows(2).map(|pair| Side::Line(pair[0], pair[1])));
    }
}

impl Drawing {
    pub(crate) fn of(scene: &Scene<'_>) -> Result<Self> {
        let level = &scene.level;
        let heat = scene.heat()?;
        let mut drawing = Self { extent: (level.width().into(), level.height().into()), figures: Vec::new() };
        let mut route = Path::default();
        let centre = |at: Point| {
            level.maze().map_or((f64::from(at.x) + 0.5, f64::from(at.y) + 0.5), |maze| maze.topology().centre(at))
        };
        for step in scene.route.windows(2) {
            match level.maze() {
                Some(maze) => {
                    for side in maze.topology().walk(step[0], step[1]) {
                        route.add(side);
                    }
                }
                None => route.add(Side::Line(centre(step[0]), centre(step[1]))),
            }
        }
        // A tile has no thin wall to keep clear of, so its marks can fill more of it.
        let boldness = if level.grid().is_some() { 1.4 } else { 1.0 };
        match level.map_ref() {
            MapRef::Tiles(grid) => drawing.draw_tiles(grid, heat.as_deref()),
            MapRef::Cells(maze) => drawing.draw_cells(maze, heat.as_deref()),
        }
        drawing.push(route, Paint::Stroke { width: ROUTE_WIDTH * boldness, is_round: true }, palette::ROUTE);

        // The marks differ in shape as well as colour, for black-and-white printers and colour-blind eyes.
        let mut dot = Path::default();
        let mut stars = Path::default();
        let radius = MARK_RADIUS * boldness;
        if let Some(start) = level.start {
            dot.add_outline([Side::Arc { centre: centre(start), radius, from: 0.0, to: 1.0 }]);
        }
        for (x, y) in level.goals.iter().map(|&at| centre(at)) {
            stars.add_polygon(&std::array::from_fn::<_, 10, _>(|tip| {
                let reach = radius * [1.2, 0.6][tip % 2];
                let (sin, cos) = (tip as f64 / 10.0 * TAU).sin_cos();
                (x + reach * sin, y - reach * cos)
            }));
        }
        drawing.push(stars, Paint::Fill, palette::GOAL);
        drawing.push(dot, Paint::Fill, palette::START);
        Ok(drawing)
    }

    fn push(&mut self, path: Path, paint: Paint, colour: Colour) {
        if !path.verbs.is_empty() {
            self.figures.push(Figure { path, paint, colour });
        }
    }

    /// Each colour is one path, so that no seam shows between its rectangles.
    fn draw_tiles(&mut self, grid: &Grid, heat: Option<&[u8]>) {
        let mut paths = BTreeMap::<u8, Path>::new();
        for y in 0..grid.height() {
            let code_at = |x| {
                if grid.is_open((x, y)) { ground(grid, heat, grid.layout().slot(Point::new(x, y))) } else { code::WALL }
            };
            let mut left = 0;
            while left < grid.width() {
                let right = (left..grid.width()).find(|&x| code_at(x) != code_at(left)).unwrap_or(grid.width());
                let x0 = left.into();
                let x1 = right.into();
                let y0 = y.into();
                let y1 = (y + 1).into();
                if code_at(left) != code::FLOOR {
                    paths.entry(code_at(left)).or_default().add_polygon(&[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]);
                }
                left = right;
            }
        }
        for (code, path) in paths.into_iter().rev() {
            self.push(path, Paint::Fill, colour_of(code));
        }
    }

    fn draw_cells(&mut self, maze: &Maze, heat: Option<&[u8]>) {
        let topology = maze.topology();
        self.extent = topology.extent();
        let mut bands = BTreeMap::<u8, Path>::new();
        for (slot, band) in heat.into_iter().flatten().copied().enumerate().filter(|&(_, band)| band > 0) {
            bands
                .entry(band)
                .or_default()
                .add_outline(maze.sides(slot).map(|side| topology.side(maze.point(slot), side)));
        }
        for (band, path) in bands {
            // A hairline of the same colour covers the seams between bands.
            let hairline = Path { verbs: path.verbs.clone(), pen: None };
            self.push(path, Paint::Fill, palette::heat(band));
            self.push(hairline, Paint::Stroke { width: WALL_WIDTH / 2.0, is_round: true }, palette::heat(band));
        }

        // Going through one direction at a time, along its line, lets neighbouring walls join into one stroke.
        let mut walls = Path::default();
        let layout = maze.layout();
        for side in Direction::ALL {
            let by_columns = matches!(side, Direction::East | Direction::West);
            let order = if by_columns { layout.transposed() } else { layout };
            let cells =
                Point::all(order.width, order.height).map(|at| if by_columns { Point::new(at.y, at.x) } else { at });
            for at in cells.filter(|&at| topology.contains(at)) {
                let slot = layout.slot(at);
                let is_ours = || topology.ownership(slot, side).is_some() || !topology.neighbours(slot).has(side);
                if maze.sides(slot).has(side) && is_ours() && maze.has_wall(at, side) {
                    walls.add(match topology.side(at, side) {
                        Side::Line(from, to) if side >= Direction::South => Side::Line(to, from),
                        Side::Arc { centre, radius, from, to } => {
                            Side::Arc { centre, radius, from: from.min(to), to: from.max(to) }
                        }
                        line => line,
                    });
                }
            }
        }
        self.push(walls, Paint::Stroke { width: WALL_WIDTH, is_round: maze.shape() != Shape::Square }, palette::WALL);
    }

    /// The width and the height, with the margin.
    pub(crate) fn size(&self) -> Spot {
        (self.extent.0 + 2.0 * MARGIN, self.extent.1 + 2.0 * MARGIN)
    }

    /// Pixels for a cell, such that the picture suits a screen. A multiple of 16 gives walls of whole pixels.
    pub(crate) fn usual_cell_pixels(&self) -> u32 {
        match self.extent.0.max(self.extent.1) {
            ..=16.0 => 48,
            ..=50.0 => 32,
            ..=130.0 => 16,
            _ => 8,
        }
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

/// Builds the path of a painting library from verbs. Those that we use name their methods alike.
#[cfg(any(feature = "pictures", feature = "pdf"))]
macro_rules! build_path {
    ($builder:expr, $verbs:expr) => {{
        use $crate::draw::drawing::Verb;
        let mut builder = $builder;
        for verb in $verbs {
            match *verb {
                Verb::Move((x, y)) => builder.move_to(x as f32, y as f32),
                Verb::Line((x, y)) => builder.line_to(x as f32, y as f32),
                Verb::Curve((x1, y1), (x2, y2), (x, y)) => {
                    builder.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
                }
                Verb::Close => builder.close(),
            }
        }
        builder.finish()
    }};
}

#[cfg(any(feature = "pictures", feature = "pdf"))]
pub(crate) use build_path;
