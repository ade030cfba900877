//! Which positions of a known maze are marked in a text of it.

use std::collections::{BTreeMap, HashSet};

use crate::base::geometry::Point;
use crate::formats::lattice::strokes::{arms, top_line_format};
use crate::map::grid::Grid;
use crate::map::level::Level;

/// What plain floor is written as. Of those that a text has, the first is its floor, and the others are marks.
const FLOORS: [&str; 10] = [" ", ".", "0", "1", "□", "⬜", "·", "-", "_", "░"];
/// These are marks even where no plain floor has one.
const USUAL_MARKS: [&str; 3] = ["*", "o", "+"];
/// A route may be drawn over some walls, but at least this share must be where they belong.
const LEAST_WALLS: f64 = 0.75;

/// In a drawing whose walls lie between cells, whatever stands in a cell.
pub(super) fn in_cells(text: &str, level: &Level) -> Option<HashSet<Point>> {
    let maze = level.maze()?;
    let lines: Vec<Vec<char>> = text
        .lines()
        .skip_while(|line| top_line_format(line).is_none())
        .map(|line| line.trim_end().chars().collect())
        .collect();
    let top = lines.first()?;
    let left = top.iter().position(|symbol| !symbol.is_whitespace())?;
    let is_drawn = |line: &&Vec<char>| {
        line.iter().any(|&symbol| arms(symbol) != 0 || symbol == top[left] && line.len() == top.len())
    };
    let pitch = |length: usize, cells: u32| {
        Some(length / cells as usize).filter(|&pitch| pitch > 1 && pitch * cells as usize == length)
    };
    let across = pitch(top.len() - left - 1, maze.width())?;
    let down = pitch(lines.iter().take_while(is_drawn).count().checked_sub(1)?, maze.height())?;
    let is_marked = |at: &Point| {
        let rows = &lines[at.y as usize * down + 1..][..down - 1];
        let mut inside =
            rows.iter().flat_map(|row| row.iter().skip(left + at.x as usize * across + 1).take(across - 1));
        inside.any(|symbol| !symbol.is_whitespace())
    };
    Some(maze.cells().filter(is_marked).collect())
}

/// In rows of tiles, whatever is neither the wall's symbol nor the floor's.
pub(super) fn in_tiles(text: &str, grid: &Grid) -> Option<HashSet<Point>> {
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let as_tiles = |split: fn(&str) -> Vec<&str>| {
        let rows: Vec<Vec<&str>> = lines.iter().map(|line| split(line)).collect();
        // A name may stand above the maze, and a remark below it.
        rows.windows(height)
            .take(8)
            .filter(|rows| rows.iter().all(|row| row.len() <= width))
            .find_map(|rows| marked(rows, grid))
    };
    as_tiles(fields).or_else(|| as_tiles(symbols))
}

fn symbols(line: &str) -> Vec<&str> {
    line.trim_end().split_inclusive(|_| true).filter(|&symbol| symbol != "\u{FE0F}").collect()
}

fn fields(line: &str) -> Vec<&str> {
    line.split(|symbol: char| symbol.is_whitespace() || ",;[]".contains(symbol))
        .filter(|field| !field.is_empty())
        .collect()
}

/// `None` if the rows are not those of the grid.
fn marked(rows: &[Vec<&str>], grid: &Grid) -> Option<HashSet<Point>> {
    let tiles = || (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
    let symbol = |at: Point| rows[at.y as usize].get(at.x as usize).copied().unwrap_or(" ");
    let census = |cost: Option<u8>| {
        let mut counts = BTreeMap::new();
        for at in tiles().filter(|&at| grid.cost(at) == cost && grid.one_way(at).is_none()) {
            *counts.entry(symbol(at)).or_insert(0_usize) += 1;
        }
        counts
    };
    let on_walls = census(None);
    let on_floor = census(Some(1));
    // A wall's symbol is never on the floor. There may be several, as a map has trees and rocks.
    let is_wall = |symbol: &str| symbol != " " && !on_floor.contains_key(symbol);
    let walls: usize = on_walls.iter().filter(|(symbol, _)| is_wall(symbol)).map(|(_, count)| count).sum();
    let is_whole = rows.iter().any(|row| row.len() == grid.width() as usize);
    if !is_whole || (walls as f64) < LEAST_WALLS * on_walls.values().sum::<usize>() as f64 {
        return None;
    }
    let floor = FLOORS.into_iter().find(|floor| on_floor.contains_key(floor));
    // Any text of the right size would otherwise pass for a map with no walls, with every tile marked.
    if walls == 0 && floor.is_none() && !on_floor.contains_key("S") {
        return None;
    }
    let is_mark = |at: &Point| {
        let symbol = symbol(*at);
        let is_usual = grid.is_open(*at) && USUAL_MARKS.contains(&symbol);
        Some(symbol) != floor && (on_floor.contains_key(symbol) || is_usual)
    };
    Some(tiles().filter(is_mark).collect())
}
