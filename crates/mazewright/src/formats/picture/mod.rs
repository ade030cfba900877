//! Pictures of mazes, drawn or photographed. Each pixel is a tile. The stages:
//!
//! 1. `decode` gives pixels, and `survey` says whether they are crisp or a photograph.
//! 2. `ink` measures each pixel: by `shades` and `polarity` if crisp, or else by evening out the `light`. It sets the
//!    `colours` aside.
//! 3. `site` finds the maze among the rest, `tubes` whether it is drawn so, and `glyphs` the grey marks in it.
//! 4. `outline` cuts away the margin, and finds the doors.
//! 5. `marks` finds the ends, and `given` fits in the user's.
//! 6. `doubt` checks the answer.
//!
//! An occupancy map needs none of that, and goes to `ros`. What was `seen` is kept, to be drawn or to have its `cells` recovered.

mod cells;
mod colours;
mod decode;
mod doubt;
mod frames;
mod given;
mod glyphs;
mod ink;
mod light;
mod marks;
pub(super) mod mask;
mod outline;
mod overlay;
mod pixels;
mod polarity;
pub(super) mod ros;
mod scan;
pub(super) mod seen;
mod shades;
mod site;
mod survey;
mod svg;
mod tubes;

use self::ink::{Ink, Leaning};
use self::scan::Scan;
use super::account::Account;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;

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
    if is_left_to_us && let Some(reading) = ros::read_picture(&picture)? {
        return Ok(reading);
    }
    if reader.format == Some(InputFormat::Ros) {
        return Err(Error::invalid("the picture has other shades than ROS saves").with_fix("give the map's YAML"));
    }
    let ink = Ink::measure(picture, decode::is_lossy(bytes), says_light)?;
    Scan::of(ink, leaning, reader, &mut account).into_reading(account)
}
