//! PNGs: painted from the drawing, or for large square mazes written a row of tiles at a time.

use std::io::{self, Write};

use ::png::{BitDepth, ColorType, Compression, DeflateCompression, Encoder, EncodingError, Filter};
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::drawing::{Drawing, MARGIN};
use super::figure::{Paint, Tip};
use super::palette::{HEAT_STEPS, PAPER};
use super::path::{Piece, build_path};
use super::scene::Scene;
use super::style::Style;
use super::tile_rows::{TileRows, code, colour_of};
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::store::limits::MAX_PIXELS;

/// A larger picture is painted in bands.
const MOST_PIXELS_AT_ONCE: f64 = 16e6;
const BAND_PIXELS: u32 = 1 << 23;
/// In cells of so many pixels a wall is one pixel wide. Smoothing would turn it as grey as the marks, and blur those away.
const CRISP_CELLS: std::ops::Range<f64> = 8.0..12.0;

/// Whether a square maze of so many tiles is too large to paint in a small, fixed amount of memory.
pub(crate) fn is_large((width, height): (u32, u32)) -> bool {
    width.max(height) > 601
}

pub(crate) fn write(scene: Scene<'_>, cell_pixels: Option<u32>, out: &mut dyn Write) -> Result<()> {
    let level = &scene.level;
    let corner = level.tile((level.width(), level.height()));
    let has_tiles = level.maze().map_or(level.moves.stagger().is_none(), |maze| maze.require_square("").is_ok());
    let has_fences =
        level.grid().is_some_and(|grid| grid.fences(grid.surface(level.moves)).next().is_some() || grid.floors() > 1);
    if has_tiles && !has_fences && scene.style == Style::default() && is_large((corner.x, corner.y)) {
        let tile_pixels = cell_pixels.map(|pixels| if level.maze().is_some() { pixels / 2 } else { pixels });
        return write_tiles(TileRows::of(&scene.in_tiles("png")?.with_bold_route())?, tile_pixels, out);
    }
    let drawing = Drawing::of(&scene.prefer_cells())?;
    write_drawing(&drawing, cell_pixels.unwrap_or_else(|| drawing.usual_cell_pixels()), out)
}

fn write_drawing(drawing: &Drawing, cell_pixels: u32, out: &mut dyn Write) -> Result<()> {
    let scale = f64::from(cell_pixels);
    let width = (drawing.size().0 * scale).ceil();
    let height = (drawing.size().1 * scale).ceil();
    if width * height > MAX_PIXELS as f64 {
        return Err(too_large(width, height));
    }
    let band = |top: u32, rows: u32| {
        let mut pixmap = Pixmap::new(width as u32, rows).ok_or_else(|| too_large(width, height))?;
        paint(drawing, scale, top.into(), &mut pixmap);
        Ok::<Vec<u8>, Error>(pixmap.data().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect())
    };
    let size = (width as u32, height as u32);
    if width * height <= MOST_PIXELS_AT_ONCE {
        return write_rgb(size, &band(0, size.1)?, Compression::default(), out);
    }
    let mut encoder = Encoder::new(out, size.0, size.1);
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(failure)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failure)?;
    let rows = (BAND_PIXELS / size.0).max(1);
    for top in (0..size.1).step_by(rows as usize) {
        stream.write_all(&band(top, rows.min(size.1 - top))?)?;
    }
    stream.finish().and_then(|()| writer.finish()).map_err(failure)
}

