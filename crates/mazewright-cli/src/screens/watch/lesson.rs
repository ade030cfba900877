//! What is being watched: a maze, its ends, and one or two algorithms.

use mazewright::{Algorithm, Answer, Event, Generator, Grid, Level, Moves, Point, Query, Searcher, Solver, Status};

use super::run::Run;
use super::state::State;
use crate::failure::{Failure, Result};
use crate::values::{Order, counted};

/// Each step is kept, so that any of them can be gone back to.
const MOST_STEPS: usize = 3_000_000;
const MOST_TILES: u64 = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Solver(Solver),
    Generator(Algorithm),
}

impl Subject {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solver(solver) => solver.name(),
            Self::Generator(algorithm) => algorithm.name(),
        }
    }

    /// The next of its kind, round and round. `auto` is left out, since it is one of the others.
    pub(super) fn next(self) -> Self {
        fn after<T: Copy + PartialEq>(all: &[T], current: T) -> T {
            all.iter().copied().skip_while(|&other| other != current).nth(1).unwrap_or(all[0])
        }
        match self {
            Self::Solver(solver) => Self::Solver(after(&Solver::ALL[1..], solver)),
            Self::Generator(algorithm) => Self::Generator(after(Algorithm::ALL, algorithm)),
        }
    }
}

/// The settings for generated mazes.
#[derive(Clone, Copy)]
pub(crate) struct Maker {
    pub(crate) algorithm: Algorithm,
    /// The size that the user asked for.
    pub(crate) size: Option<(u32, u32)>,
    /// The cells that there is room for.
    pub(crate) cells: (u32, u32),
    pub(crate) braid: f64,
    pub(crate) seed: u64,
}

impl Maker {
    pub(crate) fn generator(&self, algorithm: Algorithm) -> Generator {
        let makes_tiles = matches!(algorithm, Algorithm::Caves | Algorithm::Dungeon);
        let (width, height) =
            self.size.unwrap_or(if makes_tiles { (2 * self.cells.0 + 1, 2 * self.cells.1 + 1) } else { self.cells });
        Generator::new(algorithm, width, height).seed(self.seed).braid(if makes_tiles { 0.0 } else { self.braid })
    }
}

pub(crate) struct Lesson {
    pub(super) subjects: Vec<Subject>,
    pub(super) maker: Maker,
    /// The maze for the solvers, in tiles.
    pub(super) grid: Grid,
    pub(super) start: Point,
    pub(super) goals: Vec<Point>,
    moves: Moves,
    order: Order,
}

impl Lesson {
    pub(crate) fn new(level: &Level, subjects: Vec<Subject>, maker: Maker, moves: Moves, order: Order) -> Result<Self> {
        let grid = level.to_grid()?;
        if u64::from(grid.width()) * u64::from(grid.height()) > MOST_TILES {
            return Err(Failure::new("it is too large to watch", "use at most four million tiles"));
        }
        level.query()?.budget(0).solve(level)?;
        let start = level.tile(level.start().unwrap_or_default());
        let goals = level.goals().iter().map(|&at| level.tile(at)).collect();
        Ok(Self { subjects, maker, grid, start, goals, moves, order })
    }

    /// Gives the solvers a newly generated maze.
    pub(super) fn regenerate(&mut self) -> Result<()> {
        let level = self.maker.generator(self.maker.algorithm).generate()?;
        *self = Self::new(&level, self.subjects.clone(), self.maker, self.moves, self.order)?;
        Ok(())
    }

    /// Runs each algorithm, and records what its observer is told.
    pub(crate) fn runs(&self) -> Result<Vec<Run>> {
        self.subjects.iter().map(|&subject| self.record(subject)).collect()
    }

    fn record(&self, subject: Subject) -> Result<Run> {
        let mut events = Vec::new();
        let mut left_out = 0_u64;
        let keep = |event: Event| if events.len() < MOST_STEPS { events.push(event) } else { left_out += 1 };
        let (first, last, route, ending) = match subject {
            Subject::Solver(solver) => {
                let query = Query::to_any(self.start, &self.goals).moves(self.moves).solver(solver);
                let mut searcher = Searcher::new();
                let answer = searcher.observe(&self.grid, self.order.apply(query), keep)?;
                let route = answer.route().map_or(Vec::new(), |route| route.points().to_vec());
                let first = State::new(Subject::Solver(answer.solver()), self.grid.clone(), false, Some(self.start));
                (
                    first,
                    Level::from(self.grid.clone()).with_ends(Some(self.start), self.goals.clone()),
                    route,
                    ending(answer),
                )
            }
            Subject::Generator(algorithm) => {
                let level = self.maker.generator(algorithm).observe(keep)?;
                let grid = level.to_grid()?;
                let first = State::new(
                    subject,
                    Grid::from_fn(grid.width(), grid.height(), |_| false)?,
                    level.maze().is_some(),
                    None,
                );
                let tiles = Level::from(grid)
                    .with_ends(level.start().map(|at| level.tile(at)), level.goals().iter().map(|&at| level.tile(at)));
                (first, tiles, Vec::new(), "The maze is finished.".into())
            }
        };
        let ending =
            if left_out > 0 { format!("{ending} The last {left_out} steps were too many to show.") } else { ending };
        Ok(Run::new(first, events, last, route, ending))
    }
}

fn ending(answer: &Answer) -> String {
    match (answer.route(), answer.status()) {
        (Some(route), _) => format!("Found a route of {} that costs {}.", counted(route.steps(), "step"), route.cost()),
        (None, Status::GaveUp) => "Gave up: it has come round to where it began.".into(),
        (None, _) => "No way to exit: nothing is left to try.".into(),
    }
}
