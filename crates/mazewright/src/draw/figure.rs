//! A path with its paint.

use std::rc::Rc;

use super::palette::Colour;
use super::path::Path;

/// The ends and the joins of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tip {
    Round,
    Square,
    /// It stops just at its end.
    Flat,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Paint {
    Fill,
    /// A fill whose outlines cut holes in each other, so that it must be painted in one piece.
    Region,
    Stroke {
        width: f64,
        tip: Tip,
    },
}

impl Paint {
    pub(super) fn round(width: f64) -> Self {
        Self::Stroke { width, tip: Tip::Round }
    }

    pub(super) fn flat(width: f64) -> Self {
        Self::Stroke { width, tip: Tip::Flat }
    }

    pub(super) fn line(width: f64, is_round: bool) -> Self {
        Self::Stroke { width, tip: if is_round { Tip::Round } else { Tip::Square } }
    }
}

pub(crate) struct Figure {
    pub(crate) path: Rc<Path>,
    pub(crate) paint: Paint,
    pub(crate) colour: Colour,
}

/// From the back to the front.
#[derive(Default)]
pub(crate) struct Figures(pub(crate) Vec<Figure>);

impl Figures {
    pub(super) fn push(&mut self, path: impl Into<Rc<Path>>, paint: Paint, colour: Colour) {
        let path = path.into();
        if !path.is_empty() {
            self.0.push(Figure { path, paint, colour });
        }
    }
}
