use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use mazewright::{Algorithm, Ends, OutputFormat, Shape};
use mazewright_app::generate::Request;
use mazewright_app::{Note, Size, data_set, parse};

use crate::failure::{Failure, Result, say};
use crate::input::mask_of;
use crate::output::OutputFlags;
use crate::values::{Seed, one_of};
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
    /// How to make it
    #[arg(short, long, default_value_t = Request::default().algorithm)]
    #[arg(value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    algorithm: Algorithm,
    /// In cells, or in tiles for caves and dungeons. A circle is about this many cells across
    #[arg(short, long, value_name = "WxH", value_parser = parse::size)]
    size: Option<Size>,
    #[command(flatten)]
    seed: Seed,
    /// The shape of the cells
    #[arg(long, default_value_t = Request::default().shape, value_parser = one_of(Shape::ALL, Shape::name))]
    shape: Shape,
    /// Fill the shape in a picture or a text file; or triangle, hexagon or word:LETTERS
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// Add loops, by opening this share of the dead ends
    #[arg(long, value_name = "0..1", default_value_t = Request::default().braid, allow_negative_numbers = true)]
    braid: f64,
    /// Let corridors pass over and under each other, from 0 for never to 1 for often
    #[arg(long, value_name = "0..1", default_value_t = Request::default().weave, allow_negative_numbers = true)]
    weave: f64,
    /// Design a puzzle of this level, or easy, medium, hard or expert. It picks the size, unless --size does
    #[arg(long, value_name = "1..10", value_parser = parse::difficulty)]
    difficulty: Option<u8>,
    /// Where the start and the goal go [default: corners, or anywhere for a designed puzzle]
    #[arg(long, value_parser = one_of(Ends::ALL, Ends::name))]
    ends: Option<Ends>,
    /// The widths and heights of a dungeon's rooms, in tiles
    #[arg(long, value_name = "MIN..MAX", value_parser = parse::room_size)]
    room_size: Option<RangeInclusive<u32>>,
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
            return preview::show(&report.level, report.route.as_ref(), self.output.heat);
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
        Ok(Request {
            algorithm: self.algorithm,
            size: self.size,
            shape: self.shape,
            mask: self.mask.as_deref().map(mask_of).transpose()?,
            braid: self.braid,
            weave: self.weave,
            difficulty: self.difficulty,
            ends: self.ends,
            room_size: self.room_size.clone(),
            solution: self.solution,
            seed: self.seed.get(),
        })
    }
}
