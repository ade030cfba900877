//! One agent of a crowd.

use crate::base::geometry::Point;
use crate::map::grid::Grid;

/// Names an agent of a [`Crowd`](super::Crowd). A name is never used again after its agent is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Agent(pub(super) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guidance {
    /// It has yet to be told the way.
    Awaited,
    /// It follows the table for its goal, apart from any detour.
    Table,
    /// It has a route of its own.
    Route,
    /// Its goal could not be reached.
    NoWay,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) id: Agent,
    pub(super) at: Point,
    pub(super) goal: Point,
    /// Which of the crowd's kinds of unit it is, and how wide that is.
    pub(super) kind: u32,
    pub(super) size: u32,
    pub(super) is_held: bool,
    pub(super) guidance: Guidance,
    /// Which table it follows. `None` too if it has just been loaded.
    pub(super) table: Option<u32>,
    /// Its route or its detour, from the end to where it is.
    pub(super) way: Vec<Point>,
    pub(super) clocks: Clocks,
    /// How many long ways round it has taken to this goal.
    pub(super) detours: u8,
    /// The nearest that it has come to its goal: by a table the tile, and by a route the steps that were left.
    pub(super) nearest: (Point, u32),
}

/// Counts of steps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clocks {
    /// Since it was last on its goal, which is its priority.
    pub(super) waited: u32,
    /// For which it has awaited guidance.
    pub(super) queued: u32,
    /// Since it was on its goal or came nearer than ever.
    pub(super) stalled: u32,
    /// What that was when it last looked for a long way round.
    pub(super) looked: u32,
}

impl Member {
    pub(super) fn new(id: Agent, at: Point, goal: Point, kind: u32, size: u32) -> Self {
        Self {
            id,
            at,
            goal,
            kind,
            size,
            is_held: false,
            guidance: Guidance::Awaited,
            table: None,
            way: Vec::new(),
            clocks: Clocks::default(),
            detours: 0,
            nearest: (at, u32::MAX),
        }
    }

    #[inline]
    pub(super) fn forget_the_way(&mut self) {
        self.guidance = Guidance::Awaited;
        self.table = None;
        self.way.clear();
        self.nearest = (self.at, u32::MAX);
    }

    pub(super) fn take_route(&mut self, points: &[Point]) {
        self.forget_the_way();
        self.guidance = Guidance::Route;
        self.way.extend(points.iter().rev());
        if points[0] != self.at {
            self.way.push(self.at);
        }
        self.nearest.1 = self.way.len() as u32;
    }
}

/// The tiles on the map that a unit covers at a position.
///
/// One that lies across an edge keeps its tiles beyond it when the edges are parted, so nobody is under it if they are
/// joined again.
#[inline]
pub(super) fn footprint(grid: &Grid, at: Point, size: u32) -> impl Iterator<Item = Point> + use<> {
    let (width, height, is_on_map) = (grid.width(), grid.floor_height(), grid.layout().contains(at));
    let y = grid.floor_of(at).0.y;
    let wrapped = |place: u32, side: u32| place.checked_sub(side).unwrap_or(place);
    let parts = Point::all(size.min(width), size.min(height)).take_while(move |_| is_on_map);
    parts.map(move |part| Point::new(wrapped(at.x + part.x, width), at.y - y + wrapped(y + part.y, height)))
}
