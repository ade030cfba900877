//! The picture that an algorithm's events add up to.

use std::collections::{BTreeMap, HashMap};

use mazewright::{Algorithm, Cost, Event, Grid, Point, Solver};

use super::look::Look;
use super::subject::Subject;

/// A tile's place on the frontier: its total cost, if the algorithm has one, and then when it came.
type Ticket = (Cost, u64);

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) subject: Subject,
    pub(super) grid: Grid,
    /// Whether events speak of cells, which lie on every other tile.
    in_cells: bool,
    pub(super) looks: HashMap<Point, Look>,
    pub(super) current: Option<Point>,
    /// For each tile that was reached, the tiles back to the one that it was reached from.
    legs: HashMap<Point, Vec<Point>>,
    /// Where each tile was scanned from, since the last expansion.
    scans: HashMap<Point, Point>,
    /// The stack of a depth-first algorithm, or a random walk without its loops.
    pub(super) stack: Vec<Point>,
    pub(super) frontier: BTreeMap<Ticket, Point>,
    tickets: HashMap<Point, Ticket>,
    /// Each tile's g, and its h if there is one.
    pub(super) costs: HashMap<Point, (Cost, Option<Cost>)>,
    /// The tiles expanded or entered, or the walls and tiles changed.
    pub(super) work: u64,
    discovered: u64,
}

impl State {
    pub(super) fn new(subject: Subject, grid: Grid, in_cells: bool, start: Option<Point>) -> Self {
        let stack = match (subject, start) {
            (Subject::Solver(Solver::Backtrack), Some(start)) => vec![start],
            _ => Vec::new(),
        };
        Self {
            subject,
            grid,
            in_cells,
            looks: HashMap::new(),
            current: start,
            legs: HashMap::new(),
            scans: HashMap::new(),
            stack,
            frontier: BTreeMap::new(),
            tickets: HashMap::new(),
            costs: HashMap::new(),
            work: 0,
            discovered: 0,
        }
    }

    pub(super) fn tile(&self, at: Point) -> Point {
        if self.in_cells { Point::new(2 * at.x + 1, 2 * at.y + 1) } else { at }
    }

    pub(super) fn is_depth_first(&self) -> bool {
        matches!(self.subject, Subject::Solver(Solver::Backtrack) | Subject::Generator(Algorithm::Backtracker))
    }

    pub(super) fn apply(&mut self, event: Event) {
        let is_solver = matches!(self.subject, Subject::Solver(_));
        match event {
            Event::Discover { at, from, cost, estimate, .. } => self.discover(at, from, cost, estimate),
            Event::Expand(at) => {
                self.scans.clear();
                self.enter(at);
            }
            Event::Advance(from, to) if is_solver => {
                self.legs.entry(from).or_default();
                self.legs.entry(to).or_insert_with(|| vec![from]);
                if self.is_depth_first() {
                    self.stack.push(to);
                }
                self.enter(to);
            }
            Event::Advance(from, to) => self.wander(from, to),
            Event::Retreat(_, to) => {
                self.stack.pop();
                self.current = Some(to);
            }
            Event::Scan(from, to) => self.scan(from, to),
            Event::Fill(at) if is_solver => {
                self.looks.insert(at, Look::Filled);
                self.current = Some(at);
                self.work += 1;
            }
            Event::Fill(at) => self.dig(at, at, false),
            Event::Open(at) => self.dig(at, at, true),
            Event::Carve(from, to) => self.dig(from, to, true),
            Event::Build(from, to) => self.dig(from, to, false),
            Event::Clear => {
                let width = self.grid.width();
                let height = self.grid.height();
                let is_inner = |at: Point| (1..width - 1).contains(&at.x) && (1..height - 1).contains(&at.y);
                self.grid = Grid::from_fn(width, height, |at| is_inner(at) && (at.x | at.y) & 1 == 1)
                    .unwrap_or(self.grid.clone());
            }
            _ => {}
        }
    }

    fn discover(&mut self, at: Point, from: Option<Point>, cost: Option<Cost>, estimate: Option<Cost>) {
        self.leave_frontier(at);
        self.discovered += 1;
        let ticket = (cost.unwrap_or_default() + estimate.unwrap_or_default(), self.discovered);
        self.frontier.insert(ticket, at);
        self.tickets.insert(at, ticket);
        self.looks.insert(self.tile(at), Look::Frontier);
        if let Some(cost) = cost {
            self.costs.insert(at, (cost, estimate));
        }
        // A jump is followed back along what was scanned. Any other step comes straight from its neighbour.
        let back = std::iter::successors(self.scans.get(&at), |tile| self.scans.get(tile)).take(self.scans.len());
        self.legs.insert(at, back.copied().take_while(|&tile| Some(tile) != from).chain(from).collect());
    }

    fn leave_frontier(&mut self, at: Point) {
        if let Some(ticket) = self.tickets.remove(&at) {
            self.frontier.remove(&ticket);
        }
    }

    fn enter(&mut self, at: Point) {
        self.leave_frontier(at);
        self.looks.insert(at, Look::Visited);
        self.current = Some(at);
        self.work += 1;
    }

    fn scan(&mut self, from: Point, to: Point) {
        let mut at = from;
        while let Some(direction) = at.direction_to(to) {
            self.scans.insert(at.step(direction), at);
            at = at.step(direction);
            self.looks.entry(at).or_insert(Look::Scanned);
        }
    }

    /// A generator's random walk. Only a walk outside the maze leaves a trail, and its loops are erased.
    fn wander(&mut self, from: Point, to: Point) {
        self.current = Some(to);
        if !self.grid.is_open(self.tile(from)) {
            if self.stack.is_empty() {
                self.stack.push(from);
            }
            self.stack.truncate(self.stack.iter().position(|&at| at == to).unwrap_or(usize::MAX));
            self.stack.push(to);
        }
    }

    /// Opens two cells and the wall between them, or shuts that wall. For one tile, `from` is `to`.
    fn dig(&mut self, from: Point, to: Point, opens: bool) {
        if opens {
            self.set_open(self.tile(from), true);
            self.set_open(self.tile(to), true);
        }
        self.set_open(between(self.tile(from), self.tile(to)), opens);
        self.leave_frontier(to);
        self.current = Some(to);
        self.work += 1;
        if self.is_depth_first() {
            self.stack.push(to);
        } else if self.stack.first() == Some(&from) {
            self.stack.drain(..if self.stack.len() > 2 { 1 } else { self.stack.len() });
        }
    }

    fn set_open(&mut self, tile: Point, open: bool) {
        // Every event is about the generator's own maze, so no tile is off it.
        let _ = self.grid.set_open(tile, open);
        self.looks.remove(&tile);
    }

    /// The tiles of the route to where the algorithm is.
    pub(super) fn route(&self) -> Vec<Point> {
        let mut route: Vec<Point> = self.stack.iter().map(|&at| self.tile(at)).collect();
        if self.in_cells {
            return route.windows(2).flat_map(|step| [step[0], between(step[0], step[1])]).collect();
        }
        let mut at = self.current.filter(|_| route.is_empty());
        while let Some(leg) = at.and_then(|at| self.legs.get(&at)).filter(|_| route.len() <= self.looks.len()) {
            route.extend(leg);
            at = leg.last().copied();
        }
        route
    }
}

fn between(one: Point, other: Point) -> Point {
    Point::new(one.x.midpoint(other.x), one.y.midpoint(other.y))
}
