//! Text drawn with `_` under each cell and `|` beside it, one line a row.

use super::guess::{FLOOR, Guess, WALL};
use super::lattice::marks_of;
use super::lines::numbered;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::maze::topology::{Shape, Topology};

fn is_top(line: &str) -> bool {
    line.bytes().all(|byte| b"_ .\t".contains(&byte)) && line.contains('_')
}

fn is_row(line: &str) -> bool {
    line.contains('|') && line.is_ascii() && line.bytes().filter(|byte| !b"|_ .*\t".contains(byte)).count() <= 4
}

/// The top wall, and the rows under it.
fn drawing(text: &str) -> Option<Vec<(usize, &str)>> {
    let lines = numbered(text).filter(|(_, line)| !line.trim().is_empty());
    let top = lines.clone().zip(lines.clone().skip(1)).position(|((_, top), (_, row))| is_top(top) && is_row(row))?;
    let mut lines = lines.skip(top);
    Some(lines.next().into_iter().chain(lines.take_while(|(_, line)| is_row(line))).collect())
}

pub(super) fn detect(text: &str) -> Option<InputFormat> {
    (text.contains('|') && drawing(text).is_some()).then_some(InputFormat::Underscore)
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    const FIX: &str = "draw a top wall of _, then rows with | between cells and _ under them, and get the whole file";
    let lines = drawing(text).ok_or_else(|| Error::malformed("there is no underscore maze here").with_fix(FIX))?;
    let uprights = || lines.iter().flat_map(|(_, line)| line.match_indices('|').map(|(column, _)| column));
    let left = uprights().min().unwrap_or(0);
    let right = uprights().max().unwrap_or(0);
    // Each `|` votes for the cell widths that it fits, so that one out of line is an error and not a new width.
    let fitting = |pitch: &usize| uprights().filter(|column| (column - left) % pitch == 0).count();
    let pitch = [4, 3, 2].into_iter().max_by_key(fitting).unwrap_or(2);
    let width = (right - left) / pitch;
    let height = lines.len() - 1;
    let topology = Topology::new(Shape::Square, width as u32, height as u32)?;

    let mut letters = Vec::new();
    for (y, &(number, line)) in (0..).zip(&lines[1..]) {
        for (column, symbol) in line.char_indices().skip(left) {
            let place = Place::LineAndColumn(number, column + 1);
            let is_between = (column - left) % pitch == 0;
            match symbol {
                '|' if !is_between => return Err(Error::malformed("this wall is out of line").at(place).with_fix(FIX)),
                '|' | '_' | ' ' | '.' | '*' | '\t' => {}
                _ => letters.push((symbol, Point::new(((column - left) / pitch).min(width - 1) as u32, y), place)),
            }
        }
    }
    let symbols = |line: usize, column: usize, count: usize| {
        lines[line].1.as_bytes().get(column..).unwrap_or(&[]).iter().take(count)
    };
    // In a cell one column wide, a mark takes the place of any wall under it.
    let hides_wall = |line: usize, mark: char| {
        let question = format!("the {mark:?} may hide a wall under it");
        let guess = Guess::new(format!("under-{mark}"), [FLOOR, WALL], question).at(Place::Line(lines[line].0));
        line == height || pitch == 2 && reader.guess(guess)
    };
    let has_floor_line = |line: usize, column: usize| {
        symbols(line, column + 1, pitch - 1)
            .any(|&byte| byte == b'_' || byte.is_ascii_alphabetic() && hides_wall(line, byte.into()))
    };
    let maze = Maze::from_walls(topology, |at, side| {
        let line = at.y as usize + 1;
        let column = left + at.x as usize * pitch;
        match side {
            Direction::West => symbols(line, column, 1).eq(b"|"),
            Direction::East => symbols(line, column + pitch, 1).eq(b"|"),
            Direction::North => has_floor_line(line - 1, column),
            _ => has_floor_line(line, column),
        }
    })?;
    let open_below = maze.openings().iter().filter(|opening| opening.1 == Direction::South).count();
    if open_below > 2 && open_below * 4 > width {
        return Err(Error::malformed("the maze is cut short: it has no bottom wall")
            .at(Place::Line(lines[height].0))
            .with_fix(FIX));
    }
    let mut reading = Reading::new(Level::from(maze), InputFormat::Underscore, "'_' and '|'", "the cells");
    reading.lines = Some([lines[0].0, lines[height].0]);
    Ok(reading.with_cell_ends(marks_of(&letters)?))
}
