use std::path::PathBuf;

use clap::Args;
use mazewright::OutputFormat;
use mazewright_app::Endpoints;
use mazewright_app::convert::Request;

use crate::failure::{Failure, Naming, Result, say};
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
        let mut request = Request { ends: self.ends.get(), solution: self.solution };
        if format == OutputFormat::MovingAi && (self.solution || request.ends != Endpoints::default()) {
            let fix = "write text or json, or leave out --from, --to and --solution";
            return Err(Failure::new("a Moving AI map has no place for a start, a goal or a solution", fix));
        }
        let (reading, _) = self.read.read(&self.file, &mut request.ends)?;
        let skipped = reading.skipped().to_vec();
        let report = request.run(in_cells(reading)).naming_map(&self.file)?;
        for note in report.notes(format) {
            say("note", &note.to_string());
        }
        self.output
            .write_level(format, (&self.file, &skipped), &report.level, |options, out| report.write(options, out))
    }
}
