//! One recorded run of an algorithm, which can be shown at any of its steps.

use std::collections::HashSet;

use mazewright::{Event, Grid, Level, Point};

use super::look::Look;
use super::state::State;
use super::subject::Subject;

/// One algorithm's recorded work, at one of its steps.
#[derive(Clone, Debug)]
pub struct Run {
    ending: String,
    events: Vec<Event>,
    first: State,
    /// The finished maze, in tiles.
    last: Level,
    solution: Vec<Point>,
    step: usize,
    state: State,
    route: HashSet<Point>,
}

impl Run {
    pub(super) fn new(first: State, events: Vec<Event>, last: Level, solution: Vec<Point>, ending: String) -> Self {
        Self { ending, events, state: first.clone(), first, last, solution, step: 0, route: HashSet::new() }
    }

    /// The algorithm. For `auto`, it is the solver that ran.
    pub fn subject(&self) -> Subject {
        self.state.subject
    }

    /// The maze as it is at this step, in tiles.
    pub fn grid(&self) -> &Grid {
        &self.state.grid
    }

    /// The step that is shown. 0 is before the first.
    pub fn step(&self) -> usize {
        self.step
    }

    /// What the last step says.
    pub(super) fn ending(&self) -> &str {
        &self.ending
    }

    pub(super) fn state(&self) -> &State {
        &self.state
    }

    /// The number of steps: one for each event, and one for the ending.
    pub fn length(&self) -> usize {
        self.events.len() + 1
    }

    pub(super) fn is_over(&self) -> bool {
        self.step == self.length()
    }

    /// The event of the current step.
    pub(super) fn event(&self) -> Option<Event> {
        self.events.get(self.step.checked_sub(1)?).copied()
    }

    pub(super) fn next_event(&self) -> Option<Event> {
        self.events.get(self.step).copied()
    }

    /// Goes to a step. Going back plays the events again from the start, which is quick and needs no undoing.
    pub(super) fn seek(&mut self, step: usize) {
        let step = step.min(self.length());
        if step < self.step {
            self.state = self.first.clone();
            self.step = 0;
        } else if step == self.step {
            return;
        }
        for &event in self.events.iter().take(step).skip(self.step) {
            self.state.apply(event);
        }
        self.step = step;
        if let Some(grid) = self.last.grid().filter(|_| self.is_over()) {
            self.state.grid = grid.clone();
        }
        self.route = if self.is_over() { self.solution.clone() } else { self.state.route() }.into_iter().collect();
    }

    /// The tile that the algorithm is at.
    pub fn focus(&self) -> Option<Point> {
        self.state.current.map(|at| self.state.tile(at))
    }

    /// What a tile shows.
    pub fn look(&self, at: Point) -> Look {
        let shows_ends = self.is_over() || matches!(self.subject(), Subject::Solver(_));
        match (self.state.looks.get(&at), self.state.grid.cost(at)) {
            _ if self.focus() == Some(at) && self.event().is_some() => Look::Walker,
            _ if shows_ends && self.last.start() == Some(at) => Look::Start,
            _ if shows_ends && self.last.goals().contains(&at) => Look::Goal,
            _ if self.route.contains(&at) => Look::Route,
            (Some(&look), _) => look,
            (None, None) => Look::Wall,
            (None, Some(1)) => Look::Floor,
            (None, Some(cost)) => Look::Terrain(cost),
        }
    }
}
