//! Drawing a route on the picture that the maze was read from.

use std::io::Write;

use image::Rgb;

use super::corridor_width;
use super::decode::decode;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::{Corners, Moves};
use crate::draw::palette::{GOAL, START};
use crate::formats::output_format::OutputFormat;
use crate::formats::writer::Writer;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::navigate::field::Field;
use crate::navigate::search::Query;

/// Orange red shows on black and on white alike.
const LINE: [u8; 3] = [0xFF, 0x46, 0x14];
const MOVES: Moves = Moves::Eight(Corners::Never);

impl Writer<'_> {
    /// Writes `picture` as a PNG with the route drawn on it. `level` is what a [`Reader`](crate::Reader) read from it.
    ///
    /// A shortest route hugs the walls. The line is drawn through the same corridors, but down their middles.
    /// Needs the `pictures` feature.
    ///
    /// # Errors
    /// If the format is not PNG, the level is not the picture's, or writing fails.
    pub fn write_on_picture(&self, picture: &[u8], level: &Level, mut out: impl Write) -> Result<()> {
        let mut picture = decode(picture)?;
        let Some(floor) = level.grid().filter(|grid| (grid.width(), grid.height()) == picture.dimensions()) else {
            return Err(Error::invalid("the level was not read from this picture"));
        };
        if self.format != OutputFormat::Png {
            return Err(Error::invalid(format!("a route on a picture is written as png, not {}", self.format)));
        }
        let corridor = corridor_width(floor);
        let line = if corridor > 2 && self.route.len() > 1 {
            centred(floor, self.route, corridor)?
        } else {
            self.route.to_vec()
        };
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
        let width = (corridor * 2).div_ceil(5).clamp(corridor.min(2), 12);
        for &at in &line {
            dab(at, width, LINE);
        }
        for (end, colour) in [(line.first(), START), (line.last(), GOAL)] {
            if let Some(&at) = end {
                dab(at, (2 * width).min(corridor), colour);
            }
        }
        self.buffered(&mut out, |out| crate::draw::png::write_rgb(picture.dimensions(), &picture, out))
    }
}

/// The cheapest way through the floor near a route, where being close to a wall costs more.
fn centred(floor: &Grid, route: &[Point], corridor: u32) -> Result<Vec<Point>> {
    let mut to_route = Field::new(MOVES).range((corridor * 3 / 2).into());
    let mut to_wall = Field::new(MOVES).range(corridor.into());
    let near = to_route.toward(floor, route)?;
    let mut band = Grid::from_fn(floor.width(), floor.height(), |at| near.cost(at).is_some())?;
    let beside_wall = |at: &Point| Direction::ALL.into_iter().any(|side| !floor.is_open(at.step(side)));
    let clearances = to_wall.toward(floor, &band.open_tiles().filter(beside_wall).collect::<Vec<_>>())?;
    for at in band.open_tiles().collect::<Vec<_>>() {
        let room =
            clearances.cost(at).map_or(1.0, |clearance| (2.0 * clearance.to_f64() / f64::from(corridor)).min(1.0));
        band.set_cost(at, 4 + (200.0 * (1.0 - room).powi(2)) as u8)?;
    }
    let answer = Query::new(route[0], route[route.len() - 1]).moves(MOVES).solve(&band)?;
    Ok(answer.route().map_or(route, |middle| middle.points()).to_vec())
}
