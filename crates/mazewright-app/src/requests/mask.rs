//! The masks that have a name in place of a file.

use mazewright::Outline;

use crate::error::Result;

/// `triangle`, `hexagon`, or `word:` and some letters. `None` for any other name.
pub fn built_in(name: &str) -> Option<Result<Outline>> {
    #[cfg(all(feature = "pdf", feature = "pictures"))]
    if let Some(word) = name.strip_prefix("word:") {
        return Some(Outline::word(word).map_err(Into::into));
    }
    polygon(name).map(Ok)
}

/// Those of the built-in masks that need no font.
pub fn polygon(name: &str) -> Option<Outline> {
    match name {
        "triangle" => Some(Outline::triangle()),
        "hexagon" => Some(Outline::hexagon()),
        _ => None,
    }
}
