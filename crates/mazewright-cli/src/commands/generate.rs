use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use mazewright::OutputFormat;
use mazewright_app::generate::Request;
use mazewright_app::{Note, Size, data_set, parse};

use crate::failure::{Failure, Result, say};
use crate::flags::Flags;
use crate::input::mask_of;
use crate::output::OutputFlags;
use crate::values::Seed;
use crate::{console, preview};

const EXAMPLES: &str = "\
Examples:
  mazewright generate --size 30x15 --seed 7
  mazewright generate --algorithm wilson --shape circle --ends border -o round.pdf
  mazewright generate --difficulty 7 --weave 0.5 --style tubes,arrows -o puzzle.png
  mazewright generate --algorithm dungeon --size 80x50 -o level.tmx
  mazewright generate --size 20 --count 1000 --seed 1 -o mazes.jsonl";

/// Make a maze or a level
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Generate {
    #[command(flatten)]
    options: Flags<Request>,
    /// In cells, or in tiles for caves and dungeons. A circle is about this many cells across
    #[arg(short, long, value_name = "WxH", value_parser = parse::size)]
    size: Option<Size>,
    #[command(flatten)]
    seed: Seed,
    /// Fill the shape in a picture or a text file; or triangle, hexagon or word:LETTERS
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// Draw the solution too
    #[arg(long)]
    solution: bool,
    /// Write this many different mazes with their solutions, as JSON Lines
    #[arg(long, value_name = "N", conflicts_with = "heat")]
    count: Option<u64>,
    /// With --count: the index of the first maze, so that machines can share one seed's list
    #[arg(long, value_name = "N", default_value_t = 0, requires = "count")]
    start_index: u64,
    /// With --count: the number of threads [default: all cores]
    #[arg(long, value_name = "N", requires = "count", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    output: OutputFlags,
}

impl Generate {
    pub(super) fn run(self) -> Result<()> {
        let format = if self.json { Some(OutputFormat::Json) } else { self.output.format()? };
        let request = self.request()?;
        if let Some(count) = self.count {
            if format.is_some_and(|format| format != OutputFormat::Json) {
                return Err(Failure::new(
                    "a data set is written as JSON Lines",
                    "name the file *.jsonl, or leave out --count",
                ));
            }
            let threads = self.threads.unwrap_or(0).into();
            let data_set = data_set::Request { maze: request, count, start_index: self.start_index, threads };
            let _spinner = self.announce(data_set.delay());
            return self.output.write(OutputFormat::Json, |_, out| data_set.write(out));
        }
        let _spinner = self.announce(request.delay());
        if format.is_none() && console::wants_colour() {
            let report = request.run()?;
            return preview::show(&report.level, report.route.as_ref(), self.output.looks.heat);
        }
        self.output.write(format.unwrap_or(request.usual_format()), |options, out| request.write(options, out))
    }

    /// Tells of a long wait. A spinner then turns until it is dropped, unless the result goes to the same screen.
    fn announce(&self, delay: Option<Note>) -> Option<ProgressBar> {
        say("note", &delay?.to_string());
        let shares_screen = self.output.file().is_none() && io::stdout().is_terminal();
        if shares_screen || !console::can_show_progress() {
            return None;
        }
        let spinner = ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{spinner} {elapsed}").ok()?);
        spinner.enable_steady_tick(Duration::from_millis(200));
        Some(spinner)
    }

    fn request(&self) -> Result<Request> {
        let mask = self.mask.as_deref().map(mask_of).transpose()?;
        Ok(Request { size: self.size, mask, solution: self.solution, seed: self.seed.get(), ..self.options.clone() })
    }
}
