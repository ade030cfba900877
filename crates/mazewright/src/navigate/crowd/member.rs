//! One agent of a crowd.

use super::lane::NO_WINDOW;
use super::pace::Pace;
use super::window::Berth;
use crate::base::geometry::Point;
use crate::map::grid::Grid;

/// Names an agent of a [`Crowd`](super::Crowd). A name is never used again after its agent is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Agent(pub(super) u64);

/// Its number, which counts from 0 as agents are added.
impl From<Agent> for u64 {
    fn from(agent: Agent) -> Self {
        agent.0
    }
}

impl From<u64> for Agent {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum Guidance {
    /// It has yet to be told the way.
    Awaited,
    /// It follows the table for its goal, apart from any detour.
    Table,
    /// It has a route of its own.
    Route,
    /// Its goal could not be reached.
    NoWay,
    /// It follows a lane, apart from any detour.
    Lane,
    /// It has come up against those who stand round its goal, and looks for a place among them.
    Gathering,
    /// It has found one.
    Gathered,
}

/// An agent that is in the way for fewer steps than this is not worth a long way round.
pub(super) const PATIENCE: u32 = 8;
/// Each long way round counts as a fresh start, so an agent that took them for ever would never seem stuck.
pub(super) const MOST_DETOURS: u8 = 32;
/// Leeway is counted in so many parts of a cost of 1.
pub(super) const LEEWAY_UNIT: u64 = 16;
/// An agent on a lane may spend one part in so many of its walk on stepping round others.
pub(super) const LEEWAY_SHARE: u64 = 12;

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) id: Agent,
    pub(super) at: Point,
    pub(super) goal: Point,
    /// Which of the crowd's kinds of unit it is, and how wide that is.
    pub(super) kind: u32,
    pub(super) size: u32,
    pub(super) is_held: bool,
    /// Whether it was sent with a group, and has arrived once it stands near the goal.
    pub(super) is_ordered: bool,
    /// Whether it has been removed. It is cleared away before the next step.
    pub(super) is_gone: bool,
    pub(super) pace: Pace,
    pub(super) guidance: Guidance,
    /// Which table it follows. `None` too if it has just been loaded.
    pub(super) table: Option<u32>,
    /// Where it is on its lane, and the number of that window if it is known.
    pub(super) berth: Berth,
    pub(super) window: u32,
    /// What it may still spend on steps that are not on a cheapest way.
    pub(super) leeway: u32,
    /// The fewest steps that its lanes have had left.
    pub(super) least_left: u32,
    /// Above 0 if it has been asked to step aside: the steps that it is to wait once it has.
    pub(super) aside: u32,
    /// Of two that are stepping aside, the one that was asked later has the greater number.
    pub(super) retreat: u32,
    /// Whom it has stepped aside for, until that one has had time to pass.
    pub(super) owed_to: Option<Agent>,
    /// When its way should be looked at again, by the guides' clock, if an edit calls for that.
    pub(super) review: Option<u64>,
    /// Its route or its detour, from the end to where it is.
    pub(super) way: Vec<Point>,
    pub(super) clocks: Clocks,
    /// How many long ways round it has taken to this goal.
    pub(super) detours: u8,
    /// The nearest that it has come to its goal: by a table the tile, and otherwise its distance then.
    /// Once it has gathered, the tile where it did.
    pub(super) nearest: (Point, u32),
}

