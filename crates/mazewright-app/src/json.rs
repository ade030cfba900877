//! How the library's values are serialised in reports.
//!
//! A report's fields are serialised in the order of their declaration, which scripts may rely on.

use std::fmt::Display;

use mazewright::{Grid, Point};
use serde::{Serialize, Serializer};

type Written<S> = Result<<S as Serializer>::Ok, <S as Serializer>::Error>;

pub(crate) fn pair(at: &Point) -> [u32; 2] {
    [at.x, at.y]
}

pub(crate) fn point<S: Serializer>(at: &Point, serializer: S) -> Written<S> {
    pair(at).serialize(serializer)
}

pub(crate) fn optional_point<S: Serializer>(at: &Option<Point>, serializer: S) -> Written<S> {
    at.as_ref().map(pair).serialize(serializer)
}

pub(crate) fn points<S: Serializer>(points: &[Point], serializer: S) -> Written<S> {
    serializer.collect_seq(points.iter().map(pair))
}

pub(crate) fn text<S: Serializer>(value: &impl Display, serializer: S) -> Written<S> {
    serializer.collect_str(value)
}

pub(crate) fn optional_text<S: Serializer>(value: &Option<impl Display>, serializer: S) -> Written<S> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}

/// Rows of `#` and space.
pub(crate) fn rows<S: Serializer>(grid: &Grid, serializer: S) -> Written<S> {
    let row = |y| (0..grid.width()).map(|x| if grid.is_open((x, y)) { ' ' } else { '#' }).collect::<String>();
    serializer.collect_seq((0..grid.height()).map(row))
}
