//! What the fuzz targets share.

use mazewright::{ErrorKind, InputFormat, Reader};

/// Reads bytes as they are detected, and as each format. Whatever is read must be fit to search.
pub fn read_as(formats: &[InputFormat], bytes: &[u8]) {
    let readers = formats.iter().map(|&format| Reader::new().format(format)).chain([Reader::new()]);
    for level in readers.filter_map(|reader| reader.read(bytes).ok()).map(|reading| reading.into_level()) {
        if let Some(Err(error)) = level.query().ok().map(|query| query.budget(1000).solve(&level)) {
            assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
        }
    }
}
