use std::path::PathBuf;

use clap::Args;
use mazewright::{Algorithm, DataSet, Ends, Generator, Grid, OutputFormat, Reader, Route, Shape};

use crate::failure::{About, Failure, Result};
use crate::input::bytes_of;
use crate::output::OutputFlags;
use crate::preview;
use crate::values::{self, Seed, one_of};

const EXAMPLES: &str = "\
Examples:
  mazewright generate --size 30x15 --seed 7
  mazewright generate --algorithm wilson --shape circle --ends border -o round.pdf
  mazewright generate --algorithm dungeon --size 80x50 -o level.tmx
  mazewright generate --size 20 --count 1000 --seed 1 -o mazes.jsonl";

/// Make a maze or a level
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Generate {
    /// How to make it
    #[arg(short, long, default_value = "backtracker", value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    algorithm: Algorithm,
    /// In cells, or in tiles for caves and dungeons. A circle is about this many cells across
    #[arg(short, long, value_name = "WxH", value_parser = values::size)]
    size: Option<(u32, u32)>,
    #[command(flatten)]
    seed: Seed,
    /// The shape of the cells
    #[arg(long, default_value = "square", value_parser = one_of(Shape::ALL, Shape::name))]
    shape: Shape,
    /// Fill the outline drawn in a text file, or the dark part of a picture
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// Add loops, by opening this share of the dead ends
    #[arg(long, value_name = "0..1", default_value_t = 0.0, allow_negative_numbers = true)]
    braid: f64,
    /// Where the start and the goal go
    #[arg(long, default_value = "corners", value_parser = one_of(Ends::ALL, Ends::name))]
    ends: Ends,
    /// Draw the solution too
    #[arg(long)]
    solution: bool,
    /// Write this many different mazes with their solutions, as JSON Lines
    #[arg(long, value_name = "N", conflicts_with = "heat")]
    count: Option<u64>,
    /// With --count: the index of the first maze, so that machines can share one seed's list
    #[arg(long, value_name = "N", default_value_t = 0, requires = "count", alias = "start")]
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
        let generator = self.generator()?;
        if let Some(count) = self.count {
            if format.is_some_and(|format| format != OutputFormat::Json) {
                return Err(Failure::new(
                    "a data set is written as JSON Lines",
                    "name the file *.jsonl, or leave out --count",
                ));
            }
            let end = self
                .start_index
                .checked_add(count)
                .ok_or_else(|| Failure::new("the indexes go past 2^64", "use a lower --start-index"))?;
            let data_set = DataSet::new(generator).threads(self.threads.unwrap_or(0).into());
            return self.output.write(OutputFormat::Json, |out| data_set.write(self.start_index..end, out));
        }

        let is_shown = format.is_none() && preview::wants_colour();
        let format =
            format.unwrap_or(if self.shape == Shape::Square { OutputFormat::Text } else { OutputFormat::Json });
        if !is_shown && !self.solution {
            return self.output.write(format, |out| self.output.writer(format).write_generated(&generator, out));
        }
        let level = generator.generate()?;
        let answer = self.solution.then(|| level.query()?.solve(&level)).transpose()?;
        let route = answer.as_ref().and_then(|answer| answer.route()).map_or(&[][..], Route::points);
        if is_shown {
            return preview::show(&level, route, level.start().filter(|_| self.output.heat).as_slice());
        }
        self.output.write(format, |out| self.output.writer(format).route(route).write(&level, out))
    }

    fn generator(&self) -> Result<Generator> {
        let mask = self.mask.as_deref().map(|path| {
            let bytes = bytes_of(path)?;
            Ok::<_, Failure>((Reader::new().read_mask(&bytes).about(path)?, image::guess_format(&bytes).is_ok()))
        });
        let mask = mask.transpose()?;
        let (width, height) = self.size.unwrap_or_else(|| self.usual_size(mask.as_ref()));
        let generator =
            Generator::new(self.algorithm, width, height).shape(self.shape).braid(self.braid).ends(self.ends);
        Ok(mask.into_iter().fold(generator.seed(self.seed.get()), |generator, (mask, _)| generator.mask(mask)))
    }

    /// A size that suits an 80x24 window. A mask keeps its proportions, and a text one has a cell for each character.
    fn usual_size(&self, mask: Option<&(Grid, bool)>) -> (u32, u32) {
        const PICTURE_CELLS: u32 = 40;
        let Some((mask, is_picture)) = mask else {
            return match (self.algorithm, self.shape) {
                (Algorithm::Caves | Algorithm::Dungeon, _) => (78, 44),
                (_, Shape::Square) => (19, 10),
                (_, Shape::Triangle) => (21, 9),
                _ => (14, 14),
            };
        };
        let longest = mask.width().max(mask.height());
        let scaled = |side: u32| {
            if *is_picture && longest > PICTURE_CELLS { (side * PICTURE_CELLS).div_ceil(longest) } else { side }
        };
        let (width, height) = (scaled(mask.width()), scaled(mask.height()));
        match self.shape {
            Shape::Triangle if *is_picture => (width * 10 / 7, (height * 5).div_ceil(6)),
            Shape::Triangle => (3 * width, 2 * height),
            _ => (width, height),
        }
    }
}
