//! What was seen in a picture, and a drawing of that.

use std::io::Write;

use image::{Rgb, RgbImage};
use png::Compression;

use super::cells::{self, Frame};
use super::given::End;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{Bounds, distance};
use super::pixels::hull::Hull;
use super::site::Site;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::draw::palette::{Colour, GOAL, PAPER, START, WALL, WIRING};
use crate::draw::png::write_rgb;
use crate::map::level::Level;

const MARGIN: Colour = [0xE4, 0xE8, 0xEE];
const IGNORED_INK: Colour = [0xA8, 0xB0, 0xBC];
const OUTLINE: Colour = [0x1E, 0x78, 0xFF];
const DOUBT: Colour = [0xFF, 0x8C, 0x00];
/// A smaller picture is enlarged, so that there is room for the numbers.
const LEAST_SIDE: u32 = 400;
/// The digits, three dots across and five down, from the top left.
const DIGITS: [u16; 10] = [0x7B6F, 0x2C97, 0x73E7, 0x73CF, 0x5BC9, 0x79CF, 0x79EF, 0x7249, 0x7BEF, 0x7BCF];

#[derive(Clone, Debug)]
pub(crate) struct Seen {
    lines: Bitmap,
    walls: Bitmap,
    area: Bitmap,
    /// `None` if it can have no square cells.
    pub(super) frame: Option<Frame>,
    candidates: Vec<Point>,
    /// The start and the goals, even if they are in doubt.
    ends: (Option<Point>, Vec<Point>),
    /// The ink that is much paler than most walls, and beside none of them.
    pub(super) pale: Bitmap,
    pub(super) entries: Vec<End>,
    /// The places that questions were asked about.
    pub(super) doubts: Vec<Point>,
}

/// The walls without the page, if the page is as dark as they are.
fn on_a_dark_page(walls: &Bitmap, site: &Site) -> Option<Bitmap> {
    if site.has_margin || site.is_blocky() {
        return None;
    }
    let near_floor = walls.clone().inverted().grown(site.thickness + 1);
    near_floor.bounds().filter(|bounds| !bounds.touches_edge(walls.size())).map(|_| near_floor.and(walls))
}

impl Seen {
    pub(super) fn new(
        lines: Bitmap,
        walls: Bitmap,
        area: Bitmap,
        site: &Site,
        candidates: Vec<Point>,
        ends: (Option<Point>, Vec<Point>),
    ) -> Self {
        let outer_walls = on_a_dark_page(&walls, site);
        let frame = match &outer_walls {
            Some(outer_walls) => Frame::of(&Hull::of(outer_walls), site),
            None => Frame::of(&site.hull, site),
        };
        let pale = Bitmap::empty(area.size());
        Self {
            lines,
            pale,
            walls: outer_walls.unwrap_or(walls),
            area,
            frame,
            candidates,
            ends,
            entries: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// The maze of square cells that the picture shows, with the ends of its level of pixels.
    pub(crate) fn cells(&self, pixels: &Level) -> Option<Level> {
        let entry_of = |at: Point| self.entries.iter().find(|end| end.at == at).map_or(at, |end| end.entry);
        let walls = self.walls.clone().and(&self.area);
        cells::recover(self.frame.as_ref()?, [&walls, &walls.clone().without(&self.pale)], pixels, entry_of)
    }

    pub(crate) fn write_png(&self, out: &mut dyn Write) -> Result<()> {
        let (width, height) = self.area.size();
        let zoom = LEAST_SIDE.div_ceil(width.max(height));
        let dot = (width.max(height) * zoom).div_ceil(400);
        let rim = self.area.clone().grown(dot / zoom).without(&self.area);
        let mut picture = RgbImage::from_fn(width * zoom, height * zoom, |x, y| {
            let at = Point::new(x / zoom, y / zoom);
            Rgb(match self.area.has(at) {
                true if self.walls.has(at) => WALL,
                _ if rim.has(at) => OUTLINE,
                _ if self.lines.has(at) => IGNORED_INK,
                true => PAPER,
                false => MARGIN,
            })
        });
        let (start, goals) = &self.ends;
        let mut places = self.candidates.clone();
        places.extend(start.iter().chain(goals).filter(|end| !self.candidates.contains(end)));
        for (index, &at) in places.iter().enumerate().filter(|(_, at)| at.x < width && at.y < height) {
            let colour = match () {
                () if *start == Some(at) => START,
                () if goals.contains(&at) => GOAL,
                () => WIRING,
            };
            let label = if index < self.candidates.len() { (index + 1).to_string() } else { String::new() };
            badge(&mut picture, Point::new(at.x * zoom + zoom / 2, at.y * zoom + zoom / 2), &label, colour, dot + 1);
        }
        for at in &self.doubts {
            let (middle, radius) = (Point::new(at.x * zoom + zoom / 2, at.y * zoom + zoom / 2), 10 * (dot + 1));
            let square = Bounds::of(middle).grown(radius, picture.dimensions()).points();
            for pixel in square.filter(|&pixel| (radius - dot - 2..radius).contains(&distance(pixel, middle))) {
                picture.put_pixel(pixel.x, pixel.y, Rgb(DOUBT));
            }
        }
        write_rgb(picture.dimensions(), &picture, Compression::Fast, out)
    }
}

/// A disc with a number on it, in dots of the given side. It is moved in from the picture's edge.
fn badge(picture: &mut RgbImage, at: Point, number: &str, colour: Colour, dot: u32) {
    let size = picture.dimensions();
    let count = number.len() as u32;
    let radius = dot * (3 + count + count / 2);
    let inward = |place: u32, side: u32| place.min(side.saturating_sub(radius)).max(radius.min(side - 1));
    let middle = Point::new(inward(at.x, size.0), inward(at.y, size.1));
    let corner = middle.shifted(-(((4 * count).saturating_sub(1) * dot / 2) as i32), -((5 * dot / 2) as i32));
    for pixel in Bounds::of(middle).grown(radius, size).points().filter(|&pixel| distance(pixel, middle) < radius) {
        let column = pixel.x.wrapping_sub(corner.x) / dot;
        let row = pixel.y.wrapping_sub(corner.y) / dot;
        let digit = number.as_bytes().get(column as usize / 4).filter(|_| column % 4 < 3 && row < 5);
        let is_lit =
            digit.is_some_and(|digit| DIGITS[usize::from(digit - b'0')] >> (14 - 3 * row - column % 4) & 1 == 1);
        picture.put_pixel(pixel.x, pixel.y, Rgb(if is_lit { PAPER } else { colour }));
    }
}
