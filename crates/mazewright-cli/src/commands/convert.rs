use std::path::PathBuf;

use clap::Args;
use mazewright::{ErrorKind, OutputFormat, Reading, Setting};
use mazewright_app::convert::Request;
use mazewright_app::{Endpoints, Movement};

use crate::failure::{About, Failure, Naming, Result, say};
use crate::flags::Flags;
use crate::input::{EndFlags, ReadFlags, in_cells};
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
    #[command(flatten)]
    movement: Flags<Movement>,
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
        if format == OutputFormat::MovingAi && (self.solution || self.ends.as_typed() != Endpoints::default()) {
            let fix = "write text or json, or leave out --from, --to and --solution";
            return Err(Failure::new("a Moving AI map has no place for a start, a goal or a solution", fix));
        }
        let (reading, ends, _) = self.read.read(&self.file, &self.ends)?;
        let request = Request { ends, solution: self.solution };
        check_is_whole(&reading).about(&self.file)?;
        let skipped = reading.skipped().to_vec();
        let level = in_cells(reading);
        let moves = self.movement.on(&level);
        let report = request.run(level.with_moves(moves)).naming_map(&self.file)?;
        for note in report.notes(format) {
            say("note", &note.to_string());
        }
        self.output
            .write_level(format, (&self.file, &skipped), &report.level, |options, out| report.write(options, out))
    }
}

/// Refuses a file of which the level is only a part, or a picture with a wall that may not be one.
fn check_is_whole(reading: &Reading) -> Result<()> {
    if reading.has_more_mazes() {
        let fix = "give it one line at a time, as in `head -n 1 FILE | mazewright convert - -o maze.svg`";
        return Err(Failure::new("it holds several mazes, and only one can be converted", fix));
    }
    match reading.level().query() {
        Err(doubt) if doubt.kind() == ErrorKind::Ambiguous && doubt.options().contains(&Setting::Wall) => {
            Err(doubt.into())
        }
        _ => Ok(()),
    }
}
