//! Writing a level as JSON, on one line.

use std::io::{self, Write};

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::formats::stored::Stored;
use crate::map::level::Level;

pub(crate) fn write(level: &Level, route: &[Point], index: Option<u64>, out: &mut dyn Write) -> Result<()> {
    let mut stored = Stored::of(level);
    stored.index = index;
    stored.solution = (!route.is_empty()).then(|| route.to_vec());
    serde_json::to_writer(&mut *out, &stored).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
