//! Making many different mazes with their solutions. Needs the `json` feature.

use std::io::Write;
use std::ops::Range;

use mazewright::{DataSet, Level, Route};

use crate::error::{Cause, Result};
use crate::generate;
use crate::note::Note;

/// A stretch of the endless list of mazes that one seed stands for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The settings and the seed of the list.
    pub maze: generate::Request,
    /// The number of mazes.
    pub count: u64,
    /// The index of the first.
    pub start_index: u64,
    /// The number of threads, if the library was built with them. 0 uses every core.
    pub threads: usize,
}

impl Request {
    /// Why the first line will be slow to come, if it will.
    pub fn delay(&self) -> Option<Note> {
        let remakes_many = self.start_index > 500_000 && !self.list().starts_at_once();
        if remakes_many { Some(Note::SlowStart) } else { self.maze.delay() }
    }

    /// Writes the mazes as JSON Lines.
    ///
    /// # Errors
    /// If the settings are wrong or do not allow so many different mazes, or writing fails.
    pub fn write(&self, out: impl Write) -> Result<()> {
        Ok(self.list().write(self.indexes()?, out)?)
    }

    /// Gives the mazes and their solutions to `take`, as [`DataSet::visit`] does.
    ///
    /// # Errors
    /// As [`write`](Self::write), or what `take` returns.
    pub fn visit(&self, take: impl FnMut(Vec<(Level, Option<Route>)>) -> mazewright::Result<()>) -> Result<()> {
        Ok(self.list().visit(self.indexes()?, take)?)
    }

    fn list(&self) -> DataSet {
        DataSet::new(self.maze.generator()).threads(self.threads)
    }

    fn indexes(&self) -> Result<Range<u64>> {
        Ok(self.start_index..self.start_index.checked_add(self.count).ok_or(Cause::IndexOverflow)?)
    }
}
