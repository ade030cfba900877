//! One list of shapes for a scene, which SVG, PNG and PDF all paint.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::rc::Rc;

use super::palette::{self, Colour};
use super::path::Path;
use super::scene::Scene;
use super::tiles::Tiles;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::map::either::{MapRef, Sealed};
use crate::map::graph::Graph;
use crate::map::maze::Maze;
use crate::map::maze::outline::{Side, Spot};
use crate::map::maze::topology::Shape;

/// Sizes, in cells.
pub(crate) const MARGIN: f64 = 1.0;
pub(crate) const WALL_WIDTH: f64 = 0.125;
const ROUTE_WIDTH: f64 = 0.3;
const MARK_RADIUS: f64 = 0.29;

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
    pub(crate) path: Rc<Path>,
    pub(crate) paint: Paint,
    pub(crate) colour: Colour,
}

pub(crate) struct Drawing {
    /// The maze runs from (0, 0) to here. Painters add the margin.
    pub(crate) extent: Spot,
    /// From the back to the front.
    pub(crate) figures: Vec<Figure>,
}

impl Drawing {
    pub(crate) fn of(scene: &Scene<'_>) -> Result<Self> {
        let level = &scene.level;
        let heat = scene.heat()?;
        let mut drawing = Self { extent: (level.width().into(), level.height().into()), figures: Vec::new() };
        let mut route = Path::default();
        // A tile has no thin wall to keep clear of, so its marks can fill more of it.
        let boldness = if level.grid().is_some() { 1.4 } else { 1.0 };
        let stroke = |width| Paint::Stroke { width, is_round: true };
        match level.map_ref() {
            MapRef::Tiles(grid) => {
                let tiles = Tiles::new(grid, level.moves);
                let mut jumps = Path::default();
                scene.route.windows(2).for_each(|step| tiles.add_step(step[0], step[1], &mut route, &mut jumps));
                drawing.draw_tiles(&tiles, heat.as_deref());
                drawing.push(route, stroke(ROUTE_WIDTH * boldness), palette::ROUTE);
                drawing.push(jumps, stroke(ROUTE_WIDTH * 0.8), palette::ROUTE);
                drawing.push(tiles.wiring(), stroke(WALL_WIDTH * 0.7), palette::WIRING);
            }
            MapRef::Cells(maze) => {
                for side in scene.route.windows(2).flat_map(|step| maze.topology().walk(step[0], step[1])) {
                    route.add(side);
                }
                drawing.draw_cells(maze, heat.as_deref());
                drawing.push(route, stroke(ROUTE_WIDTH), palette::ROUTE);
            }
        }
        let centre = |at: Point| match level.map_ref() {
            MapRef::Tiles(grid) => Tiles::new(grid, level.moves).centre(at),
            MapRef::Cells(maze) => maze.topology().centre(at),
        };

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

    fn push(&mut self, path: impl Into<Rc<Path>>, paint: Paint, colour: Colour) {
        let path = path.into();
        if !path.is_empty() {
            self.figures.push(Figure { path, paint, colour });
        }
    }

    fn draw_tiles(&mut self, tiles: &Tiles<'_>, heat: Option<&[u8]>) {
        self.extent = tiles.extent();
        for (colour, path) in tiles.ground(heat) {
            self.push(path, Paint::Fill, colour);
        }
        self.push(tiles.outlines(), Paint::Stroke { width: WALL_WIDTH / 3.0, is_round: true }, palette::OUTLINE);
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
            let path = Rc::new(path);
            self.push(path.clone(), Paint::Fill, palette::heat(band));
            self.push(path, Paint::Stroke { width: WALL_WIDTH / 2.0, is_round: true }, palette::heat(band));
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
