//! Moving AI benchmark maps.

use std::io::Write;

use super::account::Account;
use super::lines::{excerpt, numbered};
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use super::tiles::write::write_rows;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::moves::{Corners, Moves};
use crate::base::setting::Setting;
use crate::draw::scene::Scene;
use crate::draw::tile_rows::{TileRows, code};
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::store::limits::check_tiles;

const HEADER: &str = "a Moving AI map begins with the lines `type octile`, `height H`, `width W` and `map`";

/// Any one line of the header may be wrong, and the file should still get an error about its header.
pub(super) fn detect(text: &str) -> bool {
    let keys = text.trim_start().lines().take(8).filter_map(|line| line.split_whitespace().next());
    let known: Vec<_> = keys.filter(|key| ["type", "height", "width", "map"].contains(key)).collect();
    known.len() >= 3 || known.first() == Some(&"type") && text.trim_start().starts_with("type octile")
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let mut lines = numbered(text).map(|(number, line)| (number, line.trim())).filter(|(_, line)| !line.is_empty());
    let (width, height, mut last_line) = header(&mut lines)?;
    let mut rows = Vec::new();
    for (number, row) in lines {
        let wrong =
            |cause: String| Error::malformed(cause).at(Place::Line(number)).with_fix("correct the header or the rows");
        if rows.len() == height as usize {
            return Err(wrong(format!("the map goes on past the {height} rows that its header declares")));
        }
        if let Some((column, symbol)) =
            (1..).zip(row.chars()).find(|&(_, symbol)| !symbol.is_ascii() || is_open(symbol, reader).is_none())
        {
            return Err(Error::malformed(format!("{symbol:?} is not a Moving AI tile"))
                .at(Place::LineAndColumn(number, column))
                .with_fix("use . G S for floor, @ O T for wall and W for water, or say what it is")
                .with_settings(&[Setting::Wall, Setting::Floor, Setting::Cost]));
        }
        if row.len() != width as usize {
            return Err(wrong(format!("this row has {} tiles, and the header declares a width of {width}", row.len())));
        }
        rows.push(row.as_bytes());
        last_line = number;
    }
    if rows.len() < height as usize {
        return Err(Error::malformed(format!(
            "the map is cut short: it has {} of the {height} rows that its header declares",
            rows.len()
        ))
        .at(Place::Line(last_line))
        .with_fix("get the whole file, or correct the header"));
    }

    let symbol = |at: Point| char::from(rows[at.y as usize][at.x as usize]);
    let mut grid = Grid::from_fn(width, height, |at| is_open(symbol(at), reader) == Some(true))?;
    for at in Point::all(width, height) {
        if let Some(way) = reader.way_of(symbol(at)).filter(|_| grid.is_open(at)) {
            grid.set_one_way(at, Some(way))?;
        }
        match reader.whole_cost_of(symbol(at))? {
            Some(cost) => grid.set_cost(at, cost)?,
            None if symbol(at).eq_ignore_ascii_case(&'W') && reader.says_open(symbol(at)).is_none() => {
                grid.set_water(at)
            }
            None => {}
        }
    }
    let mut level = Level::from(grid);
    level.moves = Moves::Eight(Corners::Never);
    level.doubt_about_ends =
        Some(Error::invalid("a Moving AI map has no start or goal of its own").with_fix_by_position("give them"));
    let mut reading =
        Reading::new(level, InputFormat::MovingAi, "'@', 'O', 'T'", "'.', 'G', 'S', and 'W' from other water");
    reading.has_symbols = true;
    check_settings(&rows, reader, &mut reading.account);
    Ok(reading)
}

/// Warns of a setting that names no symbol of the rows.
fn check_settings(rows: &[&[u8]], reader: &Reader, account: &mut Account) {
    let occurs = |symbol: char| symbol.is_ascii() && rows.iter().any(|row| row.contains(&(symbol as u8)));
    for setting in reader.wall.iter().chain(&reader.floor).filter(|setting| !setting.chars().any(occurs)) {
        account.warn(format!("{setting:?} was named, and the map has no such tile"));
    }
    reader.check_costs_occur(occurs, reader.digit_costs && ('1'..='9').any(occurs), account);
}

#[inline]
fn is_open(symbol: char, reader: &Reader) -> Option<bool> {
    reader.says_open(symbol).or(match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' | 'W' => Some(true),
        '@' | 'O' | 'T' => Some(false),
        _ => None,
    })
}

/// The width, the height, and the number of the `map` line.
fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<(u32, u32, usize)> {
    let mut width = None;
    let mut height = None;
    let mut size_line = 1;
    for (number, line) in lines {
        let wrong = |cause: String| Error::malformed(cause).at(Place::Line(number)).with_fix(HEADER);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            [key @ ("width" | "height"), value] => {
                let size: u64 =
                    value.parse().map_err(|_| wrong(format!("the {key} {} is not a whole number", excerpt(value))))?;
                *(if key == "width" { &mut width } else { &mut height }) = Some(size);
                size_line = number;
            }
            ["map"] => {
                let missing = |key: &str| wrong(format!("the header has no {key}"));
                let width = width.ok_or_else(|| missing("width"))?;
                let height = height.ok_or_else(|| missing("height"))?;
                let (width, height) = check_tiles(width, height).map_err(|error| error.at(Place::Line(size_line)))?;
                return Ok((width, height, number));
            }
            _ => return Err(wrong(format!("{} does not belong in the header", excerpt(line)))),
        }
    }
    Err(Error::malformed("the file ends before the header's `map` line").at(Place::Line(size_line)).with_fix(HEADER))
}

pub(super) fn write(scene: &Scene<'_>, out: &mut dyn Write) -> Result<()> {
    if !scene.route.is_empty() {
        let cause = "a Moving AI map has no place for a route";
        return Err(Error::of_setting(cause, "write text, json or a picture", &[Setting::Format]));
    }
    let bare = scene.level.as_ref().clone().with_ends(None, []);
    write!(out, "type octile\nheight {}\nwidth {}\nmap\n", bare.height(), bare.width())?;
    write_rows(TileRows::of(&Scene::new(&bare, &[], false)?)?, out, |code| match code {
        code::WALL => b'@',
        code::WATER => b'W',
        _ => b'.',
    })
}