/// Counts of steps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clocks {
    /// Since it was last on its goal, which is its priority.
    pub(super) waited: u32,
    /// For which it has awaited guidance. Once it has gathered, since it looked for a nearer place.
    pub(super) queued: u32,
    /// Since it was on its goal or came nearer than ever.
    pub(super) stalled: u32,
    /// What that was when it last looked for a long way round.
    pub(super) looked: u32,
    /// Since its last move ended, if it keeps to the traffic's rules.
    pub(super) still: u32,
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
            is_ordered: false,
            is_gone: false,
            pace: Pace::default(),
            berth: Berth::default(),
            window: NO_WINDOW,
            leeway: 0,
            least_left: u32::MAX,
            aside: 0,
            retreat: 0,
            owed_to: None,
            review: None,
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
        self.window = NO_WINDOW;
        self.review = None;
        (self.aside, self.owed_to) = (0, None);
        self.way.clear();
        self.nearest = (self.at, u32::MAX);
    }

    pub(super) fn end_detour(&mut self) {
        self.way.clear();
        if matches!(self.guidance, Guidance::Lane | Guidance::Gathering) {
            self.nearest.1 = u32::MAX;
        }
    }

    /// It has been pushed off its lane, or out of its place.
    pub(super) fn lose_the_way(&mut self) {
        self.forget_the_way();
        self.detours = self.detours.saturating_add(1);
    }

    pub(super) fn have_no_way(&mut self) {
        self.forget_the_way();
        self.guidance = Guidance::NoWay;
    }

    /// Those who are alike in this can be guided together.
    #[inline]
    pub(super) fn group(&self) -> (u32, Point, bool) {
        (self.kind, self.goal, self.is_ordered)
    }

    #[inline]
    pub(super) fn has_arrived(&self) -> bool {
        (self.at == self.goal || self.is_ordered && self.guidance == Guidance::Gathered) && self.pace.left == 0
    }

    /// Whether it will stay where it is unless it is pushed.
    #[inline]
    pub(super) fn is_standing(&self) -> bool {
        let is_at_rest = self.at == self.goal || matches!(self.guidance, Guidance::Gathered | Guidance::NoWay);
        self.is_held || if self.is_yielding() { self.way.is_empty() } else { is_at_rest }
    }

    #[inline]
    pub(super) fn is_yielding(&self) -> bool {
        self.aside > 0
    }

    /// Whether it is still on its way to its place aside.
    #[inline]
    pub(super) fn is_retreating(&self) -> bool {
        self.is_yielding() && !self.way.is_empty()
    }

    /// Whether another may ask it to step aside. Two could otherwise send it to and fro between them for ever.
    #[inline]
    pub(super) fn may_be_moved_by(&self, other: &Member) -> bool {
        !self.is_held && !self.is_retreating() && self.owed_to.is_none_or(|first| other.id <= first)
    }

    /// Whether it waits for others and asks them to step aside, where the rest push.
    #[inline]
    pub(super) fn keeps_to_traffic(&self) -> bool {
        self.is_ordered || self.is_yielding() || self.guidance == Guidance::Gathering
    }

    pub(super) fn step_aside(&mut self, way: Vec<Point>, retreat: u32, wait: u32) {
        if matches!(self.guidance, Guidance::Route | Guidance::Awaited) {
            self.have_no_way();
        }
        (self.way, self.retreat, self.aside, self.clocks.still) = (way, retreat, wait, 0);
    }

    pub(super) fn end_wait(&mut self) {
        self.aside = 0;
        if self.guidance == Guidance::NoWay {
            self.lose_the_way();
        }
    }

    pub(super) fn take_detour(&mut self, way: Vec<Point>) {
        self.nearest.1 = way.len() as u32;
        (self.way, self.detours) = (way, self.detours.saturating_add(1));
    }

    /// Whether it has come no nearer for as long as so many of its moves take.
    #[inline]
    pub(super) fn has_stalled_for(&self, moves: u32) -> bool {
        self.clocks.stalled >= moves * self.pace.beat()
    }

    pub(super) fn take_berth(&mut self, berth: Berth, window: u32, key: u32) {
        (self.berth, self.window, self.nearest) = (berth, window, (self.at, key));
    }

    /// Begins to follow the lane of its berth, which has about so much left.
    pub(super) fn set_off(&mut self, rest: u64) {
        if self.least_left == u32::MAX {
            self.leeway = (rest * LEEWAY_UNIT / LEEWAY_SHARE / 4).min(u32::MAX.into()) as u32;
        }
        if self.guidance != Guidance::Awaited {
            self.least_left = u32::MAX - 1;
        }
        (self.guidance, self.review) = (Guidance::Lane, None);
        if !self.is_yielding() {
            self.way.clear();
        }
    }

    /// Only coming nearer than ever along a lane shows that detours have been of use.
    pub(super) fn note_steps_left(&mut self, steps: usize) {
        if steps < self.least_left as usize {
            (self.least_left, self.detours) = (steps as u32, 0);
        }
    }

    /// `guidance` is one of the two for gathering.
    pub(super) fn gather(&mut self, guidance: Guidance) {
        self.forget_the_way();
        self.guidance = guidance;
        self.nearest.1 = if guidance == Guidance::Gathered { 0 } else { u32::MAX };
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
    let y = if at.y < height { at.y } else { at.y % height };
    let wrapped = |place: u32, side: u32| place.checked_sub(side).unwrap_or(place);
    let parts = Point::all(size.min(width), size.min(height)).take_while(move |_| is_on_map);
    parts.map(move |part| Point::new(wrapped(at.x + part.x, width), at.y - y + wrapped(y + part.y, height)))
}

/// The same as slots, for the position in a slot.
#[inline(always)]
pub(super) fn slots_under(grid: &Grid, slot: usize, size: u32) -> impl Iterator<Item = usize> + use<> {
    let (layout, rows) = (grid.layout(), grid.floor_height());
    // The column and the row of the square from which its tiles lie beyond a joined edge.
    let at = if size == 1 { Point::default() } else { layout.point(slot) };
    let (column, row) = (layout.width.wrapping_sub(at.x), rows - if at.y < rows { at.y } else { at.y % rows });
    let (width, height) = if layout.contains(at) { (size.min(layout.width), size.min(rows)) } else { (0, 0) };
    let (mut x, mut y) = (0, 0);
    std::iter::from_fn(move || {
        let across = x as isize - if x < column { 0 } else { layout.width as isize };
        let down = y as isize - if y < row { 0 } else { rows as isize };
        let tile = (y < height).then(|| slot.wrapping_add_signed(down * layout.stride() as isize + across));
        (x, y) = if x + 1 < width { (x + 1, y) } else { (0, y + 1) };
        tile
    })
}
