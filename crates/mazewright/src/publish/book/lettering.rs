//! A word as an outline for a maze.

use std::sync::Arc;

use skrifa::outline::OutlinePen;
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::breaks::breaks;
use super::fonts::Fonts;
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::generate::outline::{Kind, Outline};
use crate::generate::word::Word;
use crate::map::grid::Grid;

const MOST_LETTERS: usize = 24;
/// In pixels: the size of the type, and what its strokes gain so that two corridors fit in them.
const SIZE: f32 = 200.0;
const FATTENING: f32 = 10.0;
/// The paper that is left between two letters, between a letter and its mark, and between two lines.
const LETTER_GAP: f32 = 32.0;
const MARK_GAP: f32 = 28.0;
const LINE_GAP: f32 = 70.0;
/// A longer line is broken at a space or a hyphen, and one that is longer than a wide page holds is broken anywhere.
const LONG_LINE: f32 = 1100.0;
const LONGEST_LINE: f32 = 1600.0;

/// Collects each closed line of a glyph, with `y` going down.
#[derive(Default)]
struct Pen {
    open: PathBuilder,
    contours: Vec<Path>,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.open.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.open.line_to(x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.open.quad_to(x1, -y1, x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.open.cubic_to(x1, -y1, x2, -y2, x, -y);
    }

    fn close(&mut self) {
        self.open.close();
        self.contours.extend(std::mem::take(&mut self.open).finish());
    }
}

/// The contours of some letters.
#[derive(Default)]
struct Lettering {
    bodies: Vec<Path>,
    /// Dots and accents.
    marks: Vec<Path>,
}

fn shifted(contour: Path, right: f32, down: f32) -> Option<Path> {
    contour.transform(Transform::from_translate(right, down))
}

fn joined<'a>(contours: impl IntoIterator<Item = &'a Path>) -> Option<Path> {
    let mut all = PathBuilder::new();
    contours.into_iter().for_each(|contour| all.push_path(contour));
    all.finish()
}

impl Lettering {
    /// Moves a glyph's marks away from its body and from each other, so that a cell fits between them.
    fn of_glyph(mut contours: Vec<Path>) -> Self {
        let area = |bounds: &Rect| bounds.width() * bounds.height();
        let largest = contours.iter().map(Path::bounds).max_by(|one, other| area(one).total_cmp(&area(other)));
        let Some(body) = largest else { return Self::default() };
        let mut marks = Vec::new();
        for side in [-1.0, 1.0] {
            let gap = |mark: Rect| if side < 0.0 { body.top() - mark.bottom() } else { mark.top() - body.bottom() };
            let is_mark = |contour: &mut Path| gap(contour.bounds()) > 0.0 && contour.bounds().height() < SIZE / 4.0;
            let found: Vec<Path> = contours.extract_if(.., is_mark).collect();
            let Some(all) = joined(&found).map(|all| all.bounds()) else { continue };
            let lift = (MARK_GAP + FATTENING - gap(all)).max(0.0);
            let spread = |mark: Rect| 0.3 * (mark.left() + mark.right() - all.left() - all.right());
            marks.extend(found.iter().filter_map(|mark| shifted(mark.clone(), spread(mark.bounds()), side * lift)));
        }
        Self { bodies: contours, marks }
    }

    fn of_line(line: &str, fonts: &Fonts) -> Self {
        // The letters of Arabic and of India's scripts are meant to touch.
        let is_joined = line.chars().any(|letter| ('\u{600}'..'\u{E00}').contains(&letter));
        let mut all = Self::default();
        let (mut origin, mut free) = (0.0, 0.0);
        // A ligature would run an f into the next letter.
        for (typeface, glyph) in fonts.glyphs(&line.replace('f', "f\u{200C}")) {
            let mut pen = Pen::default();
            typeface.trace(glyph.glyph_id, SIZE, &mut pen);
            let letter = Self::of_glyph(pen.contours);
            match letter.bounds().filter(|_| glyph.x_advance > 0.0 && !is_joined) {
                Some(ink) => {
                    origin = free - ink.left();
                    free += ink.width() + FATTENING + LETTER_GAP;
                }
                None => free += SIZE * glyph.x_advance,
            }
            all.add(letter, origin + SIZE * glyph.x_offset, -SIZE * glyph.y_offset);
            origin += SIZE * glyph.x_advance;
        }
        all
    }

