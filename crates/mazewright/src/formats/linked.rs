//! Files that a map refers to: handed to the reader, or found from its folder.

use std::path::Path;

use crate::base::error::Result;
use crate::formats::account::Account;
use crate::formats::reader::Reader;

const LARGEST_FILE: u64 = 64 << 20;

impl Reader {
    /// Hands over the contents of a tileset that a map refers to, so that no file is opened for it. A template, a
    /// `.tiled-project`, an LDtk level or a ROS map's picture can be handed over in the same way.
    ///
    /// The name is the map's `source` for that file. The file name alone will do, if no other that the map refers to
    /// has it. Files that are not handed over are looked for in the [`folder`](Self::folder).
    ///
    /// ```
    /// use mazewright::Reader;
    ///
    /// let map = br#"{"orientation": "orthogonal", "width": 3, "height": 1,
    ///     "tilesets": [{"firstgid": 1, "source": "../art/town.tsj"}],
    ///     "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3]}]}"#;
    /// let town = br#"{"tiles": [{"id": 1, "properties": [{"name": "collides", "value": true}]}]}"#;
    ///
    /// let grid = Reader::new().tileset("town.tsj", town).read(map)?.level().to_grid()?;
    /// assert!(grid.is_open((0, 0)) && !grid.is_open((1, 0)));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn tileset(mut self, name: &str, bytes: &[u8]) -> Self {
        self.tilesets.insert(name.into(), bytes.into());
        self
    }
}

/// Parses the file at `source`, which is one of `all` that the map refers to. The account lists it, if it is opened.
///
/// `None` if it was not handed over, and is missing or damaged in the folder.
pub(super) fn open<T>(
    reader: &Reader,
    source: &str,
    all: &[String],
    account: &mut Account,
    parse: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<Option<T>> {
    if let Some((name, bytes)) = handed_over(reader, source, all) {
        return parse(bytes).map(Some).map_err(|error| error.in_file(Path::new(name)));
    }
    let bytes = reader.folder.as_ref().and_then(|folder| read_file(&folder.join(source.replace('\\', "/")), account));
    Ok(bytes.and_then(|bytes| parse(&bytes).ok()))
}

fn handed_over<'a>(reader: &'a Reader, source: &str, all: &[String]) -> Option<(&'a String, &'a Vec<u8>)> {
    if let Some(exact) = reader.tilesets.get_key_value(source) {
        return Some(exact);
    }
    let name = file_name(source);
    let by_name = reader.tilesets.get_key_value(name)?;
    let is_shared = all.iter().any(|other| other != source && file_name(other) == name);
    if is_shared { None } else { Some(by_name) }
}

/// A map can come from any system, so either slash ends a folder's name.
fn file_name(source: &str) -> &str {
    source.rsplit_once(['/', '\\']).map_or(source, |(_, name)| name)
}

/// The path from the map's folder to a file that the file at `referrer` refers to.
#[cfg(feature = "tiled")]
pub(super) fn relative_to(referrer: &str, source: &str) -> String {
    let mut parts: Vec<&str> = referrer.split(['/', '\\']).collect();
    parts.pop();
    for part in source.split(['/', '\\']) {
        match parts.last() {
            Some(&folder) if part == ".." && folder != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A map names these files itself, so anything but a plain file of a sane size is left unopened.
pub(super) fn read_file(path: &Path, account: &mut Account) -> Option<Vec<u8>> {
    std::fs::metadata(path).ok().filter(|file| file.is_file() && file.len() < LARGEST_FILE)?;
    account.files.push(path.into());
    std::fs::read(path).ok()
}
