//! Paints drawings on PDF pages.

use std::io::{self, Write};

use krilla::Document;
use krilla::color::{luma, rgb};
use krilla::geom::{PathBuilder, Transform};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;

use super::drawing::{Drawing, MARGIN};
use super::figure::{Paint, Tip};
use super::palette::Colour;
use super::path::build_path;
use super::scene::Scene;
use crate::base::error::Result;
use crate::map::maze::outline::Spot;

/// In points.
pub(crate) const INCH: f32 = 72.0;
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

impl Area {
    /// The area less a border on each side.
    pub(crate) fn inset(self, border: f32) -> Self {
        Self {
            left: self.left + border,
            top: self.top + border,
            width: self.width - 2.0 * border,
            height: self.height - 2.0 * border,
        }
    }

    pub(crate) fn middle(self) -> (f32, f32) {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    /// Where a maze lies if it is as large as fits, in the middle, with so many cells to spare on each side.
    pub(crate) fn place(self, (width, height): Spot, overhang: f64, largest_cell: f32) -> Placement {
        let [width, height, spare] = [width, height, 2.0 * overhang].map(|length| length as f32);
        let scale = (self.width / (width + spare)).min(self.height / (height + spare)).min(largest_cell);
        let left = self.left + (self.width - width * scale) / 2.0;
        Placement { left, top: self.top + (self.height - height * scale) / 2.0, scale }
    }
}

/// Where the corner of a drawing is on a page, and the size of its cells.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) left: f32,
    pub(crate) top: f32,
    pub(crate) scale: f32,
}

impl Placement {
    pub(crate) fn on_page(self, (x, y): Spot) -> (f32, f32) {
        (self.left + self.scale * x as f32, self.top + self.scale * y as f32)
    }
}

/// Adds a page that is turned to suit what it shows. `draw` is given the area inside its margins.
fn add_page(document: &mut Document, paper: (f32, f32), extent: Spot, draw: impl FnOnce(&mut Surface<'_>, Area)) {
    let (width, height) = if extent.0 > 1.2 * extent.1 { (paper.1, paper.0) } else { paper };
    let mut page = document.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default());
    let margin = PAGE_MARGIN.min(width.min(height) / 12.0);
    draw(&mut page.surface(), Area { left: 0.0, top: 0.0, width, height }.inset(margin));
    page.finish();
}

/// A page for each scene.
pub(crate) fn write(scenes: &[&Scene<'_>], paper: (f32, f32), out: &mut dyn Write) -> Result<()> {
    let mut document = Document::new();
    for scene in scenes {
        let drawing = Drawing::of(scene)?;
        // The margin has room for the walls, but not for arrows or an outline.
        let overhang = if scene.overhang() < MARGIN { 0.0 } else { MARGIN };
        add_page(&mut document, paper, drawing.extent, |surface, area| {
            paint(surface, &drawing, area.place(drawing.extent, overhang, LARGEST_CELL));
        });
    }
    finish(document, out)
}

#[cfg(feature = "pictures")]
pub(crate) fn write_picture(picture: image::RgbImage, paper: (f32, f32), out: &mut dyn Write) -> Result<()> {
    let (width, height) = picture.dimensions();
    let pixels = image::DynamicImage::from(picture).into_rgba8().into_raw();
    let extent = (width.into(), height.into());
    let mut document = Document::new();
    add_page(&mut document, paper, extent, |surface, area| {
        let Placement { left, top, scale } = area.place(extent, 0.0, f32::MAX);
        if let Some(size) = krilla::geom::Size::from_wh(scale * width as f32, scale * height as f32) {
            surface.push_transform(&Transform::from_translate(left, top));
            surface.draw_image(krilla::image::Image::from_rgba8(pixels, width, height), size);
            surface.pop();
        }
    });
    finish(document, out)
}

pub(crate) fn finish(document: Document, out: &mut dyn Write) -> Result<()> {
    let bytes = document.finish().map_err(|error| io::Error::other(format!("the PDF could not be made: {error:?}")))?;
    Ok(out.write_all(&bytes)?)
}

/// A grey is kept apart from the colours, so that a press prints it with black ink alone.
fn ink([red, green, blue]: Colour) -> krilla::paint::Paint {
    if red == green && green == blue { luma::Color::new(red).into() } else { rgb::Color::new(red, green, blue).into() }
}

pub(crate) fn fill_with(surface: &mut Surface<'_>, colour: Colour) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill { paint: ink(colour), ..Fill::default() }));
}

pub(crate) fn paint(surface: &mut Surface<'_>, drawing: &Drawing, Placement { left, top, scale }: Placement) {
    surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, left, top));
    for figure in &drawing.figures.0 {
        fill_with(surface, figure.colour);
        if let Paint::Stroke { width, tip } = figure.paint {
            let (line_cap, line_join) = match tip {
                Tip::Round => (LineCap::Round, LineJoin::Round),
                Tip::Square => (LineCap::Square, LineJoin::Miter),
                Tip::Flat => (LineCap::Butt, LineJoin::Miter),
            };
            let paint = ink(figure.colour);
            surface.set_fill(None);
            surface.set_stroke(Some(Stroke { paint, width: width as f32, line_cap, line_join, ..Stroke::default() }));
        }
        for path in figure.path.pieces(usize::MAX).filter_map(|piece| build_path!(PathBuilder::new(), piece)) {
            surface.draw_path(&path);
        }
    }
    surface.pop();
}
