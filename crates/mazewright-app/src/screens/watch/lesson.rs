//! What is being watched: a maze, its ends, and the algorithms.

use mazewright::{Algorithm, Answer, Direction, Generator, Level, Moves, Route, Searcher, Solver, Status};

use super::recorder::{Recorder, Stage};
use super::run::{Recording, Run};
use super::sketch::{Sketch, check_size};
use super::subject::Subject;
use crate::error::Result;
use crate::expansions::Expansions;
use crate::search::Search;
use crate::values::Size;
use crate::words::counted;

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
        let Size { width, height } = self.size_for(algorithm);
        let tiles = self.tiles_for(algorithm);
        check_size(tiles.width, tiles.height)?;
        let braid = if makes_cells(algorithm) { self.braid } else { 0.0 };
        Ok(Generator::new(algorithm, width, height).seed(self.seed).braid(braid))
    }

    /// In the algorithm's own units.
    fn size_for(&self, algorithm: Algorithm) -> Size {
        self.size.unwrap_or(if makes_cells(algorithm) { self.room } else { in_tiles(self.room) })
    }

    fn tiles_for(&self, algorithm: Algorithm) -> Size {
        let size = self.size_for(algorithm);
        if makes_cells(algorithm) { in_tiles(size) } else { size }
    }
}

fn makes_cells(algorithm: Algorithm) -> bool {
    !matches!(algorithm, Algorithm::Caves | Algorithm::Dungeon)
}

fn in_tiles(cells: Size) -> Size {
    let tiles = |cells: u32| cells.saturating_mul(2).saturating_add(1);
    Size::new(tiles(cells.width), tiles(cells.height))
}

#[derive(Clone, Debug)]
pub(super) struct Lesson {
    pub(super) subjects: Vec<Subject>,
    pub(super) maker: Maker,
    /// The maze for the solvers.
    pub(super) sketch: Sketch,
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
        Ok(Self { subjects, maker, sketch: Sketch::new(level, moves)?, order })
    }

    /// Gives the solvers a newly generated maze. If that fails, nothing changes.
    pub(super) fn regenerate(&mut self, maker: Maker) -> Result<()> {
        let level = maker.generator(maker.algorithm)?.generate()?;
        *self = Self::new(&level, self.subjects.clone(), maker, self.sketch.moves, self.order)?;
        Ok(())
    }

    /// Runs each algorithm in turn, and records what its observer is told.
    pub(super) fn runs(&self) -> impl Iterator<Item = Result<Run>> {
        self.subjects.iter().map(|&subject| {
            let recording = match subject {
                Subject::Solver(search) => self.record_solver(search)?,
                Subject::Generator(algorithm) => self.record_generator(algorithm)?,
            };
            Ok(Run::new(recording, self.subjects.len() > 1))
        })
    }

    fn record_solver(&self, search: Search) -> Result<Recording> {
        let sketch = &self.sketch;
        let plain = sketch.query();
        let mut query = search.of(plain);
        if let Some(order) = self.order {
            query = query.order(order);
        }
        let mut searcher = Searcher::new();
        let cheapest = searcher.find(&sketch.grid, plain)?.route().cloned();
        let mut recorder =
            Recorder::new(Subject::Solver(search), Stage::Maze(&sketch.grid, sketch.moves, sketch.start));
        let mut expansions = Expansions::new(search.solver, sketch.start, &sketch.goals);
        let mut beginnings = vec![0; expansions.order.len()];
        let answer = searcher.observe(&sketch.grid, query, |event| {
            if expansions.note(event) {
                beginnings.push(recorder.timeline.deeds.len() as u32);
            }
            recorder.note(event);
        })?;
        let ending = with_left_out(ending(answer, cheapest.as_ref(), search.caveat(sketch.moves)), &recorder);
        let solver = if search.solver == Solver::Auto { answer.solver() } else { search.solver };
        Ok(Recording {
            order: expansions.order,
            beginnings,
            solution: answer.route().map_or(Vec::new(), |route| route.points().to_vec()),
            cost: answer.route().map(|route| route.cost().to_f64()),
            ..Recording::new(Subject::Solver(Search { solver, ..search }), recorder.timeline, &sketch.level(), ending)?
        })
    }

    fn record_generator(&self, algorithm: Algorithm) -> Result<Recording> {
        let generator = self.maker.generator(algorithm)?;
        let subject = Subject::Generator(algorithm);
        let mut recorder = Recorder::new(subject, Stage::Rock(self.maker.tiles_for(algorithm), makes_cells(algorithm)));
        let level = generator.observe(|event| recorder.note(event))?;
        let ending = with_left_out("The maze is finished.".into(), &recorder);
        Ok(Recording::new(subject, recorder.timeline, &level.to_tiles()?, ending)?)
    }
}

fn with_left_out(ending: String, recorder: &Recorder<'_>) -> String {
    match recorder.left_out {
        0 => ending,
        left_out => format!("{ending} The last {left_out} steps were too many to show."),
    }
}

fn ending(answer: &Answer, cheapest: Option<&Route>, caveat: Option<String>) -> String {
    let Some(route) = answer.route() else {
        let gave_up = answer.status() == Status::GaveUp;
        return if gave_up {
            "Gave up: it has come round to where it began."
        } else {
            "No way to exit: nothing is left to try."
        }
        .into();
    };
    let found = format!("Found a route of {} that costs {}.", counted(route.steps(), "step"), route.cost());
    match (cheapest.map(Route::cost).filter(|&least| least < route.cost()), caveat) {
        (Some(least), Some(caveat)) => format!("{found} The cheapest costs {least}: {caveat}."),
        (Some(least), None) => format!("{found} The cheapest costs {least}."),
        (None, Some(caveat)) => format!("{found} It is the cheapest, but need not be: {caveat}."),
        (None, None) => found,
    }
}
