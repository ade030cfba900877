//! What is being watched: a maze, its ends, and one or two algorithms.

use mazewright::{
    Algorithm, Answer, Direction, Event, Generator, Grid, Level, Moves, Point, Query, Searcher, Solver, Status,
};

use super::run::Run;
use super::state::State;
use super::subject::Subject;
use crate::error::{Cause, Result};
use crate::values::Size;
use crate::wiring::require_plain;
use crate::words::counted;

/// Each step is kept, so that any of them can be gone back to.
const MOST_STEPS: usize = 3_000_000;
const MOST_TILES: u64 = 1 << 22;

fn check_size(width: u32, height: u32) -> Result<()> {
    if u64::from(width) * u64::from(height) > MOST_TILES {
        return Err(Cause::TooLargeToWatch.into());
    }
    Ok(())
}

/// The settings for generated mazes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Maker {
    pub(super) algorithm: Algorithm,
    /// The size that the user asked for.
    pub(super) size: Option<Size>,
    /// The cells that there is room for.
    pub(super) room: Size,
    pub(super) braid: f64,
    pub(super) seed: u64,
}

impl Maker {
    pub(super) fn generator(&self, algorithm: Algorithm) -> Result<Generator> {
        let makes_tiles = matches!(algorithm, Algorithm::Caves | Algorithm::Dungeon);
        let tiles = |cells: u32| cells.saturating_mul(2).saturating_add(1);
        let room = if makes_tiles { Size::new(tiles(self.room.width), tiles(self.room.height)) } else { self.room };
        let Size { width, height } = self.size.unwrap_or(room);
        let in_tiles = |side: u32| if makes_tiles { side } else { tiles(side) };
        check_size(in_tiles(width), in_tiles(height))?;
        Ok(Generator::new(algorithm, width, height).seed(self.seed).braid(if makes_tiles { 0.0 } else { self.braid }))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Lesson {
    pub(super) subjects: Vec<Subject>,
    pub(super) maker: Maker,
    /// The maze for the solvers, in tiles.
    pub(super) grid: Grid,
    pub(super) start: Point,
    pub(super) goals: Vec<Point>,
    moves: Moves,
    order: Option<[Direction; 4]>,
}

impl Lesson {
    pub(super) fn new(
        level: &Level,
        subjects: Vec<Subject>,
        maker: Maker,
        moves: Moves,
        order: Option<[Direction; 4]>,
    ) -> Result<Self> {
        require_plain(level, moves)?;
        let grid = level.to_grid()?;
        check_size(grid.width(), grid.height())?;
        // A search of no steps checks the ends, in the maze's own units.
        level.query()?.budget(0).solve(level)?;
        let start = level.tile(level.start().unwrap_or_default());
        let goals = level.goals().iter().map(|&at| level.tile(at)).collect();
        Ok(Self { subjects, maker, grid, start, goals, moves, order })
    }

    /// Gives the solvers a newly generated maze. If that fails, nothing changes.
    pub(super) fn regenerate(&mut self, maker: Maker) -> Result<()> {
        let level = maker.generator(maker.algorithm)?.generate()?;
        *self = Self::new(&level, self.subjects.clone(), maker, self.moves, self.order)?;
        Ok(())
    }

    /// Runs each algorithm, and records what its observer is told.
    pub(super) fn runs(&self) -> Result<Vec<Run>> {
        let record = |subject: &Subject| match *subject {
            Subject::Solver(solver) => self.record_solver(solver),
            Subject::Generator(algorithm) => self.record_generator(algorithm),
        };
        self.subjects.iter().map(record).collect()
    }

    fn record_solver(&self, solver: Solver) -> Result<Run> {
        let mut query = Query::to_any(self.start, &self.goals).moves(self.moves).solver(solver);
        if let Some(order) = self.order {
            query = query.order(order);
        }
        let mut tape = Tape::default();
        let mut searcher = Searcher::new();
        let answer = searcher.observe(&self.grid, query, |event| tape.keep(event))?;
        let first = State::new(Subject::Solver(answer.solver()), self.grid.clone(), false, Some(self.start));
        let last = Level::from(self.grid.clone()).with_ends(Some(self.start), self.goals.clone());
        let solution = answer.route().map_or(Vec::new(), |route| route.points().to_vec());
        Ok(tape.into_run(first, last, solution, ending(answer)))
    }

    fn record_generator(&self, algorithm: Algorithm) -> Result<Run> {
        let mut tape = Tape::default();
        let level = self.maker.generator(algorithm)?.observe(|event| tape.keep(event))?;
        let last = level.to_tiles()?;
        let rock = Grid::from_fn(last.width(), last.height(), |_| false)?;
        let first = State::new(Subject::Generator(algorithm), rock, level.maze().is_some(), None);
        Ok(tape.into_run(first, last, Vec::new(), "The maze is finished.".into()))
    }
}

/// The events of a run, as far as there is room for them.
#[derive(Default)]
struct Tape {
    events: Vec<Event>,
    left_out: u64,
}

impl Tape {
    fn keep(&mut self, event: Event) {
        if self.events.len() < MOST_STEPS {
            self.events.push(event);
        } else {
            self.left_out += 1;
        }
    }

    fn into_run(self, first: State, last: Level, solution: Vec<Point>, mut ending: String) -> Run {
        if self.left_out > 0 {
            ending = format!("{ending} The last {} steps were too many to show.", self.left_out);
        }
        Run::new(first, self.events, last, solution, ending)
    }
}

fn ending(answer: &Answer) -> String {
    match (answer.route(), answer.status()) {
        (Some(route), _) => format!("Found a route of {} that costs {}.", counted(route.steps(), "step"), route.cost()),
        (None, Status::GaveUp) => "Gave up: it has come round to where it began.".into(),
        (None, _) => "No way to exit: nothing is left to try.".into(),
    }
}
