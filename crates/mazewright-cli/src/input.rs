//! Reading the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use mazewright::{InputFormat, Level, Outline, Point, Reader, Reading, Trips};
use mazewright_app::{Endpoints, mask, parse, read};

use crate::failure::{About, Failure, Result, say};
use crate::flags::Flags;
use crate::json;
use crate::overwrite::{self, Use};

/// No map of 2^30 tiles needs more, even with separators.
const MOST_BYTES: u64 = 4 << 30;

/// The contents of a file, or of standard input for `-`. This run will not write over it.
pub(crate) fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    overwrite::record_read(path, Use::Other);
    load(path)
}

fn load(path: &Path) -> Result<Vec<u8>> {
    let too_large = || Failure::new("it is larger than 4 GB", "use a map of at most 2^30 tiles").about(path);
    let mut length = 0;
    let mut source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path).about(path)?;
        length = file.metadata().about(path)?.len();
        Box::new(file)
    };
    if length > MOST_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    source.by_ref().take(1 << 16).read_to_end(&mut bytes).about(path)?;
    // Nothing that we read begins with zeros, and a device could give them for ever.
    if !bytes.starts_with(&[0; 8]) {
        bytes.reserve_exact((length as usize).saturating_sub(bytes.len()));
        source.take(MOST_BYTES).read_to_end(&mut bytes).about(path)?;
    }
    if bytes.len() as u64 > MOST_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a file of queries, and passes on the reader's warnings.
pub(crate) fn trips_of(path: &Path) -> Result<Trips> {
    let file = Trips::read(&bytes_of(path)?).about(path)?;
    file.warnings.iter().for_each(|warning| say("note", warning));
    Ok(file)
}

/// The map for a file of queries: the one that is `given`, or else the one that a scenario names.
pub(crate) fn map_of(queries: &Path, file: &Trips, given: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = given {
        if path == queries {
            return Err(Failure::new("the map and the queries cannot be one file", "give each its own (--map)"));
        }
        return Ok(path.into());
    }
    let Some((name, ..)) = &file.map else {
        return Err(Failure::new("these queries do not name a map", "say which it is (--map)").about(queries));
    };
    let beside = [queries.with_file_name(name), queries.with_extension("")];
    beside.into_iter().find(|path| path.is_file()).ok_or_else(|| {
        Failure::new(format!("its map {name:?} is not beside it"), "put it there, or say where it is (--map)")
            .about(queries)
    })
}

/// What errors call a maze that has no file.
pub(crate) const GENERATED: &str = "the generated maze";

/// The cells of a picture that shows a square maze, or else the level as it was read.
pub(crate) fn in_cells(reading: Reading) -> Level {
    if let (InputFormat::Picture, Err(doubt)) = (reading.format(), reading.level().query()) {
        say("note", doubt.cause());
    }
    let Some(cells) = reading.cells().filter(|_| reading.level().doubts().is_empty()) else {
        return reading.into_level();
    };
    say("note", &format!("the picture shows {}x{} cells, which positions now count", cells.width(), cells.height()));
    cells
}

/// Reads a mask, and passes on the reader's warnings. A file comes before a built-in mask of the same name.
pub(crate) fn mask_of(path: &Path) -> Result<Outline> {
    if let Some(outline) = path.to_str().filter(|_| !path.is_file()).and_then(mask::built_in) {
        return Ok(outline?);
    }
    let outline = Reader::new().read_outline(&bytes_of(path)?).about(path)?;
    outline.warnings().iter().for_each(|warning| say("note", warning));
    Ok(outline)
}

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
pub(crate) struct ReadFlags {
    #[command(flatten)]
    pub(crate) options: Flags<read::Options>,
}

impl ReadFlags {
    /// Reads a maze, and passes on the reader's warnings. A picture's bytes come back too, to be drawn on.
    ///
    /// A picture's reader fits the given `ends` to it, so they are moved into its level.
    pub(crate) fn read(&self, path: &Path, ends: &mut Endpoints) -> Result<(Reading, Option<Vec<u8>>)> {
        let bytes = load(path)?;
        let reader = self.options.reader().folder(path.parent().unwrap_or(path));
        let reading = reader.ends(ends.start, ends.goals.clone()).read(&bytes).about(path)?;
        for warning in reading.warnings() {
            say("note", warning);
        }
        json::include_warnings();
        let picture = (reading.format() == InputFormat::Picture).then_some(bytes);
        // A picture holds more than its walls, and a file in doubt more than one reading.
        let is_all_read =
            !matches!(reading.format(), InputFormat::Picture | InputFormat::Ros) && reading.level().doubts().is_empty();
        overwrite::record_read(path, if is_all_read { Use::Map } else { Use::Other });
        reading.files().iter().for_each(|file| overwrite::record_read(file, Use::Other));
        if picture.is_some() {
            *ends = Endpoints::default();
        }
        Ok((reading, picture))
    }

    pub(crate) fn level(&self, path: &Path) -> Result<Level> {
        Ok(self.read(path, &mut Endpoints::default())?.0.into_level())
    }

    /// The user's maze, for a command that can generate one instead, and what an error calls the maze either way.
    pub(crate) fn own_maze<'a>(
        &self,
        path: Option<&'a Path>,
        ends: &mut Endpoints,
    ) -> Result<(Option<Level>, &'a Path)> {
        match path {
            Some(path) => Ok((Some(in_cells(self.read(path, ends)?.0)), path)),
            None => Ok((None, Path::new(GENERATED))),
        }
    }
}

#[derive(Args)]
pub(crate) struct EndFlags {
    /// The start, in place of the file's. Positions count from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = parse::point, allow_hyphen_values = true)]
    from: Option<Point>,
    /// A goal, in place of the file's. Repeat it for the nearest of several
    #[arg(long, value_name = "X,Y", value_parser = parse::point, allow_hyphen_values = true)]
    to: Vec<Point>,
}

impl EndFlags {
    pub(crate) fn get(&self) -> Endpoints {
        Endpoints { start: self.from, goals: self.to.clone() }
    }
}
