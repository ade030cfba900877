//! Drawing a route on the picture that the maze was read from.

use std::io::Write;

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use image::{Rgb, RgbImage};
use png::Compression;

use super::centre_line::centred;
use super::decode::decode;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{Bounds, distance};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::draw::palette::{GOAL, START};
use crate::draw::png::write_rgb;
use crate::formats::account::Account;
use crate::formats::output_format::OutputFormat;
use crate::formats::reader::Reader;
use crate::formats::reading::Reading;
use crate::formats::writer::Writer;
use crate::map::level::Level;

/// Orange red shows on black and on white alike.
const LINE: [u8; 3] = [0xFF, 0x46, 0x14];

impl Writer<'_> {
    /// Writes a PNG of what was read from a picture: its walls, its outline, the ink that was ignored, and each candidate
    /// for an end, numbered. For any other file it writes the level. Needs the `pictures` feature.
    ///
    /// # Errors
    /// If the reading is a picture's and the format is not PNG, and as [`write`](Self::write).
    pub fn write_reading(&self, reading: &Reading, mut out: impl Write) -> Result<()> {
        let Some(seen) = &reading.seen else { return self.write(&reading.level().clone().likeliest(), out) };
        if self.format != OutputFormat::Png {
            let cause = format!("what was read from a picture is written as png, not {}", self.format);
            return Err(Error::invalid(cause).with_fix("name the file *.png"));
        }
        self.buffered(&mut out, |out| seen.write_png(out))
    }

    fn write_picture(&self, picture: RgbImage, out: &mut dyn Write) -> Result<()> {
        let (width, height) = picture.dimensions();
        match self.format {
            OutputFormat::Png => write_rgb((width, height), &picture, Compression::Fast, out),
            OutputFormat::Svg => {
                let size = format!(r#"width="{width}" height="{height}""#);
                write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#)?;
                write!(out, r#"<image {size} href="data:image/png;base64,"#)?;
                let mut encoded = EncoderWriter::new(out, &BASE64_STANDARD);
                write_rgb((width, height), &picture, Compression::Fast, &mut encoded)?;
                Ok(writeln!(encoded.finish()?, r#""/></svg>"#)?)
            }
            #[cfg(feature = "pdf")]
            OutputFormat::Pdf => crate::draw::pdf::write_picture(picture, self.paper, out),
            format => {
                let cause = format!("{format} cannot show a route on a picture");
                Err(Error::of_setting(cause, "write png, svg or pdf", &[Setting::Format]))
            }
        }
    }

    /// Writes `picture` as a PNG, an SVG or a PDF, with the route drawn on it. `level` is what a
    /// [`Reader`](crate::Reader) read from it.
    ///
    /// A shortest route hugs the walls. The line is drawn through the same corridors, but down their middles.
    /// Needs the `pictures` feature.
    ///
    /// # Errors
    /// If the format is none of those, the level is not the picture's, the route leaves it, or writing fails.
    pub fn write_on_picture(&self, picture: &[u8], level: &Level, mut out: impl Write) -> Result<()> {
        let mut picture = decode(picture, &Reader::new(), &mut Account::default())?;
        let Some(floor) = level.grid().filter(|grid| (grid.width(), grid.height()) == picture.dimensions()) else {
            return Err(Error::invalid("the level was not read from this picture"));
        };
        self.route.iter().try_for_each(|&at| level.map_ref().check_on_map("the position", at))?;
        let open = Bitmap::of_floor(floor);
        let [_, corridor] = open.usual_runs(Bounds::whole(picture.dimensions()));
        let width = (corridor * 2).div_ceil(5).clamp(corridor.min(2), (floor.width() / 150).max(12));
        // In wide corridors every few pixels will do, since the dabs overlap.
        let stride = (width / 4).min(corridor / 12).max(1);
        let mut line = Vec::new();
        // A tunnel parts the route.
        for part in self.route.chunk_by(|&one, &other| distance(one, other) <= 1) {
            line.extend(if corridor > 2 { centred(&open, part, corridor, stride)? } else { part.to_vec() });
        }
        let mut dab = |at: Point, width: u32, colour| {
            let corner = at.shifted(-(width as i32 / 2), -(width as i32 / 2));
            let is_in_disc = |part: &Point| {
                [part.x, part.y].map(|index| (2 * index + 1).abs_diff(width).pow(2)).iter().sum::<u32>()
                    <= width * width
            };
            let pixels =
                Point::all(width, width).filter(is_in_disc).map(|part| corner.shifted(part.x as i32, part.y as i32));
            for pixel in pixels.filter(|&pixel| floor.is_open(pixel)) {
                picture.put_pixel(pixel.x, pixel.y, Rgb(colour));
            }
        };
        for &at in &line {
            dab(at, width, LINE);
        }
        for (end, colour) in [(line.first(), START), (line.last(), GOAL)] {
            if let Some(&at) = end {
                dab(at, (2 * width).min(corridor), colour);
            }
        }
        self.buffered(&mut out, |out| self.write_picture(picture, out))
    }
}
