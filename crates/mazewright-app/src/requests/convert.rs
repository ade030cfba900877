//! Writing a maze in another format.

use std::io::Write;

use mazewright::{Level, OutputFormat, Route};

use crate::error::{Input, Result, Within};
use crate::note::Note;
use crate::values::Endpoints;
use crate::write;

/// What to write besides the maze.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The ends.
    pub ends: Endpoints,
    /// Whether the solution is drawn too.
    pub solution: bool,
}

/// A maze that is ready to be written or shown.
#[derive(Clone, Debug)]
pub struct Report {
    /// The maze, with its ends.
    pub level: Level,
    /// Its solution, if that was asked for and there is one.
    pub route: Option<Route>,
    lacks_solution: bool,
}

impl Request {
    /// Gives a level its ends, and solves it if that is asked for.
    ///
    /// # Errors
    /// If its file leaves a doubt, or it is to be solved and an end is missing, off the map or in a wall.
    pub fn run(&self, level: Level) -> Result<Report> {
        let level = self.ends.apply(level);
        level.check_settled().within(Input::Map)?;
        let mut route = None;
        if self.solution {
            route = level.query().and_then(|query| query.solve(&level)).within(Input::Map)?.into_route();
        }
        Ok(Report { lacks_solution: self.solution && route.is_none(), level, route })
    }
}

impl Report {
    /// What will be missing from a file of this format.
    pub fn notes(&self, format: OutputFormat) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.lacks_solution {
            notes.push(Note::NoSolution);
        }
        let has_ends = self.level.start().is_some() || !self.level.goals().is_empty();
        if format == OutputFormat::MovingAi && has_ends {
            notes.push(Note::EndsDropped);
        }
        notes
    }

    /// Writes the maze and any solution.
    ///
    /// # Errors
    /// If the format cannot hold them, or writing fails.
    pub fn write(&self, options: write::Options, out: impl Write) -> Result<()> {
        options.write(&self.level, self.route.as_ref(), out)
    }
}
