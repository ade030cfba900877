//! One list of shapes for a scene, which SVG, PNG and PDF all paint.

use super::ends::{self, Door, End};
use super::figure::{Figures, Paint};
use super::palette::{self, PAPER};
use super::path::Path;
use super::pens::{Pens, WALL_WIDTH};
use super::scene::Scene;
use super::style::{Marks, Style};
use super::tiles::Tiles;
use super::{bends, letters, silhouette, tubes, walls};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::level::Silhouette;
use crate::map::maze::Maze;
use crate::map::maze::outline::{Side, Spot};
use crate::map::maze::topology::Shape;

/// Sizes, in cells.
pub(crate) const MARGIN: f64 = 1.0;
const MARK_RADIUS: f64 = 0.29;
const HALO_RADIUS: f64 = 1.4;

pub(crate) struct Drawing {
    /// The maze runs from (0, 0) to here. Painters add the margin.
    pub(crate) extent: Spot,
    pub(crate) figures: Figures,
    /// Whether some lines are what shows of a wide one round a narrower, so that neither may be rounded to whole pixels.
    pub(super) is_layered: bool,
}

/// What a page asks of a drawing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Print {
    /// In cells, the thinnest line that will print.
    pub(crate) least_line: f64,
    /// Whether an end deep inside the maze is shaded, so that it can be found.
    pub(crate) has_halos: bool,
}

#[cfg(feature = "pdf")]
impl Scene<'_> {
    /// How far the drawing can reach beyond the extent, on each side.
    pub(crate) fn overhang(&self) -> f64 {
        let has_arrows = self.style.marks == Marks::Arrows;
        if self.has_outline() || has_arrows { MARGIN } else { 0.2 }
    }
}

impl Drawing {
    pub(crate) fn of(scene: &Scene<'_>) -> Result<Self> {
        Self::for_print(scene, Print::default())
    }

    pub(crate) fn for_print(scene: &Scene<'_>, print: Print) -> Result<Self> {
        let pens = Pens::of(scene, print.least_line);
        let is_layered = pens.tube.is_some() || scene.has_outline();
        let mut drawing = Self { extent: scene.level.extent(), figures: Figures::default(), is_layered };
        if let Some(maze) = scene.level.maze() {
            drawing.draw_cells(scene, maze, print, &pens)?;
        }
        if let Some(grid) = scene.level.grid() {
            drawing.draw_tiles(scene, &Tiles::new(grid, scene.level.moves), &pens)?;
        }
        Ok(drawing)
    }

