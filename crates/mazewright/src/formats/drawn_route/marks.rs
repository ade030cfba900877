//! Which positions of a known maze are marked in a text of it.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::base::geometry::{Direction, Point};
use crate::formats::lattice::strokes::{arms, before_remark, top_line_format};
use crate::formats::reader::ARROWS;
use crate::map::grid::Grid;
use crate::map::level::Level;

/// What plain floor is written as. Of those that a text has, the first is its floor, and the others are marks.
const FLOORS: [&str; 10] = [" ", ".", "0", "1", "□", "⬜", "·", "-", "_", "░"];
/// These are marks even where no plain floor has one.
const USUAL_MARKS: [&str; 3] = ["*", "o", "+"];
/// A route may be drawn over some walls, but at least this share must be where they belong.
const LEAST_WALLS: f64 = 0.75;
/// So many lines may stand above the maze.
const MOST_TITLES: usize = 12;

#[derive(Default)]
pub(super) struct Marks {
    pub(super) shown: BTreeSet<Point>,
    /// Where the text would look the same with the route or without it, as under an arrow.
    pub(super) hidden: BTreeSet<Point>,
}

impl Marks {
    /// The marks of a maze of `cells`, on its tiles. They do not show which gaps between the cells are passed.
    pub(super) fn on_tiles(self, cells: &Level) -> Self {
        let mut marks = Self::default();
        for &at in &self.shown {
            if cells.goals.contains(&at) { &mut marks.hidden } else { &mut marks.shown }.insert(cells.tile(at));
            let sides = Direction::STRAIGHT.into_iter().filter(|&side| self.shown.contains(&at.step(side)));
            marks.hidden.extend(sides.map(|side| cells.tile(at).step(side)));
        }
        marks
    }
}

pub(super) fn has_walls_between_cells(text: &str) -> bool {
    text.lines().any(|line| top_line_format(line).is_some())
}

/// In a drawing whose walls lie between cells, whatever stands in a cell, and the ends.
pub(super) fn in_cells(text: &str, level: &Level) -> Option<Marks> {
    let maze = level.maze()?;
    let lines = text.lines().skip_while(|line| top_line_format(line).is_none());
    let post = lines.clone().next()?.trim_start().chars().next();
    let lines: Vec<Vec<char>> = lines.map(|line| before_remark(line, post).trim_end().chars().collect()).collect();
    let top = lines.first()?;
    let left = top.iter().position(|symbol| !symbol.is_whitespace())?;
    let is_drawn = |line: &&Vec<char>| {
        line.iter().any(|&symbol| arms(symbol) != 0 || symbol == top[left] && line.len() == top.len())
    };
    let pitch = |length: usize, cells: u32| {
        Some(length / cells as usize).filter(|&pitch| pitch > 1 && pitch * cells as usize == length)
    };
    let across = pitch(top.len() - left - 1, maze.width())?;
    // A remark below the maze may have a hyphen.
    let is_remark =
        |line: &&Vec<char>| line.iter().skip(left).take(2).filter(|symbol| symbol.is_alphabetic()).count() == 2;
    let drawn = lines.iter().take_while(|line| is_drawn(line) && !is_remark(line));
    let down = pitch(drawn.count().checked_sub(1)?, maze.height())?;
    let is_marked = |at: &Point| {
        let rows = &lines[at.y as usize * down + 1..][..down - 1];
        let mut inside =
            rows.iter().flat_map(|row| row.iter().skip(left + at.x as usize * across + 1).take(across - 1));
        inside.any(|symbol| !symbol.is_whitespace())
    };
    let ends = level.start.iter().chain(&level.goals).copied();
    Some(Marks { shown: maze.cells().filter(is_marked).chain(ends).collect(), ..Marks::default() })
}

/// In rows of tiles, whatever is neither the wall's symbol nor the floor's.
pub(super) fn in_tiles(text: &str, level: &Level) -> Option<Marks> {
    let grid = level.grid()?;
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    let is_blank = |line: &&str| line.trim().is_empty();
    let lines: Vec<&str> = text.lines().filter(|line| !is_blank(line)).take(MOST_TITLES + height).collect();
    let splits: [fn(&str) -> Vec<&str>; 4] = [fields, symbols, |line| symbols(line.trim_start()), cells_of_a_sheet];
    let ways = splits.map(|split| lines.iter().map(|line| split(line)).collect::<Vec<_>>());
    // A name may stand above the maze, and a remark below it. Either can pass for a row of an open map.
    let candidates = ways.iter().flat_map(|rows| rows.windows(height));
    let fitting = candidates.filter(|rows| rows.iter().all(|row| row.len() <= width));
    let pages = fitting.filter_map(|rows| Page::new(rows, grid));
    Some(pages.min_by_key(|page| std::cmp::Reverse(page.likeness(level)))?.marks())
}

