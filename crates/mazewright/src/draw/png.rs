//! PNGs: painted from the drawing, or for large square mazes written a row of tiles at a time.

use std::io::{self, Write};

use ::png::{BitDepth, ColorType, DeflateCompression, Encoder, EncodingError, Filter};
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::drawing::{Drawing, MARGIN, Paint};
use super::palette::{HEAT_STEPS, PAPER};
use super::path::build_path;
use super::scene::Scene;
use super::tile_rows::{TileRows, code, colour_of};
use crate::base::error::{Error, Result};
use crate::base::setting::settings;
use crate::map::maze::topology::Shape;
use crate::store::limits::MAX_PIXELS;

/// Whether a square maze of so many tiles is too large to paint in a small, fixed amount of memory.
pub(crate) fn is_large((width, height): (u32, u32)) -> bool {
    width.max(height) > 601
}

pub(crate) fn write(scene: Scene<'_>, cell_pixels: Option<u32>, out: &mut dyn Write) -> Result<()> {
    let level = &scene.level;
    let corner = level.tile((level.width(), level.height()));
    let is_square = level.maze().map_or(level.moves.stagger().is_none(), |maze| maze.shape() == Shape::Square);
    if is_square && is_large((corner.x, corner.y)) {
        let tile_pixels = cell_pixels.map(|pixels| if level.maze().is_some() { pixels / 2 } else { pixels });
        return write_tiles(TileRows::of(&scene.in_tiles("png")?.with_bold_route())?, tile_pixels, out);
    }
    let drawing = Drawing::of(&scene.prefer_cells())?;
    let pixmap = paint(&drawing, cell_pixels.unwrap_or_else(|| drawing.usual_cell_pixels()))?;
    let pixels = pixmap.data().chunks(4).flat_map(|pixel| &pixel[..3]).copied();
    write_rgb((pixmap.width(), pixmap.height()), &pixels.collect::<Vec<u8>>(), out)
}

pub(crate) fn write_rgb((width, height): (u32, u32), pixels: &[u8], out: &mut dyn Write) -> Result<()> {
    let mut encoder = Encoder::new(out, width, height);
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(failure)?;
    writer.write_image_data(pixels).and_then(|()| writer.finish()).map_err(failure)
}

fn failure(error: EncodingError) -> Error {
    if let EncodingError::IoError(error) = error { error.into() } else { io::Error::other(error).into() }
}

fn too_large(width: f64, height: f64) -> Error {
    Error::too_large(format!("a picture of {width}x{height} pixels is too large"))
        .with_fix("use fewer pixels for each cell, or write svg or json")
        .with_settings(settings!(CellPixels, Format))
}

fn paint(drawing: &Drawing, cell_pixels: u32) -> Result<Pixmap> {
    let scale = f64::from(cell_pixels);
    let width = (drawing.size().0 * scale).ceil();
    let height = (drawing.size().1 * scale).ceil();
    let pixmap = (width * height <= MAX_PIXELS as f64).then(|| Pixmap::new(width as u32, height as u32));
    let mut pixmap = pixmap.flatten().ok_or_else(|| too_large(width, height))?;
    pixmap.fill(tiny_skia::Color::from_rgba8(PAPER[0], PAPER[1], PAPER[2], u8::MAX));
    let placed =
        |shift: f64| Transform::from_scale(scale as f32, scale as f32).post_translate(shift as f32, shift as f32);
    for figure in &drawing.figures {
        let mut colour = tiny_skia::Paint::default();
        colour.set_color_rgba8(figure.colour[0], figure.colour[1], figure.colour[2], u8::MAX);
        for path in figure.path.chunks(256).filter_map(|verbs| build_path!(PathBuilder::new(), verbs)) {
            let Paint::Stroke { width, is_round } = figure.paint else {
                pixmap.fill_path(&path, &colour, FillRule::Winding, placed(MARGIN * scale), None);
                continue;
            };
            // A line of whole pixels is crisp, if an odd one is moved to the middle of a pixel.
            let pixels = (width * scale).round().max(1.0);
            let (line_cap, line_join) =
                if is_round { (LineCap::Round, LineJoin::Round) } else { (LineCap::Square, LineJoin::Miter) };
            let stroke = Stroke { width: (pixels * 1.001 / scale) as f32, line_cap, line_join, ..Stroke::default() };
            pixmap.stroke_path(&path, &colour, &stroke, placed(MARGIN * scale + pixels % 2.0 / 2.0), None);
        }
    }
    Ok(pixmap)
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
