//! What the stored files share: JSON with a format's name and version.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

/// Checks the label before the rest, since a later version may hold anything.
pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8], format: &'static str, version: u64) -> Result<T> {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let damaged = |fault: String| Error::NotWhole { format, fault };
    let label: Label = serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
    if label.format != format || label.version == 0 {
        return Err(damaged(format!("it is labelled {:?}, version {}", label.format, label.version)));
    }
    if label.version > version {
        return Err(Error::Newer(label.version));
    }
    serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))
}
