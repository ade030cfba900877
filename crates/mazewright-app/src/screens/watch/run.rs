//! One recorded run of an algorithm, which can be shown at any of its steps.

use mazewright::{Grid, Level, Point};

use super::look::{Look, Numbers, Tile};
use super::subject::Subject;
use super::timeline::{Deed, NONE, Node, Timeline, line};

/// What a run did, from its first step to its last.
#[derive(Clone, Debug)]
pub(super) struct Recording {
    pub(super) subject: Subject,
    pub(super) timeline: Timeline,
    /// The tiles that a solver expanded, and how many deeds came before each.
    pub(super) order: Vec<Point>,
    pub(super) beginnings: Vec<u32>,
    /// The finished maze.
    pub(super) grid: Grid,
    /// The cost of its dearest tile, if that is more than 1.
    pub(super) dearest: Option<u8>,
    pub(super) start: Option<Point>,
    pub(super) goals: Vec<Point>,
    pub(super) solution: Vec<Point>,
    pub(super) cost: Option<f64>,
    /// What the last step says.
    pub(super) ending: String,
}

impl Recording {
    /// With no route, and nothing expanded. `level` is in tiles.
    pub(super) fn new(subject: Subject, timeline: Timeline, level: &Level, ending: String) -> mazewright::Result<Self> {
        let grid = level.to_grid()?;
        Ok(Self {
            subject,
            timeline,
            order: Vec::new(),
            beginnings: Vec::new(),
            dearest: grid.to_wide_costs()?.into_iter().max().filter(|&cost| cost > 1).map(shade),
            grid,
            start: level.start(),
            goals: level.goals().to_vec(),
            solution: Vec::new(),
            cost: None,
            ending,
        })
    }
}

/// One algorithm's recorded work, at one of its steps. It goes to any step at once, back or forward.
///
/// Alone, each thing that it does is a step. In a race a solver's step is one whole expansion, so that a solver which
/// says more about its work does not seem slower.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) recording: Recording,
    pub(super) is_racing: bool,
    step: usize,
    /// The deeds that are done at this step.
    pub(super) time: u32,
    route: Vec<Point>,
    /// For each tile, row by row.
    is_on_route: Vec<bool>,
}

impl Run {
    pub(super) fn new(recording: Recording, has_rivals: bool) -> Self {
        let is_on_route = vec![false; (recording.grid.width() * recording.grid.height()) as usize];
        let is_racing = has_rivals && recording.subject.search().is_some();
        Self { recording, is_racing, step: 0, time: 0, route: Vec::new(), is_on_route }
    }

    /// The algorithm. For `auto`, it is the solver that ran.
    pub fn subject(&self) -> Subject {
        self.recording.subject
    }

    /// The maze in tiles, as it is in the end.
    pub fn grid(&self) -> &Grid {
        &self.recording.grid
    }

    /// That maze, with its ends.
    pub fn level(&self) -> Level {
        Level::from(self.grid().clone()).with_ends(self.recording.start, self.recording.goals.clone())
    }

    /// The start and then the goals. A generator has none until it is over.
    pub fn ends(&self) -> impl Iterator<Item = Point> {
        let is_made = self.is_made();
        self.recording.start.iter().chain(&self.recording.goals).copied().filter(move |_| is_made)
    }

    /// The step that is shown. 0 is before the first.
    pub fn step(&self) -> usize {
        self.step
    }

    /// The number of steps, of which the last is the ending.
    pub fn length(&self) -> usize {
        1 + if self.is_racing { self.recording.order.len() } else { self.recording.timeline.deeds.len() }
    }

    /// Whether it is at its ending.
    pub fn is_over(&self) -> bool {
        self.step == self.length()
    }

    /// The tiles that it has expanded so far.
    pub fn expanded(&self) -> usize {
        match self.step {
            _ if self.is_over() => self.recording.order.len(),
            step if self.is_racing => step,
            _ => self.recording.beginnings.partition_point(|&before| before < self.time),
        }
    }

