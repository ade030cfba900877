//! From the events of a solver or a generator to a timeline.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use mazewright::{Cost, Event, Grid, Moves, Point, Solver};

use super::look::Look;
use super::subject::Subject;
use super::timeline::{Deed, Id, NONE, Node, Timeline, Verb, line};
use crate::values::Size;

/// Past this many, a run goes on unrecorded.
const MOST_DEEDS: usize = 3_000_000;

/// What the events happen on.
#[derive(Clone, Copy)]
pub(super) enum Stage<'a> {
    /// A solver's maze, its moves and its start.
    Maze(&'a Grid, Moves, Point),
    /// Solid rock of so many tiles. With `true`, events speak of cells, which lie on every other tile.
    Rock(Size, bool),
}

pub(super) struct Recorder<'a> {
    pub(super) timeline: Timeline,
    /// The deeds that there was no room for.
    pub(super) left_out: u64,
    subject: Subject,
    stage: Stage<'a>,
    focus: Point,
    head: Id,
    tally: u32,
    /// The nodes on the frontier, by their tile and whether they are backward.
    waiting: HashMap<(Point, bool), Id>,
    /// The nodes of a random walk, by their tile.
    walk: HashMap<Point, Id>,
    /// Where the scan that passed each tile began, since the last expansion.
    scans: HashMap<Point, Point>,
    guess: Option<f64>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(subject: Subject, stage: Stage<'a>) -> Self {
        let (size, focus) = match stage {
            Stage::Maze(grid, _, start) => (Size::new(grid.width(), grid.height()), start),
            Stage::Rock(size, _) => (size, Point::default()),
        };
        let mut recorder = Self {
            timeline: Timeline::new(size.width, size.height),
            left_out: 0,
            subject,
            stage,
            focus,
            head: NONE,
            tally: 0,
            waiting: HashMap::new(),
            walk: HashMap::new(),
            scans: HashMap::new(),
            guess: None,
        };
        if matches!(subject.solver(), Some(Solver::Backtrack | Solver::WallFollower)) {
            recorder.head = recorder.add_node(focus, NONE);
            recorder.timeline.mark(focus, Look::Visited, recorder.head, 0);
        }
        recorder
    }

    pub(super) fn note(&mut self, event: Event) {
        if let Event::Guess(_, millionths) = event {
            self.guess = Some(millionths as f64 / 1e6);
        } else if self.timeline.deeds.len() >= MOST_DEEDS {
            self.left_out += 1;
        } else if let Some((verb, from, to)) = self.apply(event) {
            let waiting = self.waiting.len() as u32;
            let deed = Deed { verb, from, to, focus: self.focus, head: self.head, waiting, tally: self.tally };
            self.timeline.deeds.push(deed);
        }
    }

    fn apply(&mut self, event: Event) -> Option<(Verb, Point, Point)> {
        let in_cells = matches!(self.stage, Stage::Rock(_, true));
        let tile = |at: Point| if in_cells { Point::new(2 * at.x + 1, 2 * at.y + 1) } else { at };
        let (verb, from, to) = match event {
            Event::Discover { at, from, cost, estimate, .. } => {
                (self.discover(tile(at), from.is_none(), cost, estimate), from.unwrap_or(at), at)
            }
            Event::Expand(at) => (Verb::Expand, at, at),
            Event::Blocked(at, direction) => (Verb::Blocked(direction), at, at),
            Event::Seen(at, direction) => (Verb::Seen(direction), at, at),
            Event::Advance(from, to) => (Verb::Advance, from, to),
            Event::Retreat(from, to) => (Verb::Retreat, from, to),
            Event::Scan(from, to) => (Verb::Scan, from, to),
            Event::Fill(at) => (Verb::Fill, at, at),
            Event::Open(at) => (Verb::Open, at, at),
            Event::Carve(from, to) => (Verb::Carve, from, to),
            Event::Build(from, to) => (Verb::Build, from, to),
            Event::Clear => (Verb::Clear, Point::default(), Point::default()),
            _ => return None,
        };
        let (from, to) = (tile(from), tile(to));
        match (verb, self.subject) {
            (Verb::Found(_) | Verb::Improved(_) | Verb::Blocked(_) | Verb::Seen(_), _) => {
                return Some((verb, from, to));
            }
            (Verb::Scan, _) => {
                self.scan(from, to);
                return Some((verb, from, to));
            }
            (Verb::Expand, _) => self.expand(to),
            (Verb::Advance, Subject::Solver(_)) => self.walk_to(to),
            (Verb::Advance, _) => self.wander(from, to),
            (Verb::Retreat, _) => self.head = self.timeline.node(self.head).map_or(NONE, |node| node.parent),
            (Verb::Fill, Subject::Solver(_)) => self.mark(to, Look::Filled, NONE),
            (Verb::Clear, _) => self.clear(),
            _ => self.dig(from, to, matches!(verb, Verb::Open | Verb::Carve)),
        }
        self.focus = to;
        Some((verb, from, to))
    }

    fn mark(&mut self, at: Point, look: Look, node: Id) {
        self.timeline.mark(at, look, node, self.timeline.next_time());
    }

    /// A node that is not on the frontier, and costs what the step from its parent adds.
    fn add_node(&mut self, at: Point, parent: Id) -> Id {
        let now = self.timeline.next_time();
        let mut node = Node { at, parent, depth: 0, waits: (now, 0), cost: 0.0, estimate: None, is_backward: false };
        if let Some(parent) = self.timeline.node(parent) {
            node.depth = parent.depth + 1;
            node.is_backward = parent.is_backward;
            if let Stage::Maze(grid, moves, _) = self.stage {
                let is_long = matches!(moves, Moves::Eight(_)) && at.x != parent.at.x && at.y != parent.at.y;
                node.cost = parent.cost + f64::from(grid.cost(at).unwrap_or(1)) * if is_long { SQRT_2 } else { 1.0 };
            }
        }
        self.timeline.nodes.push(node);
        self.timeline.nodes.len() as Id - 1
    }

    fn discover(&mut self, at: Point, is_end: bool, cost: Option<Cost>, estimate: Option<Cost>) -> Verb {
        // The first end is the start. Only a search from both ends has more.
        let is_goal = is_end && !self.timeline.nodes.is_empty();
        let mut parent = if is_end || self.subject.search().is_none() { NONE } else { self.head };
        // A jump turns wherever one scan led to another.
        let turns = std::iter::successors(self.scans.get(&at), |turn| self.scans.get(turn)).take(self.scans.len());
        let turns: Vec<Point> = turns.copied().take_while(|&turn| turn != self.focus).collect();
        for turn in turns.into_iter().rev() {
            parent = self.add_node(turn, parent);
        }
        let id = self.add_node(at, parent);
        let node = &mut self.timeline.nodes[id as usize];
        node.waits.1 = u32::MAX;
        node.cost = cost.map_or(node.cost, Cost::to_f64);
        node.estimate = estimate.map(Cost::to_f64).or(self.guess.take());
        node.is_backward |= is_goal;
        let key = (at, node.is_backward);
        let was_waiting = self.leave_frontier(key).is_some();
        self.waiting.insert(key, id);
        self.mark(at, Look::Frontier, id);
        if was_waiting { Verb::Improved(id) } else { Verb::Found(id) }
    }

    fn leave_frontier(&mut self, key: (Point, bool)) -> Option<Id> {
        let id = self.waiting.remove(&key)?;
        self.timeline.nodes[id as usize].waits.1 = self.timeline.next_time();
        Some(id)
    }

    fn expand(&mut self, at: Point) {
        if !self.scans.is_empty() {
            // Clearing would cost as much as the longest scan ever did.
            self.scans = HashMap::new();
        }
        // A tile that is on both frontiers is taken from the one where it is cheaper.
        let cost = |is_backward| {
            self.waiting.get(&(at, is_backward)).map_or(f64::INFINITY, |&id| self.timeline.nodes[id as usize].cost)
        };
        let is_backward = cost(true) < cost(false);
        self.head = self.leave_frontier((at, is_backward)).or_else(|| self.last_node(at)).unwrap_or(NONE);
        self.mark(at, Look::Visited, self.head);
    }

    fn last_node(&self, at: Point) -> Option<Id> {
        self.timeline.mark_at(at, u32::MAX).map(|mark| mark.node).filter(|&node| node != NONE)
    }

    /// A wall follower that comes back to a tile has the route that first led there.
    fn walk_to(&mut self, to: Point) {
        self.head = match self.last_node(to) {
            Some(known) => known,
            None => {
                let id = self.add_node(to, self.head);
                self.mark(to, Look::Visited, id);
                id
            }
        };
    }

    fn scan(&mut self, from: Point, to: Point) {
        for at in line(from, to) {
            self.scans.insert(at, from);
            self.tally = self.tally.saturating_add(1);
            if self.timeline.mark_at(at, u32::MAX).is_none() {
                self.mark(at, Look::Scanned, NONE);
            }
        }
    }

    /// A generator's random walk. Only a walk outside the maze leaves a trail, and its loops are erased.
    fn wander(&mut self, from: Point, to: Point) {
        if self.timeline.mark_at(from, u32::MAX).is_some_and(|mark| mark.look == Look::Floor) {
            return;
        }
        if self.timeline.node(self.head).is_none_or(|node| node.at != from) {
            self.head = self.add_node(from, NONE);
            self.walk = HashMap::from([(from, self.head)]);
        }
        let Some(&earlier) = self.walk.get(&to) else {
            self.head = self.add_node(to, self.head);
            self.walk.insert(to, self.head);
            return;
        };
        while self.head != earlier {
            let erased = self.timeline.nodes[self.head as usize];
            self.walk.remove(&erased.at);
            self.head = erased.parent;
        }
    }

    /// Opens two cells and the wall between them, or shuts that wall. For one tile, `from` is `to`.
    fn dig(&mut self, from: Point, to: Point, opens: bool) {
        let between = Point::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
        if opens {
            [from, between, to].into_iter().for_each(|tile| self.mark(tile, Look::Floor, NONE));
        } else {
            self.mark(between, Look::Wall, NONE);
        }
        self.leave_frontier((to, false));
        self.tally += 1;
        if self.subject.is_depth_first() {
            // A loop that is opened afterward is no step of the walk.
            let is_step = self.timeline.node(self.head).map_or(from == to, |top| top.at == from);
            self.head = if is_step { self.add_node(to, self.head) } else { NONE };
        }
    }

    fn clear(&mut self) {
        let Stage::Rock(size, _) = self.stage else { return };
        for y in 1..size.height - 1 {
            for x in (1..size.width - 1).filter(|x| (x | y) & 1 == 1) {
                self.mark(Point::new(x, y), Look::Floor, NONE);
            }
        }
    }
}
