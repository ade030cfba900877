//! A walk from one position to another.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::cost::Cost;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::cell_tiles::{tile_of, walk_in_tiles};
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::map::maze::Maze;
use crate::map::maze::topology::Shape;
use crate::map::unit::Body;
use crate::store::revision::Revision;

/// Every position of a walk, with both its ends, in the units of the map that it was found on: tiles or cells.
///
/// Routes are equal if they pass the same positions at the same cost.
#[derive(Clone, Debug)]
#[doc(alias("path"))]
pub struct Route {
    pub(crate) points: Vec<Point>,
    pub(crate) cost: Cost,
    pub(crate) moves: Moves,
    pub(crate) unit: Body,
    /// What its query avoided.
    pub(crate) avoided: Vec<Point>,
    pub(super) checked: Checked,
    /// The shape of the cells, if it was found on a maze.
    pub(crate) cells: Option<Shape>,
    /// The heading of each step, on a maze whose coordinates cannot tell it.
    pub(crate) headings: Vec<Direction>,
}

/// The last grid on which a route was known to hold, and from which step on.
#[derive(Debug, Default)]
pub(super) struct Checked(Mutex<(Revision, usize)>);

impl Checked {
    fn whole_on(revision: Revision) -> Self {
        Self(Mutex::new((revision, 0)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, (Revision, usize)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Checked {
    fn clone(&self) -> Self {
        Self(Mutex::new(*self.lock()))
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.points == other.points && self.cost == other.cost && self.cells == other.cells
    }
}

impl Eq for Route {}

impl Route {
    pub(crate) fn empty() -> Self {
        Self {
            points: Vec::new(),
            cost: Cost::default(),
            moves: Moves::Four,
            unit: Body::default(),
            avoided: Vec::new(),
            checked: Checked::default(),
            cells: None,
            headings: Vec::new(),
        }
    }

    /// Forgets the walk, and takes note of what the next one is found on.
    #[inline]
    pub(crate) fn reset(&mut self, map: MapRef<'_>, moves: Moves) {
        self.points.clear();
        self.headings.clear();
        self.moves = moves;
        self.unit = Body::default();
        self.avoided.clear();
        self.checked = Checked::whole_on(map.revision());
        self.cells = match map {
            MapRef::Tiles(_) => None,
            MapRef::Cells(maze) => Some(maze.shape()),
        };
    }

    /// Follows [`reset`](Self::reset).
    #[inline]
    pub(super) fn set_unit(&mut self, unit: &Body, avoided: &[Point]) {
        self.unit.clone_from(unit);
        self.avoided.extend_from_slice(avoided);
    }

    pub(super) fn note_headings(&mut self, maze: &Maze) {
        self.headings.clear();
        if maze.shape() == Shape::Square && !maze.is_woven() {
            return;
        }
        let graph = Graph::of_maze(maze);
        for step in self.points.windows(2) {
            let (from, to) = (maze.layout().slot(step[0]), maze.layout().slot(step[1]));
            // A circle has several names for its one outward direction.
            let is_outward = maze.shape() == Shape::Circle && step[1].y > step[0].y;
            self.headings.extend(if is_outward { Some(Direction::South) } else { graph.direction_between(from, to) });
        }
    }

    /// The positions in order. There is always at least one.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The [`points`](Self::points), to keep.
    pub fn into_points(self) -> Vec<Point> {
        self.points
    }

    /// The number of moves.
    pub fn steps(&self) -> usize {
        self.points.len() - 1
    }

    /// What the walk costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The start, each position where the route turns, and the end. Going round a ring of a circle is no turn.
    ///
    /// Where it takes a link or crosses a joined edge, the positions before and after are both waypoints.
    pub fn waypoints(&self) -> Vec<Point> {
        let mut waypoints = Vec::new();
        let mut last_heading = None;
        let is_plain = self.headings.is_empty() && self.moves.stagger().is_none();
        let packed = |at: Point| u64::from(at.y) << 32 | u64::from(at.x);
        // Most steps repeat the last, which is quicker to see than their heading.
        let mut straight_on = 0;
        for (step, pair) in self.points.windows(2).enumerate() {
            let offset = packed(pair[1]).wrapping_sub(packed(pair[0]));
            if offset == straight_on && offset != 0 {
                continue;
            }
            let heading = self.heading(step);
            straight_on = if is_plain && heading.is_some() { offset } else { 0 };
            if heading.is_none() || heading != last_heading {
                waypoints.push(self.points[step]);
            }
            last_heading = heading;
        }
        waypoints.push(self.points[self.steps()]);
        waypoints
    }

    /// `None` for a jump: through a link, or across a joined edge.
    #[inline]
    pub(super) fn heading(&self, step: usize) -> Option<Direction> {
        self.headings.get(step).copied().or_else(|| self.moves.heading(self.points[step], self.points[step + 1]))
    }

    /// The same walk on [`Level::to_grid`](crate::Level::to_grid). Through a maze of cells it has twice the steps.
    ///
    /// # Errors
    /// If it was found on a maze whose cells are not square, or on a weave.
    pub fn to_tiles(&self) -> Result<Route> {
        match self.cells {
            None => Ok(self.clone()),
            Some(Shape::Square) if !self.headings.is_empty() => {
                Err(Error::invalid("a route in tiles has no way over and under, and this is a weave maze"))
            }
            Some(Shape::Square) => {
                let avoided = self.avoided.iter().copied().map(tile_of).collect();
                Ok(Self { points: walk_in_tiles(&self.points), cost: self.cost.times(2), avoided, ..Self::empty() })
            }
            Some(shape) => {
                Err(Error::invalid(format!("a route in tiles needs square cells, and this is a {shape} maze")))
            }
        }
    }
}

/// What a walk of legal steps costs.
pub(crate) fn cost_of(graph: &Graph<'_>, points: &[Point]) -> Cost {
    points.windows(2).map(|step| graph.cost_between(step[0], step[1])).fold(Cost::default(), std::ops::Add::add)
}

/// What a walk from an open position costs, if each of its steps is legal.
pub(crate) fn cost_if_legal(graph: &Graph<'_>, mut points: impl Iterator<Item = Point>) -> Option<Cost> {
    let mut slot = graph.layout().slot(points.next()?);
    points.try_fold(Cost::default(), |total, to| {
        let (next, cost) = graph.moves_from(slot).filter(|&(next, _)| graph.point(next) == to).min()?;
        slot = next;
        Some(total + cost)
    })
}

/// Appends the tiles after `from` up to `to`, along the two straight lines that meet at `bend`.
#[inline]
pub(crate) fn push_leg(points: &mut Vec<Point>, from: Point, bend: Point, to: Point) {
    for (from, to) in [(from, bend), (bend, to)] {
        let (columns, rows) = from.gap(to);
        let (dx, dy) = from.direction_to(to).map_or((0, 0), Direction::delta);
        let mut at = from;
        points.extend((0..columns.max(rows)).map(|_| {
            at = at.shifted(dx, dy);
            at
        }));
    }
}
