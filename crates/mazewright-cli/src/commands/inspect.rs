use std::path::PathBuf;

use clap::Args;
use mazewright::Axes;
use mazewright_app::inspect::Request;

use crate::failure::{Naming, Result, harmless};
use crate::input::{EndFlags, ReadFlags};
use crate::output::{print_json, to_stdout};

const EXAMPLES: &str = "\
Examples:
  mazewright inspect maze.txt
  mazewright generate --algorithm prim | mazewright inspect - --json";

/// Say how a file was read, and measure its maze
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Inspect {
    /// The maze, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    ends: EndFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Inspect {
    pub(super) fn run(self) -> Result<()> {
        let (reading, _) = self.read.read(&self.file)?;
        let request = Request { ends: self.ends.get(), ends_from: "the command line" };
        let report = request.run(&reading).naming_map(&self.file)?;
        if self.json {
            return print_json(&report);
        }
        to_stdout(|out| {
            for (label, value) in report.rows(Axes::XY) {
                writeln!(out, "{label:<15}{}", harmless(&value))?;
            }
            Ok(())
        })
    }
}
