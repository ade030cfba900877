//! Pictures of mazes, drawn or photographed. Each pixel is a tile. The stages:
//!
//! 1. `decode` gives pixels, and `survey` says whether they are crisp or a photograph, and what colour the lines have.
//! 2. `ink` measures each pixel: by `shades` and `polarity` if crisp, or else by evening out the `light`. It sets the
//!    `colours` aside, and takes the user's crop and strokes.
//! 3. `site` finds the maze among the rest, `tubes` whether it is drawn so, and `glyphs` the grey marks in it.
//! 4. `outline` cuts away the margin, and finds the doors.
//! 5. `marks` finds the ends among the doors and the coloured `signs`, and `given` fits in the user's.
//! 6. `doubt` checks the answer against a second `opinion`.
//!
//! `scan` runs the stages as far as the ends that are shown, and `level` the rest.
//!
//! An occupancy map needs none of that, and goes to `ros`. What was `seen` is kept, to be drawn or to have its `cells` recovered.

mod cells;
mod centre_line;
mod colours;
mod decode;
mod doubt;
mod frames;
mod given;
mod glyphs;
mod hue;
mod ink;
mod level;
mod light;
mod marks;
pub(super) mod mask;
mod opinion;
mod outline;
mod overlay;
mod pixels;
mod polarity;
pub(super) mod ros;
mod scan;
pub(super) mod seen;
mod shades;
mod signs;
mod site;
mod survey;
mod svg;
mod tubes;

use image::{RgbImage, imageops};

use self::ink::{Ink, Leaning};
use self::pixels::bounds::Bounds;
use self::scan::Scan;
use self::survey::Known;
use super::account::Account;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::area::Area;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::base::wording::Wording;

fn too_large(size: &str) -> Error {
    Error::too_large(format!("the picture{size} is past the limit of 256 megapixels")).with_fix("scale it down")
}

/// What the settings say: whether light is wall, and which way faint ink goes.
fn hints(reader: &Reader) -> Result<(Option<bool>, Leaning)> {
    let mut has_light_walls = None;
    let mut leaning = Leaning::Neither;
    for (setting, is_wall) in [(&reader.floor, false), (&reader.wall, true)] {
        for word in setting.iter().flat_map(|words| words.split(',')) {
            match word {
                "light" | "white" => has_light_walls = Some(is_wall),
                "dark" | "black" => has_light_walls = Some(!is_wall),
                "faint" => leaning = if is_wall { Leaning::ToWall } else { Leaning::ToFloor },
                _ => {
                    return Err(Error::invalid(format!("a picture has no symbol {word:?}"))
                        .with_fix("say dark, light or faint")
                        .with_settings(&[Setting::Wall, Setting::Floor]));
                }
            }
        }
    }
    Ok((has_light_walls, leaning))
}

pub(super) fn read(bytes: &[u8], reader: &Reader) -> Result<Reading> {
    let (says_light, leaning) = hints(reader)?;
    let mut account = Account::default();
    let picture = decode::decode(bytes, reader, &mut account)?;
    let is_left_to_us = reader.format != Some(InputFormat::Picture) && reader.wall.is_none() && reader.floor.is_none();
    if is_left_to_us
        && reader.crop.is_none()
        && reader.strokes.is_empty()
        && let Some(reading) = ros::read_picture(&picture)?
    {
        return Ok(reading);
    }
    if reader.format == Some(InputFormat::Ros) {
        return Err(Error::invalid("the picture has other shades than ROS saves").with_fix("give the map's YAML"));
    }
    let scan_with = |picture: RgbImage, known: Known, account: &mut Account| {
        ink_of(picture, known, reader).map(|ink| Scan::of(ink, leaning, reader, account))
    };
    let known = Known { is_lossy: decode::is_lossy(bytes), is_photograph: false, has_light_walls: says_light };
    let mut own = account.clone();
    let mut scan = scan_with(picture, known, &mut own)?;
    // Grain can pass for lines, and so hide which shade the walls have. What is found then is no maze round the ends.
    if says_light.is_none() && scan.is_implausible() {
        let known = Known { is_photograph: true, has_light_walls: Some(!scan.ink.has_light_walls), ..known };
        match scan_with(decode::decode(bytes, reader, &mut Account::default())?, known, &mut account) {
            Ok(other) if !other.is_implausible() => (scan, own) = (other, account),
            _ => {}
        }
    }
    scan.into_reading(own)
}

/// The ink of the part that the user has chosen, with what they have drawn on it.
fn ink_of(picture: RgbImage, known: Known, reader: &Reader) -> Result<Ink> {
    let size @ (width, height) = picture.dimensions();
    let check = |what: &str, at: Point, settings| match at.x < width && at.y < height {
        true => Ok(()),
        false => {
            let cause = Wording::by_axes(|axes| format!("{what} {} is off the picture", axes.position(at)));
            Err(Error::invalid(cause)
                .with_fix(format!("it is {width} pixels wide and {height} high"))
                .with_settings(settings))
        }
    };
    let mut points = reader.strokes.iter().flat_map(|stroke| &stroke.points);
    points.try_for_each(|&at| check("the stroke's point", at, &[Setting::Stroke]))?;
    let mut ink = match reader.crop {
        None => Ink::measure(picture, known)?,
        Some(Area { low, high }) => {
            check("the crop's corner", low, &[Setting::Crop])?;
            let crop = Bounds { low, high: Point::new(high.x.min(width - 1), high.y.min(height - 1)) };
            let part = imageops::crop_imm(&picture, low.x, low.y, crop.width(), crop.height()).to_image();
            drop(picture);
            let mut ink = Ink::measure(part, known)?;
            ink.uncrop(crop, size);
            ink
        }
    };
    reader.strokes.iter().for_each(|stroke| ink.draw(stroke));
    Ok(ink)
}
