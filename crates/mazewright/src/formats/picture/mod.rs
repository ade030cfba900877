//! Pictures of mazes. Each pixel is a tile.
//!
//! The stages each have a file: decode, find coloured marks, tell ink from paper, settle which of the two is wall, and
//! cut away the margin.

mod decode;
mod ink;
mod marks;
mod outline;
mod overlay;
mod patches;
mod polarity;

use self::ink::Shades;
use self::marks::Colours;
use self::outline::Outline;
use self::patches::corridor_width;
use super::ends::Marks;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::setting::settings;
use crate::map::grid::Grid;
use crate::map::level::Level;

/// Whether the settings say that light is wall.
fn says_light_walls(reader: &Reader) -> Result<Option<bool>> {
    let is_light = |shade: &String| match shade.as_str() {
        "light" | "white" => Ok(true),
        "dark" | "black" => Ok(false),
        _ => Err(Error::invalid(format!("a picture has no symbol {shade:?}"))
            .with_fix("say dark or light")
            .with_settings(settings!(Wall, Floor))),
    };
    let light_floor = reader.floor.as_ref().map(is_light).transpose()?;
    Ok(reader.wall.as_ref().map(is_light).transpose()?.or(light_floor.map(|light| !light)))
}

pub(super) fn read(bytes: &[u8], reader: &Reader) -> Result<Reading> {
    let picture = decode::decode(bytes)?;
    let colours = Colours::find(&picture)?;
    let shades = Shades::measure(&picture, &colours)?;
    let has_light_walls = match says_light_walls(reader)? {
        Some(says) => says,
        None => polarity::has_light_walls(&shades.light_pixels(&colours)?, &colours),
    };
    let floor = shades.floor(&picture, &colours, has_light_walls)?;
    drop((picture, shades));

    let outline = Outline::find(&floor)?;
    let starts = outline.prefer_inside(colours.starts());
    let goals = outline.prefer_inside(colours.goals());
    let is_outside = starts.iter().chain(&goals).any(|&at| !outline.contains(at));
    let (inside, openings) = outline.cut(&floor)?;
    // Marks outside the walls point at the doors, unless there is no margin for them to stand in.
    let openings = openings.filter(|openings| !is_outside || outline.has_margin && !openings.is_empty());
    let mut unmarked = openings.clone();
    let mut settle = |at: Point| {
        let nearness = |opening: &Point| u64::from(at.gap(*opening).0).pow(2) + u64::from(at.gap(*opening).1).pow(2);
        let door = openings.iter().flatten().copied().min_by_key(nearness);
        // A mark claims its nearest opening, but a lone opening stays free for the end that has no mark.
        if let Some(unmarked) = unmarked.as_mut().filter(|unmarked| unmarked.len() > 1 || !outline.contains(at)) {
            unmarked.retain(|&opening| Some(opening) != door);
        }
        door.filter(|_| !outline.contains(at)).unwrap_or(at)
    };
    let starts = starts.into_iter().map(&mut settle).map(|at| (at, Place::Map(at))).collect();
    let marks = Marks { starts, goals: goals.into_iter().map(&mut settle).collect(), ..Marks::default() };

    let (walls, paper) =
        if has_light_walls { ("light pixels", "dark pixels") } else { ("dark pixels", "light pixels") };
    let (mut grid, paper) = match openings {
        Some(_) => (inside, format!("{paper} inside the outer wall")),
        None => (floor, paper.to_owned()),
    };
    // A mark is floor, even where it is so small that it was trimmed away with a wall's edge.
    for &at in marks.starts.iter().map(|start| &start.0).chain(&marks.goals) {
        grid.set_open(at, true)?;
    }
    let mut reading = Reading::new(Level::from(grid), InputFormat::Picture, walls, paper);
    reading.account.skip("the picture's own pixels");
    if colours.has_overlay() {
        reading.account.warn("a coloured line or patch was taken for floor");
    }
    let doubt =
        Error::invalid("the picture does not show both a start and a goal: it has neither two marks nor two openings");
    reading.level.doubt_about_ends =
        Some(doubt.with_fix_by_position("mark the start green or blue and the goal red, or give their pixels"));
    Ok(reading.with_ends(marks, unmarked))
}

/// The dark pixels of a picture, cropped to the box around them.
pub(super) fn read_mask(bytes: &[u8], reader: &Reader) -> Result<Grid> {
    let picture = decode::decode(bytes)?;
    let none = Colours::none(&picture)?;
    let is_light_inside = says_light_walls(reader)? == Some(false);
    let light = Shades::measure(&picture, &none)?.light_pixels(&none)?;
    let is_inside = |at: Point| light.is_open(at) == is_light_inside;
    let bounds = patches::Bounds::around(Point::all(light.width(), light.height()).filter(|&at| is_inside(at)));
    let Some(bounds) = bounds else {
        return Err(Error::malformed("the mask has no shape in it").with_fix("draw it in black on white"));
    };
    Grid::from_fn(bounds.width(), bounds.height(), |at| is_inside(Point::new(bounds.low.x + at.x, bounds.low.y + at.y)))
}
