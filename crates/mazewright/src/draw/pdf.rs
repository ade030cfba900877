//! Paints drawings on PDF pages.

use std::io::{self, Write};

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Transform};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;

use super::drawing::{Drawing, Paint};
use super::palette::Colour;
use super::path::build_path;
use crate::base::error::Result;

/// In points.
pub(crate) const A4: (f32, f32) = (595.28, 841.89);
pub(crate) const PAGE_MARGIN: f32 = 48.0;
/// A small maze is not blown up to fill the page.
const LARGEST_CELL: f32 = 64.0;

/// A rectangle on a page.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub(crate) left: f32,
    pub(crate) top: f32,
    pub(crate) width: f32,
    pub(crate) height: f32,
}

pub(crate) fn write(drawing: &Drawing, out: &mut dyn Write) -> Result<()> {
    let (width, height) = if drawing.extent.0 > 1.2 * drawing.extent.1 { (A4.1, A4.0) } else { A4 };
    let area = Area {
        left: PAGE_MARGIN,
        top: PAGE_MARGIN,
        width: width - 2.0 * PAGE_MARGIN,
        height: height - 2.0 * PAGE_MARGIN,
    };
    let mut document = Document::new();
    add_page(&mut document, (width, height), |surface| paint(surface, drawing, area));
    finish(document, out)
}

pub(crate) fn add_page<T>(
    document: &mut Document,
    (width, height): (f32, f32),
    draw: impl FnOnce(&mut Surface<'_>) -> T,
) -> T {
    draw(&mut document.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default()).surface())
}

pub(crate) fn finish(document: Document, out: &mut dyn Write) -> Result<()> {
    let bytes = document.finish().map_err(|error| io::Error::other(format!("the PDF could not be made: {error:?}")))?;
    Ok(out.write_all(&bytes)?)
}

pub(crate) fn fill_with(surface: &mut Surface<'_>, [red, green, blue]: Colour) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() }));
}

/// Paints a drawing as large as fits, in the middle of an area. Returns the part that it covers.
pub(crate) fn paint(surface: &mut Surface<'_>, drawing: &Drawing, area: Area) -> Area {
    let width = drawing.extent.0 as f32;
    let height = drawing.extent.1 as f32;
    let scale = (area.width / width).min(area.height / height).min(LARGEST_CELL);
    let left = area.left + (area.width - width * scale) / 2.0;
    let top = area.top + (area.height - height * scale) / 2.0;
    surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, left, top));
    for figure in &drawing.figures {
        fill_with(surface, figure.colour);
        if let Paint::Stroke { width, is_round } = figure.paint {
            let (line_cap, line_join) =
                if is_round { (LineCap::Round, LineJoin::Round) } else { (LineCap::Square, LineJoin::Miter) };
            let paint = rgb::Color::new(figure.colour[0], figure.colour[1], figure.colour[2]).into();
            surface.set_fill(None);
            surface.set_stroke(Some(Stroke { paint, width: width as f32, line_cap, line_join, ..Stroke::default() }));
        }
        for path in figure.path.pieces(usize::MAX).filter_map(|piece| build_path!(PathBuilder::new(), piece)) {
            surface.draw_path(&path);
        }
    }
    surface.pop();
    Area { left, top, width: width * scale, height: height * scale }
}
