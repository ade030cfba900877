//! Reading maze JSON.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::error::{Error, Place, Result};
use crate::formats::reading::{InputFormat, Reading};
use crate::formats::stored::{FORMAT, Stored, check_version};
use crate::map::level::Level;

/// What every version has, and is read first.
#[derive(Deserialize)]
struct Label {
    format: Option<serde_json::Value>,
    version: Option<serde_json::Value>,
}

/// Whether the JSON is a Tiled map and not one of ours.
pub(crate) fn is_tiled_map(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        layers: Option<IgnoredAny>,
    }
    serde_json::from_str::<Keys>(text).is_ok_and(|keys| keys.layers.is_some())
}

pub(crate) fn syntax_error(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    let cause =
        if error.is_eof() { "the JSON is cut short".into() } else { format!("the JSON is not as expected: {cause}") };
    Error::malformed(cause)
        .at(Place::LineAndColumn(error.line(), error.column()))
        .with_fix("correct it, or save it again")
}

pub(crate) fn read(text: &str) -> Result<Reading> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Label>();
    let label = values.next().transpose().map_err(|error| syntax_error(&error))?;
    let (first, rest) = text.split_at(values.byte_offset());
    let Some(Label { version, .. }) =
        label.filter(|label| label.format.as_ref().is_some_and(|format| format == FORMAT))
    else {
        return Err(Error::malformed("this JSON is neither a Mazewright maze nor a Tiled map")
            .with_fix(format!("a maze has \"format\": \"{FORMAT}\", and a Tiled map has \"layers\"")));
    };
    let version = version.and_then(|version| version.as_u64()).unwrap_or(1);
    check_version(version)?;
    let mut warnings = Vec::new();
    let level = level_of(first, version, &mut warnings)?;
    level.check_ends()?;
    let mut reading = Reading::new(level, InputFormat::Json, "as stored", "as stored");
    reading.warnings = warnings;
    reading.ends = "as stored";
    if !rest.trim().is_empty() {
        values.next().transpose().map_err(|error| syntax_error(&error))?;
        reading.warnings.push("the file holds several mazes, and this is the first".into());
    }
    Ok(reading)
}

fn level_of(text: &str, version: u64, warnings: &mut Vec<String>) -> Result<Level> {
    if version == 1 {
        let stored: Stored<IgnoredAny> = serde_json::from_str(text).map_err(|error| syntax_error(&error))?;
        if stored.extras.is_some() {
            warnings.push("\"extras\" was skipped, since only version 2 has it".into());
        }
        return stored.level();
    }
    let stored: Stored = serde_json::from_str(text).map_err(|error| syntax_error(&error))?;
    let level = stored.into_level()?;
    if let Some(grid) = level.grid()
        && let Some((from, to, _)) = grid.links().find(|&(from, to, _)| !grid.is_open(from) || !grid.is_open(to))
    {
        warnings.push(format!("the link from {from} to {to} has an end in a wall, so it is out of use"));
    }
    Ok(level)
}
