//! Solving a maze of any shape by hand: with a finger, or with keys.
//!
//! ```
//! use mazewright_app::trace::Trace;
//!
//! let mut trace = Trace::new("S#G\n...".parse()?)?;
//! trace.follow((0.5, 1.5));
//! trace.follow((2.5, 0.5));
//! assert_eq!(trace.status(), "Solved in 4 steps, by a shortest route.");
//! # Ok::<(), mazewright_app::Error>(())
//! ```

mod coarse;

use std::collections::HashMap;

pub use coarse::coarsened;
use mazewright::{Level, Point, Solver};

use crate::error::{Cause, Result};
use crate::sheet::{Spot, distance};
use crate::words::counted;

/// So many steps let the line round a corner that the finger cuts, and do not find the way for it.
const LOOKAHEAD: usize = 3;
/// The most steps that one move of the finger takes.
const LONGEST_STRIDE: usize = 200;
/// The cosine of the widest angle between a key's direction and a way that it takes.
const LEAST_ALIGNMENT: f64 = 0.45;

/// A line from the start that never crosses a wall. Going back over it rubs it out.
#[derive(Clone, Debug)]
pub struct Trace {
    level: Level,
    trail: Vec<Point>,
    /// Where in the trail each of its positions is.
    places: HashMap<Point, usize>,
    fewest_steps: usize,
}

impl Trace {
    /// Begins at the start.
    ///
    /// # Errors
    /// If the level is in doubt, an end is missing, off the map or in a wall, or no route joins them.
    pub fn new(level: Level) -> Result<Self> {
        level.check_settled()?;
        let answer = level.query()?.solver(Solver::Bfs).solve(&level)?;
        let route = answer.route().ok_or(Cause::NothingToTrace)?;
        let start = route.points()[0];
        Ok(Self { fewest_steps: route.steps(), trail: vec![start], places: HashMap::from([(start, 0)]), level })
    }

    /// The line, from the start.
    pub fn trail(&self) -> &[Point] {
        &self.trail
    }

    /// Where a position of the maze is drawn.
    pub fn centre(&self, at: Point) -> Spot {
        self.level.centre(at).unwrap_or_default()
    }

    /// The maze.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Whether the line has reached a goal. It then goes no further.
    pub fn is_solved(&self) -> bool {
        self.level.goals().contains(&self.head())
    }

    /// How it stands, in a sentence.
    pub fn status(&self) -> String {
        let steps = counted(self.trail.len() - 1, "step");
        match self.trail.len() - 1 {
            walked if self.is_solved() && walked == self.fewest_steps => {
                format!("Solved in {steps}, by a shortest route.")
            }
            _ if self.is_solved() => format!("Solved in {steps}. It can be done in {}.", self.fewest_steps),
            0 => "Draw a line from the start to the goal.".into(),
            _ => format!("{steps} so far."),
        }
    }

    /// Takes a step, or goes back to a position of the line. Returns whether it could.
    pub fn go_to(&mut self, to: Point) -> bool {
        if let Some(&place) = self.places.get(&to) {
            for at in self.trail.drain(place + 1..) {
                self.places.remove(&at);
            }
            return true;
        }
        if self.is_solved() || !self.exits(self.head()).contains(&to) {
            return false;
        }
        self.places.insert(to, self.trail.len());
        self.trail.push(to);
        true
    }

    /// A finger comes down. On the line, it picks the line up there; anywhere else it leads the line on.
    pub fn touch(&mut self, spot: Spot) {
        match self.trail.iter().copied().rfind(|&at| distance(self.centre(at), spot) < 0.5) {
            Some(at) => drop(self.go_to(at)),
            None => self.follow(spot),
        }
    }

    /// Leads the line as near to a finger as it gets without going far round anything.
    pub fn follow(&mut self, spot: Spot) {
        for _ in 0..LONGEST_STRIDE {
            match self.step_toward(spot) {
                Some(next) if !self.is_solved() => self.go_to(next),
                _ => return,
            };
        }
    }

    /// Takes the way that is most nearly in a direction, with y downward. Of two as near, it takes the new one.
    pub fn push(&mut self, (across, down): Spot) {
        let from = self.centre(self.head());
        let alignment = |at: Point| {
            let to = self.centre(at);
            let cosine = ((to.0 - from.0) * across + (to.1 - from.1) * down) / distance(from, to) / across.hypot(down);
            if self.places.contains_key(&at) { cosine - 1e-6 } else { cosine }
        };
        let mut ways = self.ways();
        ways.retain(|&at| alignment(at) >= LEAST_ALIGNMENT);
        if let Some(next) = ways.into_iter().max_by(|&one, &other| alignment(one).total_cmp(&alignment(other))) {
            self.go_to(next);
        }
    }

    fn head(&self) -> Point {
        self.trail[self.trail.len() - 1]
    }

    fn exits(&self, at: Point) -> Vec<Point> {
        let Some(grid) = self.level.grid() else {
            return self.level.maze().iter().flat_map(|maze| maze.passages(at)).map(|(_, to)| to).collect();
        };
        let links = grid.links().filter(|&(from, to, _)| from == at && grid.is_open(to)).map(|(_, to, _)| to);
        grid.neighbours(at, self.level.moves()).map(|(_, to)| to).chain(links).collect()
    }

    /// The head's exits, and the way back even from a one-way tile.
    fn ways(&self) -> Vec<Point> {
        let mut ways = self.exits(self.head());
        ways.extend(self.trail.iter().rev().nth(1));
        ways
    }

    /// The first step to the position within the lookahead that is nearest to a spot, unless the head is.
    fn step_toward(&self, spot: Spot) -> Option<Point> {
        let mut best = None;
        let mut least = distance(self.centre(self.head()), spot);
        let mut seen = vec![self.head()];
        let mut wave: Vec<(Point, Point)> = self.ways().into_iter().map(|first| (first, first)).collect();
        for _ in 0..LOOKAHEAD {
            let mut next_wave = Vec::new();
            for (at, first) in wave {
                if seen.contains(&at) {
                    continue;
                }
                seen.push(at);
                let away = distance(self.centre(at), spot);
                if away < least - 1e-6 {
                    least = away;
                    best = Some(first);
                }
                next_wave.extend(self.exits(at).into_iter().map(|to| (to, first)));
            }
            wave = next_wave;
        }
        best
    }
}
