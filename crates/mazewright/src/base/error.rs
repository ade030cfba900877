//! The library's one error type.

use std::{fmt, io};

use super::geometry::Point;

/// A `Result` with this library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input: its cause, its place where it has one, and how to fix it.
///
/// A question whose answer is "no route" is not an error: see [`Status`](crate::Status).
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    place: Option<Place>,
    fix: Option<String>,
    settings: &'static [&'static str],
}

/// What sort of fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting is out of range, or settings do not go together.
    Invalid,
    /// A position lies outside the map.
    OffMap,
    /// A position is inside a wall, or a unit does not fit there.
    Blocked,
    /// A file is no maze, is damaged or is cut short.
    Malformed,
    /// A file can be read in several ways, and a setting must choose.
    Ambiguous,
    /// A size is past the limits, or memory for it cannot be had.
    TooLarge,
    /// Reading or writing failed.
    Io(io::ErrorKind),
}

/// Where an [`Error`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A line of a text, counted from 1.
    Line(usize),
    /// A line and a column of a text, both counted from 1.
    LineAndColumn(usize, usize),
    /// A position on a map.
    Map(Point),
}

impl Error {
    /// What sort of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, as a phrase with no capital and no full stop.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// What to do about it.
    pub fn fix(&self) -> Option<&str> {
        self.0.fix.as_deref()
    }

    /// The settings that [`fix`](Self::fix) refers to, by the names of their command-line flags.
    pub fn settings(&self) -> &'static [&'static str] {
        self.0.settings
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), place: None, fix: None, settings: &[] }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn malformed(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn ambiguous(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Ambiguous, cause)
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    pub(crate) fn with_settings(mut self, settings: &'static [&'static str]) -> Self {
        self.0.settings = settings;
        self
    }

    /// `what` ("the start") at `point` is not on a map of this size.
    pub(crate) fn off_map(what: &str, point: Point, width: u32, height: u32) -> Self {
        let fix = if point.y < width && point.x < height {
            format!("positions are X,Y, column first: did you mean {}?", Point::new(point.y, point.x))
        } else {
            format!("X runs from 0 to {} and Y from 0 to {}", width - 1, height - 1)
        };
        Self::new(ErrorKind::OffMap, format!("{what} {point} is outside the {width}x{height} map"))
            .at(Place::Map(point))
            .with_fix(fix)
    }

    /// `what` ("the start") at `point` is where nothing can stand.
    pub(crate) fn in_wall(what: &str, point: Point) -> Self {
        Self::new(ErrorKind::Blocked, format!("{what} {point} is inside a wall"))
            .at(Place::Map(point))
            .with_fix("choose an open position; they are X,Y from 0, with the origin at the top left")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(Place::Line(line)) => write!(f, "line {line}: ")?,
            Some(Place::LineAndColumn(line, column)) => write!(f, "line {line}, column {column}: ")?,
            Some(Place::Map(_)) | None => {}
        }
        f.write_str(self.cause())?;
        self.fix().map_or(Ok(()), |fix| write!(f, "; {fix}"))
    }
}

// `fn main() -> Result<()>` prints the `Debug` form, so it reads as a message too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}
