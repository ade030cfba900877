//! Text whose walls lie between cells: `+--+`, `o---o` and box drawing, at any cell size.

use super::ends::{Marks, choose_letters};
use super::{InputFormat, Reading, micromouse, numbered};
use crate::error::{Error, Place, Result};
use crate::geometry::{Direction, Point};
use crate::level::Level;
use crate::limits::check_tiles;
use crate::maze::Maze;
use crate::topology::{Shape, Topology};

/// What may stand in a cell or a gap without meaning anything to us: a route, or arrows at the doors.
const DECORATION: &str = " .*·•o<>^v→←↑↓⇨⇦⇧⇩⇒▶►";
/// What fills a cell that is not part of the maze.
const SOLID: &str = "#█░▒▓";

const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;

/// The box-drawing characters, indexed by their arms.
pub(crate) const BOXES: [&str; 16] =
    ["", "╵╹", "╶╺", "└┗╚╰", "╷╻", "│┃║", "┌┏╔╭", "├┣╠", "╴╸", "┘┛╝╯", "─━═", "┴┻╩", "┐┓╗╮", "┤┫╣", "┬┳╦", "┼╋╬"];

fn arms(symbol: char) -> u8 {
    match symbol {
        '-' | '=' => LEFT | RIGHT,
        '|' => UP | DOWN,
        '─'..='╿' => BOXES.iter().position(|forms| forms.contains(symbol)).unwrap_or(0) as u8,
        _ => 0,
    }
}

fn post_of(format: InputFormat, line: &str) -> Option<char> {
    let posts: &[char] = if format == InputFormat::Box { &[] } else { &['+', 'o'] };
    posts.iter().copied().find(|&post| line.trim_start().starts_with(post) && line.matches(post).nth(1).is_some())
}

/// The format of a maze whose top wall this line could be.
fn top_line_format(line: &str) -> Option<InputFormat> {
    let first = line.trim_start().chars().next()?;
    let format = match first {
        '+' => InputFormat::Plus,
        'o' => InputFormat::Micromouse,
        _ if arms(first) != 0 && !first.is_ascii() => InputFormat::Box,
        _ => return None,
    };
    let is_wall = |symbol: char| symbol == first || arms(symbol) != 0 && symbol != '|';
    let (walls, others) = line.chars().filter(|&symbol| symbol != ' ').fold((0, 0), |(walls, others), symbol| {
        (walls + usize::from(is_wall(symbol)), others + usize::from(!is_wall(symbol)))
    });
    let has_posts = post_of(format, line).is_some()
        || format == InputFormat::Box && line.chars().any(|symbol| arms(symbol) & DOWN != 0);
    (has_posts && others <= 2 && walls > others).then_some(format)
}

fn has_upright(line: &str) -> bool {
    line.chars().any(|symbol| arms(symbol) & UP != 0)
}

pub(super) fn detect(text: &str) -> Option<InputFormat> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let format = lines.find_map(top_line_format)?;
    lines.take(4).any(has_upright).then_some(format)
}

/// The lines of the drawing, as characters, with their numbers.
struct Sheet {
    lines: Vec<(usize, Vec<char>)>,
    /// The columns of the first and the last posts.
    left: usize,
    right: usize,
    post: Option<char>,
}

impl Sheet {
    fn find(text: &str, format: InputFormat) -> Result<Self> {
        let mut rest = numbered(text).skip_while(|(_, line)| top_line_format(line).is_none()).peekable();
        let post = rest.peek().and_then(|(_, line)| post_of(format, line));
        let is_drawn = |line: &str| {
            let is_structure = |symbol: char| Some(symbol) == post || arms(symbol) != 0;
            has_upright(line)
                || line.chars().any(is_structure)
                    && line.chars().filter(|&c| c.is_alphabetic() && !is_structure(c)).count() <= 2
        };
        let mut lines: Vec<(usize, &str)> = Vec::new();
        let mut loose: Vec<(usize, &str)> = Vec::new();
        for (number, line) in rest {
            if !is_drawn(line) {
                // A row open from side to side has no wall in it, but a drawn line must follow.
                loose.push((number, line));
                if loose.len() > 1 {
                    break;
                }
                continue;
            }
            let follows_wall_line = lines.last().is_some_and(|(_, last)| !last.contains('|'));
            match loose.pop() {
                Some(gap) if follows_wall_line && !has_upright(line) && !gap.1.is_empty() => lines.push(gap),
                Some((_, gap))
                    if gap.trim().is_empty()
                        && (line.contains('|')
                            || !follows_wall_line
                            || post.is_none() && top_line_format(line).is_none()) => {}
                Some((_, gap)) if gap.trim().is_empty() || top_line_format(line).is_some() => {
                    return Err(Error::ambiguous("the file holds more than one drawing")
                        .at(Place::Line(number))
                        .with_fix("keep one maze in each file"));
                }
                Some(_) => break,
                None => {}
            }
            lines.push((number, line));
        }
        let longest = lines.iter().map(|(_, line)| line.chars().count()).max().unwrap_or(0);
        check_tiles(longest as u64 / 4 + 1, lines.len() as u64 + 1)?;
        let lines: Vec<_> =
            lines.into_iter().map(|(number, line)| (number, line.chars().collect::<Vec<char>>())).collect();
        let is_structure = |symbol: &char| Some(*symbol) == post || arms(*symbol) != 0;
        let top = lines.first().map(|(_, top)| (top.iter().position(is_structure), top.iter().rposition(is_structure)));
        match top {
            Some((Some(left), Some(right))) if left < right && lines.len() > 1 => Ok(Self { lines, left, right, post }),
            _ => Err(Error::malformed(format!("there is no {format} maze here"))
                .with_fix("it begins with a top wall, such as +--+--+")),
        }
    }

