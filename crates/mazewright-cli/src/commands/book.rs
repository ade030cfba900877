use std::path::PathBuf;

use clap::Args;
use mazewright::Paper;
use mazewright_app::book::{Difficulty, Request, Shapes};

use crate::failure::Result;
use crate::input::{bytes_of, mask_of};
use crate::output::{check_binary_output, to_file_or_stdout};
use crate::overwrite::Overwrite;
use crate::values::{Seed, named, one_of};

const EXAMPLES: &str = "\
Examples:
  mazewright book -o mazes.pdf
  mazewright book -o rainy-day.pdf --title 'Rainy day' --count 30 --difficulty easy..hard --shape mixed
  mazewright book -o hearts.pdf --mask heart.png --difficulty 4 --paper letter";

/// Make a PDF booklet of puzzles, with the answers at the back
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Book {
    /// The PDF to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The number of puzzles
    #[arg(long, value_name = "N", default_value_t = Request::default().count)]
    count: u32,
    /// easy, medium, hard, expert or a level from 1 to 10; or a rising range of them
    #[arg(long, value_name = "LEVEL[..LEVEL]", default_value_t = Request::default().difficulty)]
    difficulty: Difficulty,
    /// The shapes of the cells, which take turns
    #[arg(long, default_values_t = Request::default().shapes, value_delimiter = ',')]
    #[arg(value_parser = named::<Shapes>(Shapes::names()))]
    shape: Vec<Shapes>,
    /// Give each puzzle the outline drawn in a text file, or the dark part of a picture
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// The size of the paper
    #[arg(long, default_value_t = Request::default().paper, value_parser = one_of(Paper::ALL, Paper::name))]
    paper: Paper,
    /// The title, in any script
    #[arg(long, default_value_t = Request::default().title, allow_hyphen_values = true)]
    title: String,
    /// A TrueType or OpenType font to use first
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
}

impl Book {
    pub(super) fn run(self) -> Result<()> {
        check_binary_output(&self.output, "pdf", "a booklet is a PDF")?;
        self.overwrite.spare(&[self.mask.as_deref(), self.font.as_deref()], Some(&self.output))?;
        let request = Request {
            count: self.count,
            difficulty: self.difficulty,
            shapes: self.shape,
            mask: self.mask.as_deref().map(mask_of).transpose()?,
            paper: self.paper,
            title: self.title,
            font: self.font.as_deref().map(bytes_of).transpose()?,
            seed: self.seed.get(),
        };
        let pdf = request.run()?;
        to_file_or_stdout(Some(&self.output), |out| Ok(out.write_all(&pdf)?))
    }
}
