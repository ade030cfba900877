//! Text whose walls lie between cells: `+--+`, `o---o` and box drawing, at any cell size.

mod sheet;
pub(super) mod strokes;
pub(super) mod write;

use std::collections::BTreeSet;

use self::sheet::Sheet;
use self::strokes::{DOWN, LEFT, RIGHT, UP, arms, has_upright, top_line_format};
use super::ends::{Marks, choose_letters};
use super::micromouse;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::setting::Setting;
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::maze::topology::{Shape, Topology};

/// What may stand in a cell or a gap without meaning anything to us: a route, or arrows at the doors.
const DECORATION: &str = " .*·•o<>^v→←↑↓⇨⇦⇧⇩⇒▶►";
/// What fills a cell that is not part of the maze.
const SOLID: &str = "#█░▒▓";

pub(super) fn detect(text: &str) -> Option<InputFormat> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let format = lines.find_map(top_line_format)?;
    lines.take(4).any(has_upright).then_some(format)
}

pub(super) fn read(text: &str, format: InputFormat) -> Result<Reading> {
    let sheet = Sheet::find(text, format)?;
    let (across, down) = sheet.pitch()?;
    let width = (sheet.right - sheet.left) / across;
    let height = (sheet.lines.len() - 1) / down;
    let mut topology = Topology::new(Shape::Square, width as u32, height as u32)?;
    let layout = topology.layout;

    let mut letters = Vec::new();
    let mut decorations = BTreeSet::new();
    for (row, (_, line)) in sheet.lines.iter().enumerate() {
        if row % down == 0 && sheet.post.is_some() && line.len() <= sheet.right {
            return Err(sheet.misplaced(line.len(), row, "this line of posts is cut short"));
        }
        for (column, &symbol) in line.iter().enumerate().take(sheet.right + 1).skip(sheet.left) {
            let on_post_column = (column - sheet.left) % across == 0;
            let on_post_row = row % down == 0;
            let cell =
                Point::new(((column - sheet.left) / across).min(width - 1) as u32, (row / down).min(height - 1) as u32);
            match arms(symbol) {
                _ if on_post_column && on_post_row && !symbol.is_alphanumeric()
                    || Some(symbol) == sheet.post && on_post_column => {}
                0 if symbol == ' ' => {}
                0 if DECORATION.contains(symbol) => {
                    decorations.insert(symbol);
                }
                0 if SOLID.contains(symbol) && !on_post_column && !on_post_row => {
                    topology.cells.put(layout.slot(cell), false)
                }
                0 => letters.push((symbol, cell, sheet.place(column, row))),
                arms if on_post_row && arms == LEFT | RIGHT || on_post_column && arms == UP | DOWN => {}
                _ => return Err(sheet.misplaced(column, row, "this wall is out of line")),
            }
        }
    }

    let mut broken = None;
    let maze = Maze::from_walls(topology, |at, side| {
        let column = sheet.left + (at.x as usize + usize::from(side == Direction::East)) * across;
        let row = (at.y as usize + usize::from(side == Direction::South)) * down;
        let is_level = matches!(side, Direction::North | Direction::South);
        let (length, first_arm, last_arm) = if is_level { (across, RIGHT, LEFT) } else { (down, DOWN, UP) };
        let arms_at = |offset| {
            arms(if is_level { sheet.symbol(column + offset, row) } else { sheet.symbol(column, row + offset) })
        };
        if length == 1 {
            return arms_at(0) & first_arm != 0 && arms_at(1) & last_arm != 0;
        }
        let drawn = (1..length).filter(|&offset| arms_at(offset) != 0).count();
        if drawn > 0 && 2 * drawn < length {
            broken.get_or_insert((column, row));
        }
        drawn > 0
    })?;
    if let Some((column, row)) = broken {
        return Err(sheet.misplaced(column, row, "the wall after this post is only partly drawn"));
    }
    // A drawing that stops after any line of posts has that line for its bottom wall.
    let open_below =
        maze.openings().iter().filter(|&&(at, side)| side == Direction::South && at.y + 1 == layout.height).count();
    if open_below > 2 && open_below * 4 > width {
        return Err(sheet.misplaced(sheet.left, sheet.lines.len() - 1, "the maze is cut short: it has no bottom wall"));
    }
    let mut reading = Reading::new(Level::from(maze), format, "the lines between cells", "the cells");
    reading.lines = Some([sheet.lines[0].0, sheet.lines[sheet.lines.len() - 1].0]);
    if !decorations.is_empty() {
        reading.account.skip(format!("the {:?} in the cells", String::from_iter(decorations)));
    }
    if let Some(line) = sheet.line_with_margin_note() {
        reading.account.skip(format!("what stands beside the outer wall, as on line {line}"));
    }
    let marks = marks_of(&letters)?;
    Ok(match format {
        InputFormat::Micromouse => micromouse::with_contest_ends(reading.with_ends(marks, Some(Vec::new()))),
        _ => reading.with_cell_ends(marks),
    })
}

/// Sorts the letters found in cells into starts and goals, and refuses any other.
pub(super) fn marks_of(letters: &[(char, Point, Place)]) -> Result<Marks> {
    let (start, goal) = choose_letters(|letter| letters.iter().any(|found| found.0 == letter));
    let mut marks = Marks::default();
    for &(symbol, at, place) in letters {
        match Some(symbol.to_ascii_uppercase()) {
            letter if letter == start => marks.starts.push((at, place)),
            letter if letter == goal => marks.goals.push(at),
            _ => {
                return Err(Error::malformed(format!("{symbol:?} is not a mark that a cell can hold"))
                    .at(place)
                    .with_fix("mark the ends with S and G; or, to read each character as a tile, name the wall symbols")
                    .with_settings(&[Setting::Wall]));
            }
        }
    }
    Ok(marks)
}
