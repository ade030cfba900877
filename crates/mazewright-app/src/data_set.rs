//! Making many different mazes with their solutions. Needs the `json` feature.

use std::io::Write;

use mazewright::DataSet;

use crate::error::{Cause, Result};
use crate::generate;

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
    /// Writes the mazes as JSON Lines.
    ///
    /// # Errors
    /// If the settings are wrong or do not allow so many different mazes, or writing fails.
    pub fn write(&self, out: impl Write) -> Result<()> {
        let end = self.start_index.checked_add(self.count).ok_or(Cause::IndexOverflow)?;
        Ok(DataSet::new(self.maze.generator()).threads(self.threads).write(self.start_index..end, out)?)
    }
}