    fn draw_tiles(&mut self, scene: &Scene<'_>, tiles: &Tiles<'_>, pens: &Pens) -> Result<()> {
        // A tile has no thin wall to keep clear of, so its marks can fill more of it.
        const BOLDNESS: f64 = 1.4;
        let figures = &mut self.figures;
        if pens.floor != PAPER {
            let (width, height) = self.extent;
            let mut floor = Path::default();
            floor.add_polygon(&[(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]);
            figures.push(floor, Paint::Fill, pens.floor);
        }
        for (colour, path) in tiles.ground(scene.heat()?.as_deref()) {
            figures.push(path, Paint::Fill, pens.tone(colour));
        }
        let mut route = Path::default();
        let mut jumps = Path::default();
        scene.route.windows(2).for_each(|step| tiles.add_step(step[0], step[1], &mut route, &mut jumps));
        let stroke = |width: f64| Paint::round(width.max(pens.least));
        figures.push(tiles.outlines(), stroke(WALL_WIDTH / 3.0), pens.tone(palette::OUTLINE));
        let [roads, crossings] = tiles.roads_and_crossings();
        figures.push(roads, stroke(WALL_WIDTH * BOLDNESS), pens.tone(palette::ROAD));
        figures.push(crossings, stroke(WALL_WIDTH * BOLDNESS), pens.tone(palette::CROSSING));
        figures.push(tiles.fences(), stroke(WALL_WIDTH * BOLDNESS), pens.tone(palette::WALL));
        figures.push(route, stroke(pens.route * BOLDNESS), pens.answer);
        figures.push(jumps, stroke(pens.route * 0.8), pens.answer);
        figures.push(tiles.wiring(), stroke(WALL_WIDTH * 0.7), pens.tone(palette::WIRING));
        self.draw_ends(scene, |at| End { centre: tiles.centre(at), door: None }, MARK_RADIUS * BOLDNESS, pens);
        Ok(())
    }

    fn draw_cells(&mut self, scene: &Scene<'_>, maze: &Maze, print: Print, pens: &Pens) -> Result<()> {
        let heat = scene.heat()?;
        let end = |at: Point| End { centre: maze.topology().centre(at), door: Door::at(maze, at) };
        let ends: Vec<Point> = scene.level.start.iter().chain(&scene.level.goals).copied().collect();
        let mut ways = Figures::default();
        let mut word = None;
        match &scene.level.silhouette {
            Some(Silhouette::Picture(mask)) => ways = silhouette::draw(mask, maze, pens, &mut self.figures)?,
            Some(Silhouette::Letters(letters)) => word = Some(&**letters),
            None => {}
        }
        if pens.tube.is_none() {
            walls::draw_floor(maze, heat.as_deref(), scene.has_outline(), pens, &mut self.figures);
        }
        if let Some(word) = word.filter(|_| heat.is_none()) {
            letters::shade(word, maze, pens, &mut self.figures);
        }
        if print.has_halos && scene.route.is_empty() && maze.shape() != Shape::Circle {
            self.draw_halos(ends.iter().map(|&at| end(at)), pens);
        }
        match pens.tube {
            Some(width) => tubes::draw(maze, &ends, width, heat.as_deref(), pens, &mut self.figures),
            None => walls::draw_walls(maze, pens, &mut self.figures),
        }
        if let Some(word) = word.filter(|_| pens.tube.is_none()) {
            letters::edge(word, maze, pens, &mut self.figures);
        }
        self.figures.0.append(&mut ways.0);

        let gap = (pens.tube.unwrap_or(0.0) + pens.route) / 2.0;
        let steps = scene.route.windows(2).flat_map(|step| tubes::step(maze, step[0], step[1], gap));
        // Arrows stand outside, so the route goes on to meet them.
        let route_ends = [scene.route.first(), scene.route.last()].into_iter().flatten();
        let doors = route_ends.filter_map(|&at| Door::at(maze, at)).filter(|_| scene.style.marks == Marks::Arrows);
        let route =
            bends::path_of(steps.chain(doors.map(|door| Side::Line(door.centre, door.middle))), pens.is_rounded);
        self.figures.push(route, Paint::round(pens.route), pens.answer);
        let radius = match pens.tube {
            Some(width) => 0.36 * (width - 2.0 * pens.line),
            None if scene.style == Style::default() => MARK_RADIUS,
            // The tips of a star keep clear of the walls, which may be of its own colour.
            None => {
                MARK_RADIUS.min((if maze.shape() == Shape::Triangle { 0.35 } else { 0.45 } - pens.line / 2.0) / 1.2)
            }
        };
        self.draw_ends(scene, end, radius, pens);
        Ok(())
    }

    fn draw_halos(&mut self, ends: impl Iterator<Item = End>, pens: &Pens) {
        let (width, height) = self.extent;
        let is_deep = |&(x, y): &Spot| x.min(y).min(width - x).min(height - y) > 4.0 * HALO_RADIUS;
        let mut halos = Path::default();
        for centre in ends.filter(|end| end.door.is_none()).map(|end| end.centre).filter(is_deep) {
            halos.add_disc(centre, HALO_RADIUS);
        }
        self.figures.push(halos, Paint::Fill, palette::mix(PAPER, pens.goal, 0.16));
    }

    fn draw_ends(&mut self, scene: &Scene<'_>, end: impl Fn(Point) -> End, radius: f64, pens: &Pens) {
        let goals = scene.level.goals.iter().map(|&at| end(at));
        ends::draw(scene.level.start.map(&end), goals, scene.style.marks, radius, pens, &mut self.figures);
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
            _ if self.is_layered => 16,
            _ => 8,
        }
    }
}
