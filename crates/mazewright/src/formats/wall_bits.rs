//! Mazes that give each cell's walls as bits: north 1, east 2, south 4 and west 8.

use super::ends::Marks;
use super::guess::{FLOOR, Guess, WALL};
use super::lines::{Line, numbered};
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::wording::Wording;
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::maze::topology::{Shape, Topology};
use crate::store::limits::check_tiles;

pub(super) fn bit(side: Direction) -> u8 {
    1 << (side as u8 / 2)
}

pub(super) fn read(
    width: u32,
    height: u32,
    format: InputFormat,
    reader: &Reader,
    bits: impl Fn(Point) -> u8,
) -> Result<Reading> {
    let says_wall = |at: Point, side: Direction| bits(at) & bit(side) != 0;
    let mut disputed = 0;
    let mut is_disputed_open = None;
    let maze = Maze::from_walls(Topology::new(Shape::Square, width, height)?, |at, side| {
        let beyond = at.step(side);
        let here = says_wall(at, side);
        let there = if beyond.x < width && beyond.y < height { says_wall(beyond, side.opposite()) } else { here };
        if here == there {
            return here;
        }
        disputed += 1;
        !*is_disputed_open.get_or_insert_with(|| {
            let question = Wording::about("only one of two cells lists a wall, as at", at, "so it may be open");
            reader.guess(Guess::new("one-sided", [WALL, FLOOR], question).at(Place::Map(at)))
        })
    })?;
    if disputed * 8 > u64::from(width) * u64::from(height) {
        return Err(Error::malformed(format!("this is no maze: neighbouring cells disagree about {disputed} walls"))
            .with_fix("check that it is the right file"));
    }
    Ok(Reading::new(Level::from(maze), format, "set wall bits", "clear wall bits"))
}

fn is_hex(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The first run of lines that are hexadecimal digits.
fn hex_rows(text: &str) -> Vec<Line<'_>> {
    const MOST_ABOVE: usize = 8;
    let lines = numbered(text).map(|(number, line)| (number, line.trim()));
    let above = lines.clone().take(MOST_ABOVE).take_while(|(_, line)| !is_hex(line)).count();
    lines.skip(above).take_while(|(_, line)| is_hex(line)).collect()
}

fn digit(byte: u8) -> u8 {
    char::from(byte).to_digit(16).unwrap_or(0) as u8
}

/// Rows of tiles can be hexadecimal digits too, but theirs do not draw an outer wall and agree with their neighbours.
pub(super) fn detect_hex(text: &str) -> bool {
    let rows = hex_rows(text);
    let [(_, top), .., _] = rows[..] else { return false };
    let has = |byte: u8, side: Direction| digit(byte) & bit(side) != 0;
    let agrees = |pair: &[u8]| has(pair[0], Direction::East) == has(pair[1], Direction::West);
    let is_most = |count: usize, of: usize| 4 * count >= 3 * of;
    is_most(top.bytes().filter(|&byte| has(byte, Direction::North)).count(), top.len())
        && is_most(rows.iter().filter(|row| has(row.1.as_bytes()[0], Direction::West)).count(), rows.len())
        && is_most(top.as_bytes().windows(2).filter(|pair| agrees(pair)).count(), top.len() - 1)
        && rows.iter().any(|row| row.1.contains(char::is_alphabetic))
}

/// A digit for each cell; then, after an empty line, the start and the goal as `x,y`.
pub(super) fn read_hex(text: &str, reader: &Reader) -> Result<Reading> {
    const FIX: &str = "write a hexadecimal digit for each cell, in rows of equal length, and get the whole file";
    let rows = hex_rows(text);
    let (Some(&(first, top)), Some(&(last, bottom))) = (rows.first(), rows.last()) else {
        return Err(Error::malformed("there are no rows of wall bits here").with_fix(FIX));
    };
    let wrong = |cause: &str, line: usize| Error::malformed(cause).at(Place::Line(line)).with_fix(FIX);
    if let Some(&(line, _)) = rows.iter().find(|row| row.1.len() != top.len()) {
        return Err(wrong("this row is not as long as the first", line));
    }
    if bottom.bytes().filter(|&byte| digit(byte) & bit(Direction::South) == 0).count() > 1.max(top.len() / 8) {
        return Err(wrong("the maze is cut short: it has no bottom wall", last));
    }
    let (width, height) = check_tiles(top.len() as u64, rows.len() as u64)?;
    let bits = |at: Point| digit(rows[at.y as usize].1.as_bytes()[at.x as usize]);
    let mut reading = read(width, height, InputFormat::HexBits, reader, bits)?;

    let position = |(number, line): Line<'_>| {
        let (x, y) = line.split_once(',')?;
        Some((Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?), number))
    };
    let below = numbered(text).skip(last).filter(|(_, line)| !line.trim().is_empty());
    let ends: Vec<(Point, usize)> = below.map_while(position).take(2).collect();
    reading.lines = Some([first, ends.last().map_or(last, |end| end.1)]);
    let mut marks = Marks::default();
    for (index, &(at, line)) in ends.iter().enumerate() {
        let place = Place::Line(line);
        reading.level.check_open(["the start", "the goal"][index], at).map_err(|error| error.at(place))?;
        if index == 0 {
            marks.starts.push((at, place));
        } else {
            marks.goals.push(at);
        }
    }
    Ok(reading.with_cell_ends(marks))
}