fn symbols(line: &str) -> Vec<&str> {
    line.trim_end().split_inclusive(|_| true).filter(|&symbol| symbol != "\u{FE0F}").collect()
}

fn fields(line: &str) -> Vec<&str> {
    line.split(|symbol: char| symbol.is_whitespace() || ",;[]\"'".contains(symbol))
        .filter(|field| !field.is_empty())
        .collect()
}

/// A spreadsheet leaves the floor empty.
fn cells_of_a_sheet(line: &str) -> Vec<&str> {
    let cells = line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"']));
    cells.map(|cell| if cell.is_empty() { " " } else { cell }).collect()
}

/// Rows of symbols that could be those of a grid.
struct Page<'a> {
    rows: &'a [Vec<&'a str>],
    grid: &'a Grid,
    on_floor: HashSet<&'a str>,
    floor: Option<&'a str>,
    /// The walls and the costs that are where they belong.
    walls: usize,
    costs: usize,
    /// How many different symbols the walls and the plain floor have.
    variety: usize,
}

impl<'a> Page<'a> {
    /// `None` if the rows are not those of the grid.
    fn new(rows: &'a [Vec<&'a str>], grid: &'a Grid) -> Option<Self> {
        if rows.iter().all(|row| row.len() < grid.width() as usize) {
            return None;
        }
        let mut page = Self { rows, grid, on_floor: HashSet::new(), floor: None, walls: 0, costs: 0, variety: 0 };
        let mut on_walls = HashMap::new();
        let mut has_start = false;
        for at in Point::all(grid.width(), grid.height()) {
            let symbol = page.symbol(at);
            has_start |= symbol == "S";
            match grid.cost(at) {
                None => *on_walls.entry(symbol).or_insert(0_usize) += 1,
                Some(1) if grid.one_way(at).is_none() => drop(page.on_floor.insert(symbol)),
                Some(_) => page.costs += usize::from(page.shows_rule(at)),
            }
        }
        // A wall's symbol is never on the floor. There may be several, as a map has trees and rocks.
        let is_wall = |symbol: &str| symbol != " " && !page.on_floor.contains(symbol);
        page.walls = on_walls.iter().filter(|(symbol, _)| is_wall(symbol)).map(|(_, count)| count).sum();
        page.variety = on_walls.len() + page.on_floor.len();
        page.floor = FLOORS.into_iter().find(|floor| page.on_floor.contains(floor));
        let has_walls = page.walls as f64 >= LEAST_WALLS * on_walls.values().sum::<usize>() as f64;
        let is_all_route = page.on_floor.len() == 1 && page.on_floor.iter().all(|mark| USUAL_MARKS.contains(mark));
        // Any text of the right size would otherwise pass for a map with no walls, with every tile marked.
        (has_walls && (page.walls + page.costs > 0 || page.floor.is_some() || has_start || is_all_route))
            .then_some(page)
    }

    fn symbol(&self, at: Point) -> &'a str {
        self.rows[at.y as usize].get(at.x as usize).copied().unwrap_or(" ")
    }

    /// Whether a tile shows its own arrow or its own cost.
    fn shows_rule(&self, at: Point) -> bool {
        let symbol = self.symbol(at);
        let is_arrow = self.grid.one_way(at).is_some() && symbol.len() == 1 && ARROWS.contains(symbol);
        is_arrow || self.grid.cost(at).is_some_and(|cost| cost > 1 && symbol.parse() == Ok(cost))
    }

    /// How much of it is as in the level. Words have more symbols than rows do.
    fn likeness(&self, level: &Level) -> isize {
        let whole_rows = self.rows.iter().filter(|row| row.len() == self.grid.width() as usize).count();
        let shows = |at: &&Point, letters: &str| self.grid.is_open(**at) && letters.contains(self.symbol(**at));
        let starts = level.start.iter().filter(|at| shows(at, "SsPA")).count();
        let goals = level.goals.iter().filter(|at| shows(at, "GgEFB")).count();
        (self.walls + self.costs + whole_rows + starts + goals).cast_signed() - self.variety.cast_signed()
    }

    fn marks(&self) -> Marks {
        let mut marks = Marks::default();
        for at in Point::all(self.grid.width(), self.grid.height()) {
            let symbol = self.symbol(at);
            let is_on_floor = self.on_floor.contains(symbol);
            let is_arrow = self.grid.one_way(at).is_some();
            if Some(symbol) == self.floor {
                continue;
            }
            if self.shows_rule(at) {
                marks.hidden.extend((is_arrow || is_on_floor).then_some(at));
            } else if is_on_floor || self.grid.is_open(at) && (is_arrow || USUAL_MARKS.contains(&symbol)) {
                marks.shown.insert(at);
            }
        }
        marks
    }
}
