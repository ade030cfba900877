//! A word as an outline for a maze.

use skrifa::outline::OutlinePen;
use tiny_skia::{FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::fonts::Fonts;
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::generate::outline::{Kind, Outline};
use crate::map::grid::Grid;

const MOST_LETTERS: usize = 24;
/// In pixels: the size of the type, what its strokes gain so that corridors fit in them, and the gap added between letters.
const SIZE: f32 = 200.0;
const FATTENING: f32 = 22.0;
const SPACING: f32 = 20.0;

struct Pen {
    path: PathBuilder,
    origin: (f32, f32),
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin.0 + x, self.origin.1 - y)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [(x1, y1), (x, y)] = [self.place(x1, y1), self.place(x, y)];
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [(x1, y1), (x2, y2), (x, y)] = [self.place(x1, y1), self.place(x2, y2), self.place(x, y)];
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

impl Outline {
    /// A word in fat letters, which corridors join. Needs the `pdf` and `pictures` features.
    ///
    /// # Errors
    /// If it is blank, has more than 24 letters, or no font has them.
    pub fn word(word: &str) -> Result<Self> {
        let refusal = || {
            Error::of_setting(
                "a mask cannot be this word",
                format!("use 1 to {MOST_LETTERS} letters"),
                &[Setting::Mask],
            )
        };
        if word.chars().count() > MOST_LETTERS {
            return Err(refusal());
        }
        let fonts = Fonts::for_text(word, None)
            .map_err(|error| error.with_fix("use a picture of the word").with_settings(&[Setting::Mask]))?;
        let mut pen = Pen { path: PathBuilder::new(), origin: (0.0, 0.0) };
        let mut left = 0.0;
        for (typeface, glyph) in fonts.glyphs(word) {
            pen.origin = (left + SIZE * glyph.x_offset, -SIZE * glyph.y_offset);
            typeface.trace(glyph.glyph_id, SIZE, &mut pen);
            left += SIZE * glyph.x_advance + if glyph.x_advance > 0.0 { SPACING } else { 0.0 };
        }
        let letters = pen.path.finish().ok_or_else(refusal)?;
        let stroke = Stroke { width: FATTENING, line_join: LineJoin::Round, ..Stroke::default() };
        let rim = letters.stroke(&stroke, 1.0).ok_or_else(refusal)?;
        let bounds = rim.compute_tight_bounds().and_then(|bounds| bounds.round_out()).ok_or_else(refusal)?;
        let mut pixmap = Pixmap::new(bounds.width(), bounds.height()).ok_or_else(refusal)?;
        let into_view = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        for path in [&letters, &rim] {
            pixmap.fill_path(path, &Paint::default(), FillRule::Winding, into_view, None);
        }
        let is_ink = |x: u32, y: u32| pixmap.pixel(x, y).is_some_and(|pixel| pixel.alpha() >= 128);
        Ok(Self::of(Grid::from_fn(bounds.width(), bounds.height(), |at| is_ink(at.x, at.y))?, Kind::Pieces))
    }
}
