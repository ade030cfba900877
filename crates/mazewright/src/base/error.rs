//! The library's one error type.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::geometry::Point;
use super::harmless::harmless;
use super::setting::{Setting, Settings};
use super::wording::{Axes, Wording};

/// A `Result` with this library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input: its cause, its place where it has one, and how to fix it.
///
/// The [`kind`](Self::kind), the [`place`](Self::place) and the [`options`](Self::options) are typed, and
/// [`in_axes`](Self::in_axes) reorders the coordinates, so a front end can report it in its own terms.
///
/// A question whose answer is "no route" is not an error: see [`Status`](crate::Status).
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: Wording,
    file: Option<PathBuf>,
    place: Option<Place>,
    fix: Option<Wording>,
    settings: Settings,
    assumptions: Vec<String>,
    axes: Axes,
    shows_in_reading: bool,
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
    /// A section of a booklet, counted from 0.
    Section(usize),
}

impl Error {
    /// What sort of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, as a phrase with no capital and no full stop.
    pub fn cause(&self) -> &str {
        self.0.cause.get(self.0.axes)
    }

    /// The file that is wrong, if the library opened it.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// What to do about it.
    pub fn fix(&self) -> Option<&str> {
        self.0.fix.as_ref().map(|fix| fix.get(self.0.axes))
    }

    /// The settings that [`fix`](Self::fix) refers to.
    pub fn options(&self) -> &'static [Setting] {
        self.0.settings
    }

    /// If it is one of a level's [doubts](crate::Level::doubts), its two answers, the likelier first. Either settles it
    /// when it is given to [`Reader::assume`](crate::Reader::assume).
    pub fn assumptions(&self) -> &[String] {
        &self.0.assumptions
    }

    /// Whether it is a doubt about a picture, which the PNG of `Writer::write_reading` would help to settle.
    pub fn shows_in_reading(&self) -> bool {
        self.0.shows_in_reading
    }

    /// The same error, with the positions and sizes of its cause and its fix in this order.
    #[must_use]
    pub fn in_axes(mut self, axes: Axes) -> Self {
        self.0.axes = axes;
        self
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Into<Wording>) -> Self {
        let cause = cause.into();
        Self(Box::new(Details {
            kind,
            cause,
            file: None,
            place: None,
            fix: None,
            settings: &[],
            assumptions: Vec::new(),
            axes: Axes::XY,
            shows_in_reading: false,
        }))
    }

    pub(crate) fn invalid(cause: impl Into<Wording>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn malformed(cause: impl Into<Wording>) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn ambiguous(cause: impl Into<Wording>) -> Self {
        Self::new(ErrorKind::Ambiguous, cause)
    }

    pub(crate) fn too_large(cause: impl Into<Wording>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.file = Some(path.into());
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<Wording>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn shown_in_reading(mut self) -> Self {
        self.0.shows_in_reading = true;
        self
    }

    pub(crate) fn with_settings(mut self, settings: Settings) -> Self {
        self.0.settings = settings;
        self
    }

    pub(crate) fn with_assumptions(mut self, assumptions: [String; 2]) -> Self {
        self.0.assumptions = assumptions.into();
        self
    }

    /// A setting that is out of range, or does not go with the others.
    pub(crate) fn of_setting(cause: impl Into<Wording>, fix: impl Into<Wording>, settings: Settings) -> Self {
        Self::invalid(cause).with_fix(fix).with_settings(settings)
    }

    /// Ends the fix with how a position is given: "... as X,Y".
    pub(crate) fn with_fix_by_position(self, fix: &str) -> Self {
        self.with_fix(Wording::by_axes(|axes| format!("{fix} as {axes}")))
    }

    /// `what` ("the start") at `point` is not on a map of this size.
    pub(crate) fn off_map(what: &str, point: Point, width: u32, height: u32) -> Self {
        let cause = Wording::by_axes(|axes| {
            format!("{what} {} is outside the {} map", axes.position(point), axes.size(width, height))
        });
        let fits_swapped = point.y < width && point.x < height;
        let swapped = Point::new(point.y, point.x);
        let fix = Wording::by_axes(|axes| match axes {
            _ if fits_swapped => {
                let (first, _) = axes.order("column", "row");
                format!("positions are {axes}, {first} first: did you mean {}?", axes.position(swapped))
            }
            Axes::XY => format!("X runs from 0 to {} and Y from 0 to {}", width - 1, height - 1),
            Axes::RowColumn => format!("rows run from 0 to {} and columns from 0 to {}", height - 1, width - 1),
        });
        Self::new(ErrorKind::OffMap, cause).at(Place::Map(point)).with_fix(fix)
    }

    /// `what` ("the start") at `point` is where nothing can stand.
    pub(crate) fn in_wall(what: &str, point: Point) -> Self {
        let fix = Wording::by_axes(|axes| {
            format!("choose an open position; they are {axes} from 0, with the origin at the top left")
        });
        Self::new(ErrorKind::Blocked, Wording::about(what, point, "is inside a wall"))
            .at(Place::Map(point))
            .with_fix(fix)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}: ", harmless(&file.to_string_lossy()))?;
        }
        match self.place() {
            Some(Place::Line(line)) => write!(f, "line {line}: ")?,
            Some(Place::LineAndColumn(line, column)) => write!(f, "line {line}, column {column}: ")?,
            Some(Place::Map(_) | Place::Section(_)) | None => {}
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
