//! Reading the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use mazewright::{InputFormat, Level, Outline, Reader, Reading, Trips};
use mazewright_app::{Endpoints, Position, mask, parse, read};

use crate::failure::{About, Failure, Naming, Result, say};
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
    /// So do the `given` ends, in the whole plane. A picture's reader fits them to it, so there they are in its level.
    pub(crate) fn read(&self, path: &Path, given: &EndFlags) -> Result<(Reading, Endpoints, Option<Vec<u8>>)> {
        let bytes = load(path)?;
        let reader = self.options.reader().folder(path.parent().unwrap_or(path));
        // Where a floor begins is known only once the file is read.
        let ends = match given.all().any(|end| end.floor.is_some()) {
            true => given.on(reader.read(&bytes).about(path)?.level()).naming_map(path)?,
            false => given.as_typed(),
        };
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
        Ok((reading, if picture.is_some() { Endpoints::default() } else { ends }, picture))
    }

    pub(crate) fn level(&self, path: &Path) -> Result<Level> {
        Ok(self.read(path, &EndFlags::default())?.0.into_level())
    }

    /// The user's maze, for a command that can generate one instead; its ends; and what an error calls it either way.
    pub(crate) fn own_maze<'a>(
        &self,
        path: Option<&'a Path>,
        given: &EndFlags,
    ) -> Result<(Option<Level>, Endpoints, &'a Path)> {
        let Some(path) = path else {
            given.check_is_on_one_floor()?;
            return Ok((None, given.as_typed(), Path::new(GENERATED)));
        };
        let (reading, ends, _) = self.read(path, given)?;
        Ok((Some(in_cells(reading)), ends, path))
    }
}

#[derive(Args, Default)]
pub(crate) struct EndFlags {
    /// The start, in place of the file's. Positions count from 0,0 at the top left, and X,Y,FLOOR from that of a floor
    #[arg(long, value_name = "X,Y", value_parser = parse::position, allow_hyphen_values = true)]
    pub(crate) from: Option<Position>,
    /// A goal, in place of the file's. Repeat it for the nearest of several
    #[arg(long, value_name = "X,Y", value_parser = parse::position, allow_hyphen_values = true)]
    pub(crate) to: Vec<Position>,
}

impl EndFlags {
    fn all(&self) -> impl Iterator<Item = &Position> {
        self.from.iter().chain(&self.to)
    }

    /// Without their floors.
    pub(crate) fn as_typed(&self) -> Endpoints {
        Endpoints { start: self.from.map(|start| start.at), goals: self.to.iter().map(|goal| goal.at).collect() }
    }

    pub(crate) fn on(&self, level: &Level) -> mazewright_app::Result<Endpoints> {
        let start = self.from.map(|start| start.on(level)).transpose()?;
        Ok(Endpoints {
            start,
            goals: self.to.iter().map(|goal| goal.on(level)).collect::<mazewright_app::Result<_>>()?,
        })
    }

    pub(crate) fn check_is_on_one_floor(&self) -> Result<()> {
        match self.all().any(|end| end.floor > Some(0)) {
            true => Err(Failure::new("this maze has only floor 0", "give the position as X,Y")),
            false => Ok(()),
        }
    }
}
