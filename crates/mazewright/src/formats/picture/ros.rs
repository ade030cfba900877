//! ROS occupancy maps: a picture in which each pixel is free, occupied or unknown, and the YAML that says which is which.

use image::{DynamicImage, GenericImageView, RgbImage, Rgba};
use yaml_rust2::{Yaml, YamlLoader};

use super::decode::decode_as_it_is;
use crate::base::error::{Error, Place, Result};
use crate::formats::account::Account;
use crate::formats::guess::Guess;
use crate::formats::linked;
use crate::formats::reader::Reader;
use crate::formats::reading::{InputFormat, Reading};
use crate::map::grid::Grid;
use crate::map::level::Level;

/// The shades that ROS saves.
const OCCUPIED: u8 = 0;
const UNKNOWN: u8 = 205;
const FREE: u8 = 254;
/// A map's YAML is a few lines long.
const LONGEST_YAML: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Whatever is between the thresholds is unknown.
    Trinary,
    /// It is partly occupied.
    Scale,
    /// A shade is the percentage that is occupied.
    Raw,
}

struct Description {
    picture: String,
    mode: Mode,
    is_negated: bool,
    free_below: f64,
    occupied_above: f64,
}

#[derive(PartialEq)]
enum Ground {
    Free,
    PartlyOccupied,
    Closed,
}

impl Description {
    fn parse(text: &str) -> Result<Self> {
        const FIX: &str = "a ROS map names its `image`, and has `negate`, `free_thresh` and `occupied_thresh`";
        // An alias can be made to stand for millions of values, and no map needs one.
        if text.len() > LONGEST_YAML || text.matches('*').count() > 8 {
            return Err(Error::malformed("this is too much YAML for a ROS map").with_fix(FIX));
        }
        let documents = YamlLoader::load_from_str(text).map_err(|error| {
            Error::malformed(format!("the YAML cannot be read: {}", error.info()))
                .at(Place::Line(error.marker().line()))
                .with_fix(FIX)
        })?;
        let value = |key: &str| documents.first().map_or(&Yaml::BadValue, |map| &map[key]);
        let wrong = |key: &str| Error::malformed(format!("the map's `{key}` is missing or wrong")).with_fix(FIX);
        let number = |key: &str| match value(key) {
            &Yaml::Integer(whole) => Ok(whole as f64),
            &Yaml::Boolean(truth) => Ok(f64::from(truth)),
            other => other.as_f64().ok_or_else(|| wrong(key)),
        };
        Ok(Self {
            picture: value("image").as_str().ok_or_else(|| wrong("image"))?.into(),
            mode: match value("mode").as_str() {
                None | Some("trinary") => Mode::Trinary,
                Some("scale") => Mode::Scale,
                Some("raw") => Mode::Raw,
                Some(_) => return Err(wrong("mode")),
            },
            is_negated: number("negate")? != 0.0,
            free_below: number("free_thresh")?,
            occupied_above: number("occupied_thresh")?,
        })
    }

    fn ground(&self, Rgba([red, green, blue, alpha]): Rgba<u8>) -> Ground {
        let shade = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        let occupied = if self.is_negated { shade } else { 255.0 - shade } / 255.0;
        match self.mode {
            _ if alpha < u8::MAX => Ground::Closed,
            Mode::Raw if shade == 0.0 => Ground::Free,
            Mode::Raw if shade < 100.0 => Ground::PartlyOccupied,
            // Some versions save a threshold that would make their own unknown ground free.
            Mode::Trinary if [red, green, blue] == [UNKNOWN; 3] => Ground::Closed,
            Mode::Trinary | Mode::Scale if occupied < self.free_below => Ground::Free,
            Mode::Scale if occupied <= self.occupied_above => Ground::PartlyOccupied,
            _ => Ground::Closed,
        }
    }
}

pub(in crate::formats) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let description = Description::parse(text)?;
    let mut account = Account::default();
    let decode = |bytes: &[u8]| decode_as_it_is(bytes, 0.0, &Reader::new(), &mut Account::default());
    let picture: Option<DynamicImage> = linked::open(reader, &description.picture, &[], &mut account, decode)?;
    let picture = picture.ok_or_else(|| {
        Error::malformed(format!("the map's picture {:?} is missing or damaged", description.picture))
            .with_fix("put it beside the YAML")
    })?;
    let mut is_part_open = None;
    let guess = || Guess::may_be_floor("partly-occupied", "the ground that is partly occupied");
    let grid = Grid::from_fn(picture.width(), picture.height(), |at| {
        match description.ground(picture.get_pixel(at.x, at.y)) {
            Ground::PartlyOccupied => *is_part_open.get_or_insert_with(|| reader.guess(guess())),
            ground => ground == Ground::Free,
        }
    })?;
    account.skip("the resolution and the origin");
    Ok(Reading { account, ..reading_of(grid) })
}

/// The map, if a picture has the three shades that ROS saves and no others.
pub(super) fn read_picture(picture: &RgbImage) -> Result<Option<Reading>> {
    let is_saved_shade = |pixel: &image::Rgb<u8>| [OCCUPIED, UNKNOWN, FREE].iter().any(|&shade| pixel.0 == [shade; 3]);
    if !picture.pixels().all(is_saved_shade) || ![UNKNOWN, FREE].iter().all(|shade| picture.contains(shade)) {
        return Ok(None);
    }
    let grid = Grid::from_fn(picture.width(), picture.height(), |at| picture.get_pixel(at.x, at.y)[0] == FREE)?;
    Ok(Some(reading_of(grid)))
}

fn reading_of(grid: Grid) -> Reading {
    let mut level = Level::from(grid);
    level.doubt_about_ends = Some(
        Error::invalid("an occupancy map has no start or goal of its own").with_fix_by_position("give their pixels"),
    );
    Reading::new(level, InputFormat::Ros, "occupied and unknown pixels", "free pixels")
}