    fn symbol(&self, column: usize, row: usize) -> char {
        self.lines[row].1.get(column).copied().unwrap_or(' ')
    }

    fn place(&self, column: usize, row: usize) -> Place {
        Place::LineAndColumn(self.lines[row].0, column + 1)
    }

    fn misplaced(&self, column: usize, row: usize, cause: &str) -> Error {
        Error::malformed(cause)
            .at(self.place(column, row))
            .with_fix("line up every wall with the posts, and get the whole file")
    }

    /// The columns and the lines from one post to the next.
    fn pitch(&self) -> Result<(usize, usize)> {
        let (mut across, mut down) = (0, 0);
        for (row, (_, line)) in self.lines.iter().enumerate() {
            for (column, &symbol) in line.iter().enumerate() {
                let arms = arms(symbol);
                if (arms != 0 || Some(symbol) == self.post && row % 2 == 0)
                    && !(self.left..=self.right).contains(&column)
                {
                    let is_arrow = symbol == '-' && (line.contains(&'>') || line.contains(&'<'));
                    if is_arrow {
                        continue;
                    }
                    return Err(self.misplaced(column, row, "this wall is outside the width of the top wall"));
                }
                let joins = |column: usize, arm| self::arms(self.symbol(column, row)) & arm != 0;
                let is_post = match self.post {
                    Some(post) => symbol == post && row == 0,
                    None => {
                        symbol == '·' && row % 2 == 0
                            || arms != 0
                                && (arms != LEFT | RIGHT
                                    || !joins(column.wrapping_sub(1), RIGHT)
                                    || !joins(column + 1, LEFT))
                    }
                };
                if is_post && column >= self.left {
                    across = gcd(across, column - self.left);
                }
                if arms != 0 && arms != UP | DOWN || Some(symbol) == self.post && column == self.left {
                    down = gcd(down, row);
                }
            }
        }
        if self.post.is_none() {
            // Box drawing shows no post along a straight wall, so a wide spacing is taken for several usual cells.
            across = [4, 3, 2].into_iter().find(|usual| across > 6 && across % usual == 0).unwrap_or(across);
            down = if down % 2 == 0 { 2 } else { down };
        }
        let last = self.lines.len() - 1;
        if down == 0 || across == 0 || last % down != 0 || self.post.is_some() && (down == 1 || across == 1) {
            return Err(self.misplaced(
                self.left,
                last,
                "the maze is cut short or has a line missing: it does not end on a wall",
            ));
        }
        Ok((across, down))
    }
}

fn gcd(mut first: usize, mut second: usize) -> usize {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}

pub(super) fn read(text: &str, format: InputFormat) -> Result<Reading> {
    let sheet = Sheet::find(text, format)?;
    let (across, down) = sheet.pitch()?;
    let (width, height) = ((sheet.right - sheet.left) / across, (sheet.lines.len() - 1) / down);
    let mut topology = Topology::new(Shape::Square, width as u32, height as u32)?;
    let layout = topology.layout;

    let mut letters = Vec::new();
    for (row, (_, line)) in sheet.lines.iter().enumerate() {
        if row % down == 0 && sheet.post.is_some() && line.len() <= sheet.right {
            return Err(sheet.misplaced(line.len(), row, "this line of posts is cut short"));
        }
        for (column, &symbol) in line.iter().enumerate().take(sheet.right + 1).skip(sheet.left) {
            let (on_post_column, on_post_row) = ((column - sheet.left) % across == 0, row % down == 0);
            let cell =
                Point::new(((column - sheet.left) / across).min(width - 1) as u32, (row / down).min(height - 1) as u32);
            match arms(symbol) {
                _ if on_post_column && on_post_row && !symbol.is_alphanumeric()
                    || Some(symbol) == sheet.post && on_post_column => {}
                0 if DECORATION.contains(symbol) => {}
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
    let reading = Reading::new(Level::from(maze), format, "the lines between cells", "the cells");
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
                    .with_settings(&["wall"]));
            }
        }
    }
    Ok(marks)
}