pub(crate) fn write_rgb(
    (width, height): (u32, u32),
    pixels: &[u8],
    compression: Compression,
    out: &mut dyn Write,
) -> Result<()> {
    let mut encoder = Encoder::new(out, width, height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(compression);
    let mut writer = encoder.write_header().map_err(failure)?;
    writer.write_image_data(pixels).and_then(|()| writer.finish()).map_err(failure)
}

fn failure(error: EncodingError) -> Error {
    if let EncodingError::IoError(error) = error { error.into() } else { io::Error::other(error).into() }
}

fn too_large(width: f64, height: f64) -> Error {
    Error::too_large(format!("a picture of {width}x{height} pixels is too large"))
        .with_fix("use fewer pixels for each cell, or write svg or json")
        .with_settings(&[Setting::CellPixels, Setting::Format])
}

/// Paints the rows of the picture that begin at `top`.
fn paint(drawing: &Drawing, scale: f64, top: f64, pixmap: &mut Pixmap) {
    pixmap.fill(tiny_skia::Color::from_rgba8(PAPER[0], PAPER[1], PAPER[2], u8::MAX));
    let placed = |shift: f64| {
        Transform::from_scale(scale as f32, scale as f32).post_translate(shift as f32, (shift - top) as f32)
    };
    // No line is as wide as the margin.
    let highest = top / scale - 2.0 * MARGIN;
    let lowest = (top + f64::from(pixmap.height())) / scale;
    let is_in_view = |piece: &Piece<'_>| {
        piece.spots.iter().any(|spot| spot.1 >= highest) && piece.spots.iter().any(|spot| spot.1 <= lowest)
    };
    for figure in &drawing.figures.0 {
        let mut colour =
            tiny_skia::Paint { anti_alias: drawing.is_layered || !CRISP_CELLS.contains(&scale), ..Default::default() };
        colour.set_color_rgba8(figure.colour[0], figure.colour[1], figure.colour[2], u8::MAX);
        let pieces = figure.path.pieces(if figure.paint == Paint::Region { usize::MAX } else { 256 });
        for path in pieces.filter(is_in_view).filter_map(|piece| build_path!(PathBuilder::new(), piece)) {
            let Paint::Stroke { width, tip } = figure.paint else {
                pixmap.fill_path(&path, &colour, FillRule::Winding, placed(MARGIN * scale), None);
                continue;
            };
            // A line of whole pixels is crisp, if an odd one is moved to the middle of a pixel.
            let pixels = if drawing.is_layered { width * scale } else { (width * scale).round() }.max(1.0);
            let shift = if drawing.is_layered { 0.0 } else { pixels % 2.0 / 2.0 };
            let (line_cap, line_join) = match tip {
                Tip::Round => (LineCap::Round, LineJoin::Round),
                Tip::Square => (LineCap::Square, LineJoin::Miter),
                Tip::Flat => (LineCap::Butt, LineJoin::Miter),
            };
            // Without smoothing, a curve of just one pixel would have gaps.
            let spare = if tip == Tip::Round && !colour.anti_alias { 0.45 } else { pixels / 1000.0 };
            let stroke = Stroke { width: ((pixels + spare) / scale) as f32, line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(&path, &colour, &stroke, placed(MARGIN * scale + shift), None);
        }
    }
}

/// Each tile is a square of pixels in a palette. The memory used depends only on the width.
pub(crate) fn write_tiles(rows: TileRows<'_>, tile_pixels: Option<u32>, out: &mut dyn Write) -> Result<()> {
    let (width, height) = rows.size();
    let scale = tile_pixels.unwrap_or((4096 / width.max(height)).min(3)).max(1);
    let wide = u64::from(width) * u64::from(scale);
    let high = u64::from(height) * u64::from(scale);
    if wide.max(high) > i32::MAX as u64 || scale > 1 && wide * high > 16 * MAX_PIXELS {
        return Err(too_large(wide as f64, high as f64));
    }
    let is_plain = rows.is_plain();
    let mut encoder = Encoder::new(out, wide as u32, high as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(if is_plain { BitDepth::Two } else { BitDepth::Eight });
    encoder.set_palette(
        (0..=if is_plain { code::GOAL } else { code::HEAT + HEAT_STEPS }).flat_map(colour_of).collect::<Vec<u8>>(),
    );
    encoder.set_deflate_compression(DeflateCompression::Level(1));
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(failure)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failure)?;
    let mut pixels = Vec::new();
    let mut packed = Vec::new();
    rows.for_each(|codes| {
        pixels.clear();
        match scale {
            1 => pixels.extend_from_slice(codes),
            _ => pixels.extend(codes.iter().flat_map(|&code| std::iter::repeat_n(code, scale as usize))),
        }
        if is_plain {
            pixels.resize(pixels.len().next_multiple_of(4), code::WALL);
            packed.clear();
            packed.extend(pixels.as_chunks().0.iter().map(|&[a, b, c, d]| a << 6 | b << 4 | c << 2 | d));
        }
        for _ in 0..scale {
            stream.write_all(if is_plain { &packed } else { &pixels })?;
        }
        Ok(())
    })?;
    stream.finish().and_then(|()| writer.finish()).map_err(failure)
}
