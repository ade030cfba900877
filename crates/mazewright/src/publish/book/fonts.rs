//! Setting a line of text in any script, from whichever fonts have its letters.

use krilla::geom::{Point, Transform};
use krilla::surface::Surface;
use krilla::text::KrillaGlyph;
use unicode_bidi::ParagraphBidiInfo;

use super::breaks::unbreakable;
use super::typeface::{Typeface, has_outline, is_unseen};
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;

/// In points. Presses ask for 7, and a little more keeps rounding above that.
pub(super) const LEAST_TYPE: f32 = 7.01;

/// The typefaces in the order that they are tried.
pub(super) struct Fonts(Vec<Typeface>);

/// A stretch of a line in one typeface and one direction.
struct Run {
    text: String,
    typeface: usize,
    glyphs: Vec<KrillaGlyph>,
}

impl Run {
    /// The width at a size of 1.
    fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.x_advance).sum()
    }
}

impl Fonts {
    pub(super) fn for_text(text: &str, given: Option<&[u8]>) -> Result<Self> {
        let not_a_font = || {
            Error::malformed("the font file is not a font")
                .with_fix("use a .ttf, .otf or .ttc")
                .with_settings(&[Setting::Font])
        };
        let given = given.map(|data| Typeface::new(data.to_vec(), 0).ok_or_else(not_a_font)).transpose()?;
        let mut fonts = Self(given.into_iter().chain(Typeface::new(dejavu::sans::regular().to_vec(), 0)).collect());
        let mut missing: Vec<char> =
            text.chars().filter(|&letter| !letter.is_control() && !is_unseen(letter)).collect();
        missing.sort_unstable();
        missing.dedup();
        missing.retain(|&letter| !fonts.0.iter().any(|typeface| typeface.has(letter)));
        if !missing.is_empty() {
            fonts.add_from_system(&mut missing);
        }
        if !missing.is_empty() {
            let letters = String::from_iter(missing.iter().take(40));
            let error = if cfg!(target_family = "wasm") {
                Error::invalid(format!(
                    "the built-in font lacks {letters:?}, and a web page cannot print with the device's"
                ))
                .with_fix("give a font file that has them")
            } else {
                Error::invalid(format!("no font on this computer has the letters {letters:?}"))
                    .with_fix("install a font for that script, or give a font file")
            };
            return Err(error.with_settings(&[Setting::Font]));
        }
        Ok(fonts)
    }

    /// Takes upright, regular, proportional faces first, and by name among those, so that the choice is repeatable.
    fn add_from_system(&mut self, missing: &mut Vec<char>) {
        let mut system = fontdb::Database::new();
        system.load_system_fonts();
        let mut faces: Vec<_> = system.faces().collect();
        faces.sort_by_key(|face| {
            let is_plain = ["Sans", "Gothic"].iter().any(|word| face.post_script_name.contains(word));
            (
                face.style != fontdb::Style::Normal,
                face.weight.0.abs_diff(400),
                face.monospaced,
                !is_plain,
                &face.post_script_name,
            )
        });
        for face in faces {
            let useful = |data: &[u8], index| {
                missing
                    .iter()
                    .any(|&letter| has_outline(data, index, letter))
                    .then(|| Typeface::new(data.to_vec(), index))
            };
            if let Some(typeface) = system.with_face_data(face.id, useful).flatten().flatten() {
                missing.retain(|&letter| !typeface.has(letter));
                self.0.push(typeface);
            }
        }
    }

    /// Splits a line into runs, from left to right.
    fn runs(&self, line: &str) -> Vec<Run> {
        let line: String = line.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        if line.is_empty() {
            return Vec::new();
        }
        let (levels, spans) = ParagraphBidiInfo::new(&line, None).visual_runs(0..line.len());
        let mut runs = Vec::new();
        for span in spans {
            let is_right_to_left = levels[span.start].is_rtl();
            let mut parts = Vec::<Run>::new();
            for letter in line[span].chars() {
                let stays = parts
                    .last()
                    .map(|part| part.typeface)
                    .filter(|&last| !letter.is_alphabetic() && !letter.is_ascii_graphic() && self.0[last].has(letter));
                let Some(typeface) = stays.or_else(|| self.0.iter().position(|typeface| typeface.has(letter))) else {
                    continue;
                };
                match parts.last_mut().filter(|part| part.typeface == typeface) {
                    Some(part) => part.text.push(letter),
                    None => parts.push(Run { text: letter.into(), typeface, glyphs: Vec::new() }),
                }
            }
            if is_right_to_left {
                parts.reverse();
            }
            for mut part in parts {
                part.glyphs = self.0[part.typeface].shape(&part.text, is_right_to_left);
                runs.push(part);
            }
        }
        runs
    }

    /// The width of a line at a size of 1.
    pub(super) fn width(&self, line: &str) -> f32 {
        self.runs(line).iter().map(Run::width).sum()
    }

    /// A text in lines that are no wider than `room` at a size of 1. They break by Unicode's rules, or else between letters.
    pub(super) fn wrapped(&self, text: &str, room: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.trim().lines() {
            let mut line = String::new();
            let mut used = 0.0;
            for word in unbreakable(paragraph) {
                let is_too_long = self.width(word.trim_end()) > 1.5 * room;
                for part in word.split_inclusive(|_| is_too_long) {
                    if !line.is_empty() && used + self.width(part.trim_end()) > room {
                        lines.push(std::mem::take(&mut line).trim_end().into());
                        used = 0.0;
                    }
                    line.push_str(part);
                    used += self.width(part);
                }
            }
            lines.push(line);
        }
        lines
    }

    /// Each glyph of a line from left to right, with its typeface.
    #[cfg(feature = "pictures")]
    pub(super) fn glyphs(&self, line: &str) -> impl Iterator<Item = (&Typeface, KrillaGlyph)> {
        self.runs(line)
            .into_iter()
            .flat_map(move |run| run.glyphs.into_iter().map(move |glyph| (&self.0[run.typeface], glyph)))
    }

    /// Draws a line centred on a place of its baseline. If it would be wider than `room` it is set smaller, and at the
    /// least size narrower. Returns the share of its width that the letters keep.
    pub(super) fn draw(
        &self,
        surface: &mut Surface<'_>,
        line: &str,
        (middle, baseline): (f32, f32),
        size: f32,
        room: f32,
    ) -> f32 {
        let runs = self.runs(line);
        let width: f32 = runs.iter().map(Run::width).sum();
        if width <= 0.0 {
            return 1.0;
        }
        let size = size.min(room / width).max(LEAST_TYPE);
        let kept = (room / (width * size)).min(1.0);
        surface.push_transform(&Transform::from_row(kept, 0.0, 0.0, 1.0, middle, baseline));
        let mut left = -width * size / 2.0;
        for run in runs {
            let font = self.0[run.typeface].font.clone();
            surface.draw_glyphs(Point::from_xy(left, 0.0), &run.glyphs, font, &run.text, size, false);
            left += run.width() * size;
        }
        surface.pop();
        kept
    }
}
