//! A slide as pixels.

use std::collections::HashMap;

use mazewright::Point;
use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use super::slide::{Anchor, Label, PAPER, Slide};
use crate::film::rgb;
use crate::values::Size;

type Colour = [u8; 3];

pub(super) struct Canvas {
    size: Size,
    pixels: Vec<Colour>,
    /// By letter and size.
    glyphs: HashMap<(char, u32), Glyph>,
    /// The nearest of the terminal's colours to each that has been asked about, and the last of them.
    nearest: HashMap<Colour, u8>,
    last: (Colour, u8),
}

/// A letter in a square twice its size, with its origin half its size from the left and from the bottom.
struct Glyph {
    coverage: Mask,
    advance: f32,
}

impl Canvas {
    pub(super) fn new(size: Size) -> Self {
        let pixels = vec![rgb(PAPER); size.width as usize * size.height as usize];
        Self { size, pixels, glyphs: HashMap::new(), nearest: HashMap::new(), last: (rgb(PAPER), PAPER) }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(super) fn paint(&mut self, slide: &Slide) {
        self.pixels.fill(rgb(PAPER));
        for block in &slide.blocks {
            let colour = rgb(block.colour);
            for row in
                self.pixels.chunks_mut(self.size.width as usize).skip(block.top as usize).take(block.height as usize)
            {
                row.iter_mut().skip(block.left as usize).take(block.width as usize).for_each(|pixel| *pixel = colour);
            }
        }
        slide.labels.iter().for_each(|label| self.write(label));
    }

    fn write(&mut self, label: &Label) {
        for letter in label.text.chars() {
            if !self.glyphs.contains_key(&(letter, label.size))
                && let Some(glyph) = Glyph::of(letter, label.size)
            {
                self.glyphs.insert((letter, label.size), glyph);
            }
        }
        let glyphs: Vec<&Glyph> =
            label.text.chars().filter_map(|letter| self.glyphs.get(&(letter, label.size))).collect();
        let width: f32 = glyphs.iter().map(|glyph| glyph.advance).sum();
        let mut pen = label.x as f32
            - match label.anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => width / 2.0,
                Anchor::End => width,
            };
        let ink = rgb(label.colour);
        let top = i64::from(label.baseline()) - i64::from(2 * label.size - label.size / 2);
        for glyph in glyphs {
            let left = pen.round() as i64 - i64::from(label.size / 2);
            for (y, row) in (top..).zip(glyph.coverage.data().chunks(2 * label.size as usize)) {
                for (x, &coverage) in (left..).zip(row).filter(|&(_, &coverage)| coverage > 0) {
                    if (0..self.size.width.into()).contains(&x) && (0..self.size.height.into()).contains(&y) {
                        let pixel = &mut self.pixels[(y * i64::from(self.size.width) + x) as usize];
                        *pixel = blend(*pixel, ink, coverage);
                    }
                }
            }
            pen += glyph.advance;
        }
    }

    /// The terminal's colour that is nearest to a pixel's.
    pub(super) fn palette_colour(&mut self, at: Point) -> u8 {
        let colour = self.pixels[at.y as usize * self.size.width as usize + at.x as usize];
        if colour != self.last.0 {
            let distance = |index: &u8| -> u32 {
                rgb(*index).iter().zip(colour).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
            };
            let nearest = || (16..=u8::MAX).min_by_key(distance).unwrap_or(PAPER);
            self.last = (colour, *self.nearest.entry(colour).or_insert_with(nearest));
        }
        self.last.1
    }
}

fn blend(ground: Colour, ink: Colour, coverage: u8) -> Colour {
    let share = u32::from(coverage);
    std::array::from_fn(|part| ((u32::from(ink[part]) * share + u32::from(ground[part]) * (255 - share)) / 255) as u8)
}

impl Glyph {
    fn of(letter: char, size: u32) -> Option<Self> {
        let font = FontRef::new(dejavu::sans::regular()).ok()?;
        let id = font.charmap().map(letter)?;
        let font_size = FontSize::new(size as f32);
        let mut pen = Pen(PathBuilder::new());
        font.outline_glyphs().get(id)?.draw(font_size, &mut pen).ok()?;
        let mut coverage = Mask::new(2 * size, 2 * size)?;
        // A space has no path. A font's y runs upward.
        if let Some(path) = pen.0.finish() {
            let place = Transform::from_row(1.0, 0.0, 0.0, -1.0, (size / 2) as f32, (2 * size - size / 2) as f32);
            coverage.fill_path(&path, FillRule::Winding, true, place);
        }
        Some(Self { coverage, advance: font.glyph_metrics(font_size, LocationRef::default()).advance_width(id)? })
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
