use std::path::PathBuf;

use clap::Args;
use mazewright::{OutputFormat, Route};

use crate::failure::{About, Failure, Result, say};
use crate::input::{EndFlags, ReadFlags};
use crate::output::OutputFlags;

const EXAMPLES: &str = "\
Examples:
  mazewright convert maze.txt -o maze.svg
  mazewright convert apec.maz --format micromouse
  mazewright convert maze.json --solution --heat -o answer.png";

/// Write a maze in another format
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Convert {
    /// The maze, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    ends: EndFlags,
    /// Draw the solution too
    #[arg(long)]
    solution: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    read: ReadFlags,
}

impl Convert {
    pub(super) fn run(self) -> Result<()> {
        let format = self.output.format()?.or(self.output.output.as_ref().map(|_| OutputFormat::Text));
        let format = format.ok_or_else(|| {
            Failure::new("convert does not know what to write", "name a file (-o) or a format (--format)")
        })?;
        let level = self.ends.apply(self.read.level(&self.file)?);
        let answer = self.solution.then(|| level.query()?.solve(&level)).transpose().about(&self.file)?;
        let route = answer.as_ref().and_then(|answer| answer.route()).map_or(&[][..], Route::points);
        if self.solution && route.is_empty() {
            say("note", "the maze has no solution to draw");
        }
        if format == OutputFormat::MovingAi && level.start().is_some() {
            say("note", "a Moving AI map has no place for the start and the goal");
        }
        self.output.write(format, |out| self.output.writer(format).route(route).write(&level, out))
    }
}
