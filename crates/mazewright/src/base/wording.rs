//! Messages that name positions, in either order of the coordinates.

use std::fmt;

use super::geometry::Point;

/// The order in which a message gives the two numbers of a position or a size.
///
/// ```
/// use mazewright::{Axes, Grid, Query};
///
/// let error = Query::new((0, 0), (7, 1)).solve(&Grid::new(5, 3)?).unwrap_err();
/// assert_eq!(error.cause(), "the goal (7,1) is outside the 5x3 map");
/// assert_eq!(error.in_axes(Axes::RowColumn).cause(), "the goal (1,7) is outside the 3x5 map");
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Axes {
    /// The column first, and the width first.
    #[default]
    XY,
    /// The row first and the height first, as for a matrix.
    RowColumn,
}

impl Axes {
    /// A position, such as `(3,5)`.
    pub fn position(self, at: Point) -> String {
        let (first, second) = self.order(at.x, at.y);
        format!("({first},{second})")
    }

    /// A size, such as `30x20`.
    pub fn size(self, width: u32, height: u32) -> String {
        let (first, second) = self.order(width, height);
        format!("{first}x{second}")
    }

    pub(crate) fn order<T>(self, across: T, down: T) -> (T, T) {
        match self {
            Self::XY => (across, down),
            Self::RowColumn => (down, across),
        }
    }
}

/// Writes `X,Y` or `row,column`.
impl fmt::Display for Axes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::XY => "X,Y",
            Self::RowColumn => "row,column",
        })
    }
}

/// A phrase, in each order of the coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wording {
    x_first: String,
    /// `None` if the phrase names no position.
    row_first: Option<String>,
}

impl Wording {
    pub(crate) fn by_axes(phrase: impl Fn(Axes) -> String) -> Self {
        Self { x_first: phrase(Axes::XY), row_first: Some(phrase(Axes::RowColumn)) }
    }

    /// Such as "the start (3,5) is inside a wall".
    pub(crate) fn about(subject: &str, at: Point, predicate: &str) -> Self {
        Self::by_axes(|axes| format!("{subject} {} {predicate}", axes.position(at)))
    }

    pub(crate) fn get(&self, axes: Axes) -> &str {
        match (axes, &self.row_first) {
            (Axes::RowColumn, Some(phrase)) => phrase,
            _ => &self.x_first,
        }
    }
}

impl<T: Into<String>> From<T> for Wording {
    fn from(phrase: T) -> Self {
        Self { x_first: phrase.into(), row_first: None }
    }
}
