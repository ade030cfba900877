//! Corrections that are drawn on a picture.

use crate::base::geometry::Point;

/// A line that adds a wall to a picture, or removes one. It is given to [`Reader::stroke`](crate::Reader::stroke).
///
/// Its points are pixels of the whole picture, and are joined by straight lines. One point makes a dot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Stroke {
    pub(super) is_wall: bool,
    pub(super) points: Vec<Point>,
    pub(super) width: Option<u32>,
}

impl Stroke {
    /// A wall, as thick as the picture's own.
    pub fn wall(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { is_wall: true, points: points.into_iter().map(Into::into).collect(), width: None }
    }

    /// Floor, a third of a corridor wide, that is laid over any wall.
    pub fn floor(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { is_wall: false, ..Self::wall(points) }
    }

    /// Sets its width in pixels.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: Some(pixels), ..self }
    }
}
