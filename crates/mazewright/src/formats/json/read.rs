//! Reading maze JSON, and telling it from other JSON.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::error::{Error, Place, Result};
use crate::base::wording::Wording;
use crate::formats::account::{Account, some_names};
use crate::formats::decode::narrowed;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;
use crate::formats::reading::{InputFormat, Reading};
use crate::formats::source;
use crate::formats::stored::{FORMAT, KEYS, Stored, check_version};
use crate::map::level::Level;

/// What every version has, and is read first.
#[derive(Deserialize)]
struct Label {
    format: Option<serde_json::Value>,
    version: Option<serde_json::Value>,
}

/// The keys of the object that a text begins with, or none.
fn keys_of(text: &str) -> Vec<String> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, IgnoredAny>>();
    values.next().and_then(Result::ok).unwrap_or_default().into_keys().collect()
}

/// Tells an editor's map from other JSON.
pub(crate) fn format_of(text: &str) -> InputFormat {
    let keys = keys_of(text);
    let has = |key: &str| keys.iter().any(|known| known == key);
    // A map that is cut short has no keys that can be listed, and should still get its own format's error.
    let mentions = |key: &str| keys.is_empty() && text.contains(key);
    if has("layerInstances") || has("defs") && (has("levels") || has("worlds")) || mentions("\"layerInstances\"") {
        InputFormat::Ldtk
    } else if has("layers") || mentions("\"tilelayer\"") {
        InputFormat::Tiled
    } else {
        InputFormat::Json
    }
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

pub(crate) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Label>();
    let is_ours = |label: &Label| label.format.as_ref().is_some_and(|format| format == FORMAT);
    let version = match values.next() {
        Some(Ok(label)) if is_ours(&label) => label.version.and_then(|version| version.as_u64()).unwrap_or(1),
        Some(Err(error)) if error.is_eof() || text.contains(FORMAT) => return Err(syntax_error(&error)),
        outcome => return read_foreign(text, reader, outcome.and_then(Result::err)),
    };
    check_version(version)?;
    let (first, rest) = text.split_at(values.byte_offset());
    let mut account = Account::default();
    let level = level_of(first, version, reader, &mut account)?;
    level.check_ends()?;
    let unused: Vec<String> = keys_of(first).into_iter().filter(|key| !KEYS.contains(&key.as_str())).collect();
    if !unused.is_empty() {
        account.skip(format!("the keys {}", some_names(unused)));
    }
    if !rest.trim().is_empty() {
        values.next().transpose().map_err(|error| syntax_error(&error))?;
        account.warn("the file holds several mazes, and this is the first");
        account.skip("the mazes after the first");
    }
    let mut reading = Reading::new(level, InputFormat::Json, "as stored", "as stored");
    reading.account = account;
    reading.ends = "as stored";
    reading.has_more_mazes = !rest.trim().is_empty();
    Ok(reading)
}

/// What a program prints is often not quite JSON, so a `fault` in its syntax matters only if no maze is found.
fn read_foreign(text: &str, reader: &Reader, fault: Option<serde_json::Error>) -> Result<Reading> {
    match (source::read(&narrowed(text), reader)?, fault) {
        (Some(reading), _) => Ok(Reading { format: InputFormat::Json, ..reading }),
        (None, Some(fault)) if fault.is_syntax() => Err(syntax_error(&fault)),
        (None, _) => Err(Error::malformed(format!(
            "this JSON has neither a table of tiles nor cells with named walls: its keys are {}",
            some_names(keys_of(text))
        ))
        .with_fix("give the maze as a list of rows, such as {\"maze\": [[1, 0, 1], [1, 0, 1]]}")),
    }
}

fn level_of(text: &str, version: u64, reader: &Reader, account: &mut Account) -> Result<Level> {
    if version == 1 {
        let stored: Stored<IgnoredAny> = serde_json::from_str(text).map_err(|error| syntax_error(&error))?;
        let guess =
            || Guess::new("extras", ["ignored", "followed"], "the file has \"extras\", which only version 2 has");
        if stored.extras.is_none() || !reader.guess(guess()) {
            if stored.extras.is_some() {
                account.skip("the extras");
            }
            check_seed(&stored, account);
            return stored.level();
        }
    }
    let stored: Stored = serde_json::from_str(text).map_err(|error| syntax_error(&error))?;
    check_seed(&stored, account);
    let level = stored.into_level()?;
    if let Some(grid) = level.grid()
        && let Some((from, to, _)) = grid.links().find(|&(from, to, _)| !grid.is_open(from) || !grid.is_open(to))
    {
        account.warn(Wording::by_axes(|axes| {
            let link = format!("the link from {} to {}", axes.position(from), axes.position(to));
            format!("{link} has an end in a wall, so it is out of use")
        }));
    }
    Ok(level)
}

fn check_seed<E>(stored: &Stored<E>, account: &mut Account) {
    if stored.has_lost_seed() {
        account.skip("the seed, which has been rounded");
    }
}
