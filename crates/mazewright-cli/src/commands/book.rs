use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use mazewright::{Paper, Reader, Shape};

use crate::failure::{About, Failure, Result};
use crate::input::bytes_of;
use crate::output::{refuse_terminal, to_file_or_stdout};
use crate::values::{self, Seed, one_of};

const EXAMPLES: &str = "\
Examples:
  mazewright book -o mazes.pdf
  mazewright book -o rainy-day.pdf --title 'Rainy day' --count 30 --difficulty easy..hard --shape mixed
  mazewright book -o hearts.pdf --mask heart.png --difficulty 4 --paper letter";

const MIXED: &str = "mixed";
/// Frozen, since a seed gives the same booklet for ever. A new shape does not join it.
const MIXED_SHAPES: [Shape; 4] = [Shape::Square, Shape::Hex, Shape::Triangle, Shape::Circle];

/// Make a PDF booklet of puzzles, with the answers at the back
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Book {
    /// The PDF to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The number of puzzles
    #[arg(long, value_name = "N", default_value_t = 12)]
    count: u32,
    /// easy, medium, hard, expert or a level from 1 to 10; or a rising range of them
    #[arg(long, value_name = "LEVEL[..LEVEL]", default_value = "easy..hard", value_parser = values::difficulty)]
    difficulty: RangeInclusive<u8>,
    /// The shapes of the cells, which take turns
    #[arg(long, default_value = "square", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Shape::ALL.iter().map(|shape| shape.name()).chain([MIXED])))]
    shape: Vec<String>,
    /// Give each puzzle the outline drawn in a text file, or the dark part of a picture
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// The size of the paper
    #[arg(long, default_value = "a4", value_parser = one_of(Paper::ALL, Paper::name))]
    paper: Paper,
    /// The title, in any script
    #[arg(long, default_value = "Mazes", allow_hyphen_values = true)]
    title: String,
    /// A TrueType or OpenType font to use first
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
}

impl Book {
    pub(super) fn run(self) -> Result<()> {
        if self.output == Path::new("-") {
            refuse_terminal()?;
        } else if self.output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("pdf")) {
            return Err(Failure::new("a booklet is a PDF", "name the file *.pdf").about(&self.output));
        }
        let is_mixed_in = |shape: &Shape| *shape != Shape::Circle || self.mask.is_none();
        let named = |name: &String| {
            name.parse().map_or_else(|_| MIXED_SHAPES.into_iter().filter(is_mixed_in).collect(), |shape| vec![shape])
        };
        let shapes: Vec<Shape> = self.shape.iter().flat_map(named).collect();
        let mut book = mazewright::Book::new(self.count)
            .title(&self.title)
            .difficulty(self.difficulty)
            .shapes(&shapes)
            .paper(self.paper);
        if let Some(path) = &self.mask {
            book = book.mask(Reader::new().read_mask(&bytes_of(path)?).about(path)?);
        }
        if let Some(path) = &self.font {
            book = book.font(bytes_of(path)?);
        }
        let mut pdf = Vec::new();
        book.seed(self.seed.get()).write(&mut pdf)?;
        to_file_or_stdout(Some(&self.output), |out| Ok(out.write_all(&pdf)?))
    }
}
