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
//! assert_eq!(run.look(Point::new(0, 0)), Look::Walker);
//! # Ok::<(), mazewright_app::Error>(())
//! ```

#[cfg(feature = "pictures")]
mod animation;
mod commentary;
mod lesson;
mod look;
mod run;
mod session;
mod state;
mod subject;

pub use look::Look;
use mazewright::{Algorithm, Direction, Level, Solver};
pub use run::Run;
use serde::Serialize;
pub use session::{Edit, Session};
pub use subject::Subject;

use self::lesson::{Lesson, Maker};
use crate::error::{Cause, Input, Result, Within};
use crate::values::{Endpoints, Movement, Size};

/// The most algorithms that run side by side.
pub const MOST_SUBJECTS: usize = 2;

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
    pub algorithm: &'static str,
    /// The last step's sentence.
    pub result: String,
    /// The number of steps.
    pub steps: usize,
}

impl Request {
    /// Records the runs, on the user's maze or else on a generated one, and stands before their first step.
    ///
    /// # Errors
    /// If the maze is too large or not square, or its ends or the settings do not suit the algorithms.
    pub fn session(&self, maze: Option<Level>) -> Result<Session> {
        let subjects = self.subjects_to_run()?;
        let named_generator = subjects.iter().find_map(|subject| subject.generator());
        let maker = Maker {
            algorithm: self.generator.or(named_generator).unwrap_or(Algorithm::GrowingTree),
            size: self.size,
            room: self.room.unwrap_or(Size::new(24 / subjects.len() as u32 + 4, 14)),
            braid: self.braid,
            seed: self.seed,
        };
        let level = match maze {
            Some(_) if named_generator.is_some() => return Err(Cause::GeneratorWithMaze.within(Input::Map)),
            Some(level) => level,
            None => maker.generator(maker.algorithm)?.generate()?,
        };
        let level = self.ends.apply(level);
        let lesson = Lesson::new(&level, subjects, maker, self.movement.on(&level), self.order).within(Input::Map)?;
        Session::new(lesson, !self.paused)
    }

    fn subjects_to_run(&self) -> Result<Vec<Subject>> {
        match (self.subjects.len(), self.generator) {
            (0, Some(algorithm)) => Ok(vec![Subject::Generator(algorithm)]),
            (0, None) => Ok(vec![Subject::Solver(Solver::Backtrack)]),
            (1..=MOST_SUBJECTS, _) => Ok(self.subjects.clone()),
            _ => Err(Cause::TooManySubjects.into()),
        }
    }
}

impl Report {
    /// How the runs of a session end, whatever step it is at.
    pub fn of(session: &Session) -> Self {
        let outcome =
            |run: &Run| Outcome { algorithm: run.subject().name(), result: run.ending().into(), steps: run.length() };
        Self { runs: session.runs().iter().map(outcome).collect() }
    }
}
