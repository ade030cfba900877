//! All that an algorithm did, kept so that any moment can be looked up without playing up to it.
//!
//! Time counts deeds: at time `t` the first `t` of them are done. Every position is a tile.

use mazewright::{Direction, Point};

use super::look::Look;

/// The place of a node or a mark in its list, or [`NONE`].
pub(super) type Id = u32;
pub(super) const NONE: Id = Id::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Timeline {
    pub(super) deeds: Vec<Deed>,
    /// In the order in which they were made.
    pub(super) nodes: Vec<Node>,
    marks: Vec<Mark>,
    /// Each tile's last mark, row by row.
    latest: Vec<Id>,
    width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    /// This node joined the frontier.
    Found(Id),
    /// The same, in place of a dearer one on its tile.
    Improved(Id),
    Expand,
    Blocked(Direction),
    Seen(Direction),
    Advance,
    Retreat,
    Scan,
    Fill,
    Open,
    Carve,
    Build,
    Clear,
}

/// One event, and how things stand after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deed {
    pub(super) verb: Verb,
    /// For a deed on one tile, the two are the same.
    pub(super) from: Point,
    pub(super) to: Point,
    /// Where the algorithm is.
    pub(super) focus: Point,
    /// The last node of the route that it is on, or the top of its stack.
    pub(super) head: Id,
    /// The size of the frontier.
    pub(super) waiting: u32,
    /// The tiles that a solver has scanned, or the changes that a generator has made.
    pub(super) tally: u32,
}

/// One way of getting to a tile. Its parents lead back to an end, each in a straight line from the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) at: Point,
    pub(super) parent: Id,
    /// The nodes before it.
    pub(super) depth: u32,
    /// It is on the frontier from the first time until the second.
    pub(super) waits: (u32, u32),
    pub(super) cost: f64,
    pub(super) estimate: Option<f64>,
    /// Whether it was reached from a goal.
    pub(super) is_backward: bool,
}

/// What a tile shows from some time on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    time: u32,
    pub(super) look: Look,
    pub(super) node: Id,
    earlier: Id,
}

impl Timeline {
    pub(super) fn new(width: u32, height: u32) -> Self {
        Self { latest: vec![NONE; (width * height) as usize], width, ..Self::default() }
    }

    pub(super) fn offset(&self, at: Point) -> usize {
        (at.y * self.width + at.x) as usize
    }

    pub(super) fn node(&self, id: Id) -> Option<&Node> {
        self.nodes.get(id as usize)
    }

    /// The time at which the deed that is being recorded will be done.
    pub(super) fn next_time(&self) -> u32 {
        self.deeds.len() as u32 + 1
    }

    pub(super) fn mark(&mut self, at: Point, look: Look, node: Id, time: u32) {
        let offset = self.offset(at);
        self.marks.push(Mark { time, look, node, earlier: self.latest[offset] });
        self.latest[offset] = self.marks.len() as Id - 1;
    }

    /// A tile has few marks, so this is quick however long the run is.
    pub(super) fn mark_at(&self, at: Point, time: u32) -> Option<&Mark> {
        let get = |id: Id| self.marks.get(id as usize);
        let latest = self.latest.get(self.offset(at)).filter(|_| at.x < self.width)?;
        std::iter::successors(get(*latest), |mark| get(mark.earlier)).find(|mark| mark.time <= time)
    }

    /// A node and its parents.
    pub(super) fn chain(&self, head: Id) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.node(head), |node| self.node(node.parent))
    }

    /// The frontier, in the order in which it was joined.
    pub(super) fn waiting(&self, time: u32) -> impl Iterator<Item = &Node> {
        self.nodes.iter().take_while(move |node| node.waits.0 <= time).filter(move |node| time < node.waits.1)
    }
}

/// The tiles after `from` on the straight line to `to`.
pub(super) fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let onward = move |at: &Point| at.direction_to(to).map(|direction| at.step(direction));
    std::iter::successors(onward(&from), onward)
}