    /// The last deed that is done.
    pub(super) fn deed(&self) -> Option<&Deed> {
        self.recording.timeline.deeds.get(self.time.checked_sub(1)? as usize)
    }

    /// The nodes of the route that it is on, from the last.
    pub(super) fn chain(&self) -> impl Iterator<Item = &Node> {
        let timeline = &self.recording.timeline;
        // A random walk is no trail any more where it has been carved.
        let is_walk = self.subject().search().is_none() && !self.subject().is_depth_first();
        let is_carved = move |node: &Node| timeline.mark_at(node.at, self.time).is_some();
        timeline.chain(self.deed().map_or(NONE, |deed| deed.head)).filter(move |node| !is_walk || !is_carved(node))
    }

    pub(super) fn seek(&mut self, step: usize) {
        let step = step.min(self.length());
        if step == self.step {
            return;
        }
        self.step = step;
        let deeds = self.recording.timeline.deeds.len() as u32;
        self.time = match step {
            1.. if self.is_racing => self.recording.beginnings.get(step).map_or(deeds, |&before| before),
            _ => deeds.min(step as u32),
        };
        let route = if self.is_over() { self.recording.solution.clone() } else { self.route_so_far() };
        for (tiles, is_on) in [(&self.route, false), (&route, true)] {
            for &at in tiles {
                self.is_on_route[self.recording.timeline.offset(at)] = is_on;
            }
        }
        self.route = route;
    }

    fn route_so_far(&self) -> Vec<Point> {
        let mut route: Vec<Point> = Vec::new();
        for node in self.chain() {
            match route.last() {
                Some(&last) => route.extend(line(last, node.at)),
                None => route.push(node.at),
            }
        }
        route
    }

    /// The route that it is on or has found, from one end to the other.
    pub fn route(&self) -> &[Point] {
        &self.route
    }

    /// The tile that the algorithm is at.
    pub fn focus(&self) -> Option<Point> {
        let end = self.recording.solution.last().filter(|_| self.is_over());
        end.copied().or(self.deed().map(|deed| deed.focus)).or(self.subject().search().and(self.recording.start))
    }

    pub(super) fn numbers_of(&self, node: &Node) -> Option<Numbers> {
        let search = self.subject().search()?;
        let total = search.is_best_first().then(|| search.total(node.cost, node.estimate));
        Some(Numbers { g: node.cost, h: node.estimate, f: total })
    }

    /// Whether the maze is whole: a solver's always is, and a generator's at its end.
    fn is_made(&self) -> bool {
        self.is_over() || self.subject().search().is_some()
    }

    /// What a tile shows.
    pub fn tile(&self, at: Point) -> Tile {
        let Recording { timeline, grid, start, goals, .. } = &self.recording;
        let is_made = self.is_made();
        let mark = timeline.mark_at(at, self.time).filter(|_| self.subject().search().is_some() || !is_made);
        let cost = grid.cost(at).filter(|_| is_made);
        let end = match at {
            _ if is_made && *start == Some(at) => Some(Look::Start),
            _ if is_made && goals.contains(&at) => Some(Look::Goal),
            _ => None,
        };
        let is_on_route = at.x < grid.width() && self.is_on_route.get(timeline.offset(at)) == Some(&true);
        let look = match (end, mark, cost) {
            _ if self.step > 0 && !self.is_over() && self.focus() == Some(at) => Look::Walker,
            (Some(end), ..) => end,
            _ if is_on_route => Look::Route,
            (_, Some(mark), _) => mark.look,
            (.., None) => Look::Wall,
            (.., Some(1)) => Look::Floor,
            (.., Some(cost)) => Look::Terrain(shade(cost)),
        };
        let numbers = mark.and_then(|mark| self.numbers_of(timeline.node(mark.node)?));
        Tile { look, end, cost: cost.map_or(1, shade), numbers }
    }
}

/// A screen has no darker shade for a cost past 255.
fn shade(cost: u16) -> u8 {
    cost.try_into().unwrap_or(u8::MAX)
}
