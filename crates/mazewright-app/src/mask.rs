//! The masks that have a name in place of a file.

use mazewright::Outline;

use crate::error::Result;

/// `triangle`, `hexagon`, or `word:` and some letters. `None` for any other name.
pub fn built_in(name: &str) -> Option<Result<Outline>> {
    #[cfg(all(feature = "pdf", feature = "pictures"))]
    if let Some(word) = name.strip_prefix("word:") {
        return Some(Outline::word(word).map_err(Into::into));
    }
    match name {
        "triangle" => Some(Ok(Outline::triangle())),
        "hexagon" => Some(Ok(Outline::hexagon())),
        _ => None,
    }
}
