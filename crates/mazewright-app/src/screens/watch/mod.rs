//! Stepping through solvers and generators, as their observers report them.
//!
//! ```
//! use mazewright::{Axes, Level, Point};
//! use mazewright_app::watch::{Look, Request};
//!
//! let level: Level = "S#.\n..G".parse()?;
//! let mut session = Request::default().session(Some(level))?;
//! session.pause_at(1);
//! let run = &session.runs()[0];
//! assert_eq!(run.sentence(Axes::XY), "At (0,0), east is a wall, trying west.");
//! assert_eq!(run.tile(Point::new(0, 0)).look, Look::Walker);
//! # Ok::<(), mazewright_app::Error>(())
//! ```

mod commentary;
mod lesson;
mod look;
mod recorder;
mod run;
mod session;
mod sketch;
#[cfg(feature = "pictures")]
mod slides;
mod subject;
mod timeline;

pub use look::{Look, Number, Numbers, Tile};
use mazewright::{Algorithm, Direction, Level, Point, Solver};
pub use run::Run;
use serde::Serialize;
pub use session::Session;
pub use sketch::{Edit, Sketch};
#[cfg(feature = "pictures")]
pub use slides::Slides;
pub use subject::Subject;

use self::lesson::{Lesson, Maker};
use crate::error::{Cause, Input, Result, Within};
use crate::json;
use crate::values::{Endpoints, Movement, Size};
use crate::wiring::require_plain;

/// The most algorithms that can be shown at once.
pub const MOST_SUBJECTS: usize = 4;

/// What to watch.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The algorithms. With none it is the `generator`, or else `backtrack`.
    pub subjects: Vec<Subject>,
    /// What makes the maze, when the user has none.
    pub generator: Option<Algorithm>,
    /// The size of a generated maze.
    pub size: Option<Size>,
    /// The cells that one run has room for, which decide the size when none is given. The default suits a GIF.
    pub room: Option<Size>,
    /// The share of a generated maze's dead ends to open.
    pub braid: f64,
    /// The seed of a generated maze.
    pub seed: u64,
    /// The ends.
    pub ends: Endpoints,
    /// The moves.
    pub movement: Movement,
    /// The order in which `backtrack` and `bfs` try the directions.
    pub order: Option<[Direction; 4]>,
    /// Whether the session starts paused.
    pub paused: bool,
    /// Whether the screen can show fences. If not, a map that has any is refused.
    pub shows_fences: bool,
}

/// How each run ends.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The runs, from left to right.
    pub runs: Vec<Outcome>,
}

/// How one run ends.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// The name of the algorithm that ran.
    pub algorithm: String,
    /// The last step's sentence.
    pub result: String,
    /// The number of steps.
    pub steps: usize,
    /// The number of tiles that a solver expanded.
    pub expanded: usize,
    /// What its route costs.
    pub cost: Option<f64>,
    /// The tiles that it expanded, in order.
    #[serde(serialize_with = "json::points")]
    pub order: Vec<Point>,
}

impl Request {
    /// Records the runs, on the user's maze or else on a generated one, and stands before their first step.
    ///
    /// # Errors
    /// If there are more than [`MOST_SUBJECTS`], the maze is too large or not square, or its ends or the settings do not suit the algorithms.
    pub fn session(&self, maze: Option<Level>) -> Result<Session> {
        if self.subjects.len() > MOST_SUBJECTS {
            return Err(Cause::TooManySubjects.into());
        }
        Session::new(self.lesson(maze)?, !self.paused)
    }

    /// Says how the runs end. There can be any number, since none is kept.
    ///
    /// # Errors
    /// As [`session`](Self::session).
    pub fn run(&self, maze: Option<Level>) -> Result<Report> {
        let outcome = |run: Run| Outcome {
            algorithm: run.subject().to_string(),
            steps: run.length(),
            expanded: run.recording.order.len(),
            cost: run.recording.cost,
            result: run.recording.ending,
            order: run.recording.order,
        };
        Ok(Report { runs: self.lesson(maze)?.runs().map(|run| run.map(outcome)).collect::<Result<_>>()? })
    }

    fn lesson(&self, maze: Option<Level>) -> Result<Lesson> {
        let subjects = self.subjects_to_run();
        let named_generator = subjects.iter().find_map(|subject| subject.generator());
        let maker = Maker {
            algorithm: self.generator.or(named_generator).unwrap_or(Algorithm::GrowingTree),
            size: self.size,
            room: self.room.unwrap_or(Size::new(24 / subjects.len().min(2) as u32 + 4, 14)),
            braid: self.braid,
            seed: self.seed,
        };
        let level = match maze {
            Some(_) if named_generator.is_some() => return Err(Cause::GeneratorWithMaze.within(Input::Map)),
            Some(level) => level,
            None => maker.generator(maker.algorithm)?.generate()?,
        };
        let level = self.ends.apply(level);
        let moves = self.movement.on(&level);
        if !self.shows_fences {
            require_plain(&level, moves)?;
        }
        Lesson::new(&level, subjects, maker, moves, self.order).within(Input::Map)
    }

    fn subjects_to_run(&self) -> Vec<Subject> {
        match self.generator {
            _ if !self.subjects.is_empty() => self.subjects.clone(),
            Some(algorithm) => vec![Subject::Generator(algorithm)],
            None => vec![Solver::Backtrack.into()],
        }
    }
}
