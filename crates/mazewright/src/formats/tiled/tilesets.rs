//! Tilesets that are in files of their own: handed to the reader, or found in its folder.

use std::path::Path;

use super::model::TiledMap;
use crate::base::error::{Error, Result};
use crate::formats::decode::Text;
use crate::formats::reader::Reader;

const LARGEST_FILE: u64 = 64 << 20;

/// Adds their tiles' properties to the map. Returns a warning for each tileset that is missing.
pub(super) fn load(map: &mut TiledMap, reader: &Reader) -> Result<Vec<String>> {
    let files = std::mem::take(&mut map.tileset_files);
    let mut warnings = Vec::new();
    for (first_id, source) in &files {
        let tileset = match handed_over(reader, source, &files) {
            Some((name, bytes)) => Some(parse(bytes).map_err(|error| error.in_file(Path::new(name)))?),
            None => reader.folder.as_ref().and_then(|folder| read_file(&folder.join(source))),
        };
        match tileset {
            Some(tileset) => map.add_tileset(*first_id, tileset),
            None => {
                warnings.push(format!("the tileset {source:?} could not be read, so its tiles' properties are unknown"))
            }
        }
    }
    Ok(warnings)
}

/// The name and the bytes that the reader has for one of a map's tileset files.
fn handed_over<'a>(reader: &'a Reader, source: &str, files: &[(u32, String)]) -> Option<(&'a String, &'a Vec<u8>)> {
    if let Some(exact) = reader.tilesets.get_key_value(source) {
        return Some(exact);
    }
    let name = file_name(source);
    let by_name = reader.tilesets.get_key_value(name)?;
    let is_shared = files.iter().any(|(_, other)| other != source && file_name(other) == name);
    if is_shared { None } else { Some(by_name) }
}

/// A map can come from any system, so either slash ends a folder's name.
fn file_name(source: &str) -> &str {
    source.rsplit_once(['/', '\\']).map_or(source, |(_, name)| name)
}

/// A map names its tilesets' files itself, so anything but a plain file of a sane size is left unopened.
fn read_file(path: &Path) -> Option<TiledMap> {
    std::fs::metadata(path).ok().filter(|file| file.is_file() && file.len() < LARGEST_FILE)?;
    parse(&std::fs::read(path).ok()?).ok()
}

fn parse(bytes: &[u8]) -> Result<TiledMap> {
    let not_a_tileset =
        || Error::malformed("this is no Tiled tileset").with_fix("give the .tsx or .tsj file that the map names");
    let text = Text::decode(bytes).map_err(|_| not_a_tileset())?;
    if !text.content.trim_start().starts_with(['<', '{']) {
        return Err(not_a_tileset());
    }
    let tileset = super::parse(&text.content)?;
    if tileset.layers.is_empty() { Ok(tileset) } else { Err(not_a_tileset()) }
}
