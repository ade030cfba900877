//! Drawing a route on the picture that the maze was read from.

use std::io::Write;

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use image::{Rgb, RgbImage};
use png::Compression;

use super::decode::decode;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{Bounds, distance};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::{Corners, Moves};
use crate::base::setting::Setting;
use crate::draw::palette::{GOAL, START};
use crate::draw::png::write_rgb;
use crate::formats::account::Account;
use crate::formats::output_format::OutputFormat;
use crate::formats::reader::Reader;
use crate::formats::reading::Reading;
use crate::formats::writer::Writer;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::navigate::field::Field;
use crate::navigate::search::Query;

/// Orange red shows on black and on white alike.
const LINE: [u8; 3] = [0xFF, 0x46, 0x14];
const MOST_PARTS: usize = 64;
const MOVES: Moves = Moves::Eight(Corners::Never);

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
    /// If the format is none of those, the level is not the picture's, or writing fails.
    pub fn write_on_picture(&self, picture: &[u8], level: &Level, mut out: impl Write) -> Result<()> {
        let mut picture = decode(picture, &Reader::new(), &mut Account::default())?;
        let Some(floor) = level.grid().filter(|grid| (grid.width(), grid.height()) == picture.dimensions()) else {
            return Err(Error::invalid("the level was not read from this picture"));
        };
        let open = Bitmap::of_floor(floor);
        let [_, corridor] = open.usual_runs(Bounds::whole(picture.dimensions()));
        let width = (corridor * 2).div_ceil(5).clamp(corridor.min(2), (floor.width() / 150).max(12));
        // A tunnel parts the route, and each part takes a pass over the picture.
        let parts: Vec<&[Point]> = self.route.chunk_by(|&one, &other| distance(one, other) <= 1).collect();
        let mut line = Vec::new();
        for &part in &parts {
            let mut middle = None;
            if corridor > 2 && part.len() > 1 && parts.len() <= MOST_PARTS {
                // In wide corridors every few pixels will do, since the dabs overlap.
                let coarse = centred(&open, part, corridor, (width / 4).min(corridor / 12).max(1))?;
                middle = coarse.map_or_else(|| centred(&open, part, corridor, 1), |line| Ok(Some(line)))?;
            }
            line.extend(middle.as_deref().unwrap_or(part));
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

/// The cheapest way through the floor near a route, where being close to a wall costs more. It goes `stride` pixels at a
/// time, and is `None` if some corridor is too narrow for that.
fn centred(open: &Bitmap, route: &[Point], corridor: u32, stride: u32) -> Result<Option<Vec<Point>>> {
    let (width, height) = open.size();
    let clear = open.clone().shrunk(stride / 2);
    let in_pixels = |at: Point| Point::new(at.x * stride, at.y * stride);
    let floor = &Grid::from_fn(width.div_ceil(stride), height.div_ceil(stride), |at| clear.has(in_pixels(at)))?;
    let on_floor = |at: &Point| {
        let around = Bounds::of(Point::new(at.x / stride, at.y / stride)).grown(1, (floor.width(), floor.height()));
        around.points().filter(|&near| floor.is_open(near)).min_by_key(|&near| distance(in_pixels(near), *at))
    };
    let route: Vec<Point> = route.iter().filter_map(on_floor).collect();
    let (Some(&start), Some(&goal)) = (route.first(), route.last()) else { return Ok(None) };
    let corridor = corridor / stride;
    let mut to_route = Field::new(MOVES).range((corridor * 3 / 2).into());
    let mut to_wall = Field::new(MOVES).range(corridor.into());
    let near = to_route.toward(floor, &route)?;
    let mut band = Grid::from_fn(floor.width(), floor.height(), |at| near.cost(at).is_some())?;
    let beside_wall = |at: &Point| Direction::ALL.into_iter().any(|side| !floor.is_open(at.step(side)));
    let clearances = to_wall.toward(floor, &band.open_tiles().filter(beside_wall).collect::<Vec<_>>())?;
    for at in band.open_tiles().collect::<Vec<_>>() {
        let room =
            clearances.cost(at).map_or(1.0, |clearance| (2.0 * clearance.to_f64() / f64::from(corridor)).min(1.0));
        band.set_cost(at, 4 + (200.0 * (1.0 - room).powi(2)) as u8)?;
    }
    let answer = Query::new(start, goal).moves(MOVES).solve(&band)?;
    Ok(answer.route().map(|middle| middle.points().iter().copied().map(in_pixels).collect()))
}