    /// In as few lines as keep within a length, each under the middle of the last.
    fn of_text(text: &str, fonts: &Fonts, longest: f32) -> Self {
        let line = Self::of_line(text, fonts);
        let length = line.bounds().map_or(0.0, |ink| ink.width());
        let from_middle = |at: &usize| (2 * at).abs_diff(text.len() + 1);
        let between_words = breaks(text).filter(|&at| at < text.len()).min_by_key(from_middle);
        let letters = text.char_indices().skip(1).filter(|(_, letter)| letter.is_alphanumeric());
        let cut = match between_words {
            Some(at) if length > LONG_LINE.min(longest) => Some(at),
            _ => letters.map(|(at, _)| at).min_by_key(from_middle).filter(|_| length > longest),
        };
        let Some(cut) = cut else { return line };
        let [mut upper, lower] = [&text[..cut], &text[cut..]].map(|part| Self::of_text(part.trim(), fonts, longest));
        let Some((above, below)) = upper.bounds().zip(lower.bounds()) else { return line };
        let right = (above.left() + above.right() - below.left() - below.right()) / 2.0;
        upper.add(lower, right, above.bottom() + FATTENING + LINE_GAP - below.top());
        upper
    }

    fn add(&mut self, other: Self, right: f32, down: f32) {
        self.bodies.extend(other.bodies.into_iter().filter_map(|contour| shifted(contour, right, down)));
        self.marks.extend(other.marks.into_iter().filter_map(|contour| shifted(contour, right, down)));
    }

    fn bounds(&self) -> Option<Rect> {
        joined(self.bodies.iter().chain(&self.marks))?.compute_tight_bounds()
    }

    /// All its ink, and that of its marks. `None` if it has none.
    fn pixels(&self) -> Option<[Pixmap; 2]> {
        let bounds = self.bounds()?.outset(FATTENING / 2.0, FATTENING / 2.0)?.round_out()?;
        let into_view = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        let stroke = Stroke { width: FATTENING, line_join: LineJoin::Round, ..Stroke::default() };
        let blank = Pixmap::new(bounds.width(), bounds.height())?;
        Some([joined(self.bodies.iter().chain(&self.marks)), joined(&self.marks)].map(|contours| {
            let mut pixmap = blank.clone();
            if let Some(contours) = contours {
                pixmap.fill_path(&contours, &Paint::default(), FillRule::Winding, into_view, None);
                pixmap.stroke_path(&contours, &Paint::default(), &stroke, into_view, None);
            }
            pixmap
        }))
    }
}

impl Outline {
    /// A word in fat letters, which bridges join. A long one takes several lines. Needs the `pdf` and `pictures` features.
    ///
    /// # Errors
    /// If it is blank, has more than 24 letters, or no font has them.
    pub fn word(word: &str) -> Result<Self> {
        Self::word_within(word, LONGEST_LINE)
    }

    /// The same, in lines of at most so many pixels.
    pub(super) fn word_within(text: &str, longest: f32) -> Result<Self> {
        let refusal = || {
            let fix = format!("use 1 to {MOST_LETTERS} letters");
            Error::of_setting("a mask cannot be this word", fix, &[Setting::Mask])
        };
        if text.chars().count() > MOST_LETTERS {
            return Err(refusal());
        }
        let fonts = Fonts::for_text(text, None)
            .map_err(|error| error.with_fix("use a picture of the word").with_settings(&[Setting::Mask]))?;
        let lettering = Lettering::of_text(text.trim(), &fonts, longest.min(LONGEST_LINE));
        let [ink, marks] = lettering.pixels().ok_or_else(refusal)?.map(|pixmap| {
            let is_ink = |x: u32, y: u32| pixmap.pixel(x, y).is_some_and(|pixel| pixel.alpha() >= 128);
            Grid::from_fn(pixmap.width(), pixmap.height(), |at| is_ink(at.x, at.y))
        });
        let word = Word { text: text.into(), ink: ink?, marks: marks? };
        let outline = Self::of(word.ink.clone(), Kind::Pieces);
        Ok(Self { word: Some(Arc::new(word)), ..outline })
    }
}
