//! A maze as text with a route drawn in. `marks` finds what was drawn, and this puts it in order.
//!
//! Marks that join the start to a goal by legal moves are never taken for a wrong route. Either a legal order is found,
//! or the error says that the order cannot be told.

mod cycle_cover;
mod marks;
mod network;

use std::collections::HashSet;

use self::marks::Marks;
use self::network::{Move, Network};
use crate::base::cost::Cost;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::base::wording::Wording;
use crate::map::graph::Graph;
use crate::map::level::Level;

/// `None` if the text does not show this level.
pub(super) fn read(text: &str, level: &Level, moves: Moves, start: Point) -> Option<Result<Vec<Point>>> {
    // Either kind of maze can be drawn as the other.
    if let Some(cells) = marks::has_walls_between_cells(text).then(|| level.to_cells()).flatten()
        && let Some(marks) = marks::in_cells(text, &cells)
    {
        let marks = if level.maze().is_some() { marks } else { marks.on_tiles(&cells) };
        return Some(Drawing::new(level, moves, start, marks).route());
    }
    let tiles = level.to_tiles().ok()?;
    let mut marks = marks::in_tiles(text, &tiles)?;
    if level.maze().is_none() {
        return Some(Drawing::new(level, moves, start, marks).route());
    }
    // The tiles between cells say which way the route goes. Those in the outer wall are its doors.
    marks.shown.retain(|at| (1..tiles.width() - 1).contains(&at.x) && (1..tiles.height() - 1).contains(&at.y));
    let route = Drawing::new(&tiles, Moves::Four, level.tile(start), marks).route();
    Some(route.and_then(|route| in_cells(&route, level)))
}

/// A wall between two cells is left for the verdict to name. A post would vanish, and leave a step that may be legal.
fn in_cells(tiles: &[Point], level: &Level) -> Result<Vec<Point>> {
    if let Some(&post) = tiles.iter().find(|tile| (tile.x | tile.y) & 1 == 0) {
        let error = Error::malformed(Wording::about("the drawn route crosses the tile", post, "where walls meet"));
        return Err(error.with_fix("draw it through the cells and the gaps between them"));
    }
    Ok(tiles.iter().filter_map(|&tile| level.position(tile)).collect())
}

struct Drawing<'a> {
    level: &'a Level,
    moves: Moves,
    start: Point,
    goals: HashSet<Point>,
    marks: Marks,
}

impl<'a> Drawing<'a> {
    fn new(level: &'a Level, moves: Moves, start: Point, mut marks: Marks) -> Self {
        marks.shown.remove(&start);
        marks.hidden.remove(&start);
        // A route may pass one goal on its way to another.
        for &goal in &level.goals {
            marks.shown.remove(&goal);
            marks.hidden.insert(goal);
        }
        Self { level, moves, start, goals: level.goals.iter().copied().collect(), marks }
    }

    /// One line from the start through every mark. A right one comes first, and else one whose fault can be named.
    fn route(&self) -> Result<Vec<Point>> {
        let is_goal = |at| self.goals.contains(&at);
        let legal = Network::new(self.start, &self.marks, &is_goal, &|at| self.legal_moves(at));
        if let Some(line) = line(&legal) {
            return Ok(line);
        }
        if self.marks.shown.is_empty() {
            let error = Error::malformed("this is the maze, but no route is drawn in it");
            return Err(error.with_fix("mark each position of the route, as with *"));
        }
        let faulty = || {
            let line = |is_end: &dyn Fn(Point) -> bool, passes_walls: bool| {
                let moves_from = |at| if passes_walls { self.moves_through_walls(at) } else { self.legal_moves(at) };
                line(&Network::new(self.start, &self.marks, is_end, &moves_from))
            };
            line(&|_| true, false).or_else(|| line(&is_goal, true)).or_else(|| line(&|_| true, true))
        };
        let is_on_floor = self.marks.shown.iter().all(|&at| self.level.check_open("the mark", at).is_ok());
        let may_be_legal = is_on_floor && legal.reaches_an_end();
        (!may_be_legal).then(faulty).flatten().ok_or_else(|| no_line(legal.stray_mark()))
    }

    fn legal_moves(&self, at: Point) -> Vec<Move<Point>> {
        if self.level.check_open("the mark", at).is_err() {
            return Vec::new();
        }
        let graph = &Graph::new(self.level.map_ref(), self.moves);
        let slot = graph.layout().slot(at);
        let step = |heading| {
            let next = graph.step(slot, heading);
            Move { to: graph.point(next), cost: graph.step_cost(slot, heading, next), heading: Some(heading) }
        };
        let link = |(next, cost)| Move { to: graph.point(next), cost, heading: None };
        graph.exits(slot).map(step).chain(graph.links_from(slot).map(link)).collect()
    }

    fn moves_through_walls(&self, at: Point) -> Vec<Move<Point>> {
        let headings = Direction::ALL.into_iter().filter(|way| self.moves != Moves::Four || !way.is_diagonal());
        let step =
            |way: Direction| Move { to: at.step(way), cost: Cost::of_step(Moves::ALL[1], way, 1), heading: Some(way) };
        headings.map(step).collect()
    }
}

/// The quick ways come first. They also find the very order that a solver took.
fn line(network: &Network) -> Option<Vec<Point>> {
    let walk = network.cheapest_walk().or_else(|| network.depth_first_walk()).or_else(|| cycle_cover::walk(network))?;
    Some(walk.into_iter().map(|node| network.points[node]).collect())
}

fn no_line(stray_mark: Option<Point>) -> Error {
    let Some(at) = stray_mark else {
        return Error::ambiguous(
            "the order of the drawn marks cannot be told: no one line was found that passes each once",
        )
        .with_fix("mark one route and nothing else, or write it as positions or moves");
    };
    let cause = Wording::about("the drawn route has a gap: the mark at", at, "cannot be reached from the start");
    Error::malformed(cause).at(Place::Map(at)).with_fix("mark each position of one route, and nothing else")
}
