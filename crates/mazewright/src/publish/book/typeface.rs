//! One face of a font file: which letters it has, and the glyphs that it gives a text.

use std::sync::Arc;

use harfrust::{Direction, ShapeOptions, ShaperData, UnicodeBuffer};
use krilla::text::{Font, GlyphId, KrillaGlyph};
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::BoundingBox;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

pub(super) struct Typeface {
    data: Arc<Vec<u8>>,
    index: u32,
    shaping: ShaperData,
    pub(super) font: Font,
}

impl Typeface {
    /// The face with this index in a font file, if there is one.
    pub(super) fn new(data: Vec<u8>, index: u32) -> Option<Self> {
        let face = FontRef::from_index(&data, index).ok()?;
        // Tables are read lazily, so a file that is cut short would get this far.
        if face.head().ok()?.units_per_em() == 0 || face.hhea().is_err() || face.maxp().is_err() {
            return None;
        }
        let shaping = ShaperData::new(&face);
        let data = Arc::new(data);
        let font = Font::new(data.clone().into(), index)?;
        Some(Self { data, index, shaping, font })
    }

    pub(super) fn has(&self, letter: char) -> bool {
        has_outline(&self.data, self.index, letter)
    }

    /// Draws a glyph at a size, with `y` going up. One that cannot be drawn leaves a blank.
    #[cfg(feature = "pictures")]
    pub(super) fn trace(&self, glyph: GlyphId, size: f32, pen: &mut impl skrifa::outline::OutlinePen) {
        let face = FontRef::from_index(&self.data, self.index).expect("`new` read this face");
        if let Some(outline) = face.outline_glyphs().get(glyph.to_u32().into()) {
            let _ = outline.draw(Size::new(size), pen);
        }
    }

    /// The glyphs of a text from left to right, measured for a size of 1.
    pub(super) fn shape(&self, text: &str, is_right_to_left: bool) -> Vec<KrillaGlyph> {
        let face = FontRef::from_index(&self.data, self.index).expect("`new` read this face");
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let shaped = self.shaping.shaper(&face).build().shape(buffer, ShapeOptions::new());

        // Each glyph names the bytes that it stands for, so that the PDF's text can be searched and copied.
        let mut cluster_starts: Vec<usize> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        cluster_starts.sort_unstable();
        let in_ems = |units: i32| units as f32 / self.font.units_per_em();
        let mut glyphs = Vec::new();
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let next_cluster = cluster_starts.partition_point(|&other| other <= start);
            let end = cluster_starts.get(next_cluster).copied().unwrap_or(text.len());
            glyphs.push(KrillaGlyph {
                glyph_id: GlyphId::new(info.glyph_id),
                text_range: start..end,
                x_advance: in_ems(position.x_advance),
                y_advance: in_ems(position.y_advance),
                x_offset: in_ems(position.x_offset),
                y_offset: in_ems(position.y_offset),
                location: None,
            });
        }
        glyphs
    }
}

/// Whether a face of a font file can draw a letter. Some list letters that they leave blank, or have only as bitmaps.
pub(super) fn has_outline(data: &[u8], index: u32, letter: char) -> bool {
    let Ok(face) = FontRef::from_index(data, index) else { return false };
    let Some(glyph) = face.charmap().map(letter) else { return false };
    let bounds = face.glyph_metrics(Size::unscaled(), LocationRef::default()).bounds(glyph);
    is_unseen(letter) || bounds.is_some_and(|bounds| bounds != BoundingBox::default())
}

/// Spaces, joiners, controls of direction and variation selectors, which need no shape.
pub(super) fn is_unseen(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FE00}'..='\u{FE0F}')
}
