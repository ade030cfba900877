use std::path::{Path, PathBuf};

use clap::Args;
use mazewright::{Axes, OutputFormat, Writer};
use mazewright_app::harmless;
use mazewright_app::inspect::Request;

use crate::failure::{Failure, Naming, Result};
use crate::input::{EndFlags, ReadFlags};
use crate::output::{check_binary_output, print_json, to_file_or_stdout, to_stdout};
use crate::overwrite::Overwrite;

const EXAMPLES: &str = "\
Examples:
  mazewright inspect maze.txt
  mazewright inspect photo.jpg -o seen.png
  mazewright generate --algorithm prim | mazewright inspect - --json";

/// Say how a file was read, and measure its maze
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Inspect {
    /// The maze, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    ends: EndFlags,
    /// Draw what was read: a picture's walls, its outline and the numbered candidates for its ends
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Inspect {
    pub(super) fn run(self) -> Result<()> {
        self.overwrite.spare(&[Some(&self.file)], self.output.as_deref())?;
        if let Some(path) = &self.output {
            check_binary_output(path, "png", "inspect draws a PNG")?;
        }
        if self.json && self.output.as_deref() == Some(Path::new("-")) {
            return Err(Failure::new("--json and -o both want standard output", "write the picture to a file"));
        }
        let (reading, ends, _) = self.read.read(&self.file, &self.ends)?;
        let request = Request { ends, ends_from: "the command line" };
        if let Some(path) = &self.output {
            to_file_or_stdout(Some(path), |out| Ok(Writer::new(OutputFormat::Png).write_reading(&reading, out)?))?;
            if path == Path::new("-") {
                return Ok(());
            }
        }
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
