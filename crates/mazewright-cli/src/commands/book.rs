use std::path::{Path, PathBuf};

use clap::{Arg, Args};
use mazewright::{Edition, Phrase, Setting};
use mazewright_app::book::{Export, Request, Section};

use crate::config_files::read_config;
use crate::console::progress_bar;
use crate::export::{self, Transaction};
use crate::failure::{About, Failure, Result, say};
use crate::flags::Flags;
use crate::input::{bytes_of, mask_of};
use crate::output::{check_binary_output, to_file_or_stdout};
use crate::overwrite::{self, Overwrite};
use crate::values::Seed;

const EXAMPLES: &str = "\
Examples:
  mazewright book -o mazes.pdf --designed
  mazewright book -o rainy-day.pdf --designed --title 'Rainy day' --count 30 --difficulty easy..hard --shape mixed
  mazewright book -o hearts.pdf --designed --mask heart.png --difficulty 3 --style kids --paper letter
  mazewright book -o interior.pdf --designed --count 100 --paper 6x9 --printer kdp --ink black --no-cover --export pictures
  mazewright book -o book.pdf --config book.toml";

/// Make a PDF book of puzzles, with the answers at the back
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("force", for_exports_too))]
pub(crate) struct Book {
    /// The PDF to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Read sections, the front pages and every printed word from a file. A flag wins over it, in every section
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// Let the configuration name files outside its folder, and absolute paths
    #[arg(long, requires = "config")]
    allow_outside_files: bool,
    /// Also write each puzzle and each answer as SVG and PNG, into a new or empty folder
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    puzzles: PuzzleFlags,
    #[command(flatten)]
    pages: PageFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Puzzles")]
struct PuzzleFlags {
    #[command(flatten)]
    options: Flags<Section>,
    /// Fill the shape in a picture or a text file; or triangle, hexagon or word:LETTERS. Repeated, they take turns
    #[arg(long, value_name = "FILE")]
    mask: Vec<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Pages")]
struct PageFlags {
    #[command(flatten)]
    options: Flags<Request>,
    /// The title, in any script [default: Mazes]
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// A TrueType or OpenType font to use first
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

fn for_exports_too(force: Arg) -> Arg {
    force.help("Export into a folder that is in use, or write over a file that is being read")
}

impl Book {
    pub(super) fn run(self) -> Result<()> {
        check_binary_output(&self.output, "pdf", "a booklet is a PDF")?;
        if let Some(folder) = &self.export {
            export::check_folder(folder, self.overwrite.force)?;
        }
        let config = self.config.as_deref().map(|path| read_config(path, self.allow_outside_files)).transpose()?;
        let mut request = config.as_ref().map_or_else(Request::default, |config| config.request.clone());
        self.puzzles.apply(&mut request)?;
        self.pages.apply(&mut request)?;
        overwrite::check(&self.output).about(&self.output)?;
        request.seed = self.seed.or(config.as_ref().and_then(|config| config.seed));
        let edition = make(&request).map_err(|error| match config.as_ref().zip(self.config.as_deref()) {
            Some((config, path)) if !self.has_flag_for(&error) => Failure::from(config.locate(error)).about(path),
            _ => error.into(),
        })?;
        match &self.export {
            Some(folder) => self.export(&edition, folder)?,
            None => to_file_or_stdout(Some(&self.output), |out| Ok(edition.write(out)?))?,
        }
        if !request.cover && request.printer.is_none() && !(24..=828).contains(&edition.pages()) {
            let pages = edition.pages();
            say("note", &format!("KDP binds 24 to 828 pages, and this has {pages}; --printer checks a press's rules"));
        }
        if config.is_none() && !self.puzzles.options.designed {
            say("note", "--designed makes more cunning puzzles, whose answers turn away from the goal");
        }
        Ok(())
    }

    /// Whether the first thing that an error says to change came from a flag.
    fn has_flag_for(&self, error: &mazewright_app::Error) -> bool {
        let Self { puzzles, pages, .. } = self;
        let Some(&setting) = error.options().first() else { return false };
        let name = setting.name().replace('-', "_");
        match setting {
            Setting::Mask => !puzzles.mask.is_empty(),
            Setting::Font => pages.font.is_some() || pages.title.is_some(),
            _ => puzzles.options.has(&name) || pages.options.has(&name),
        }
    }

    /// Writes the pictures and the book. If any of them fails, none is changed.
    fn export(&self, edition: &Edition, folder: &Path) -> Result<()> {
        let mut pdf = Vec::new();
        edition.write(&mut pdf)?;
        let pictures = Export::all(edition);
        let mut transaction = Transaction::begin(folder)?;
        let bar = progress_bar("pictures");
        bar.set_length(pictures.len() as u64);
        for picture in bar.wrap_iter(pictures.iter()) {
            transaction.add(&picture.name, |out| Ok(picture.write(out)?))?;
        }
        transaction.publish()?;
        let written = to_file_or_stdout(Some(&self.output), |out| Ok(out.write_all(&pdf)?));
        if matches!(written, Ok(()) | Err(Failure::ClosedPipe)) {
            transaction.keep();
        }
        written
    }
}

fn make(request: &Request) -> mazewright_app::Result<Edition> {
    let bar = progress_bar("puzzles");
    request.run(|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}

impl PuzzleFlags {
    fn apply(&self, request: &mut Request) -> Result<()> {
        let masks = self.mask.iter().map(|path| mask_of(path)).collect::<Result<Vec<_>>>()?;
        for section in &mut request.sections {
            self.options.apply(section)?;
            if !masks.is_empty() {
                section.masks.clone_from(&masks);
            }
        }
        Ok(())
    }
}

impl PageFlags {
    fn apply(&self, request: &mut Request) -> Result<()> {
        self.options.apply(request)?;
        if let Some(title) = &self.title {
            request.phrases.push((Phrase::Title, title.clone()));
        }
        if let Some(font) = &self.font {
            request.font = Some(bytes_of(font)?);
        }
        Ok(())
    }
}
