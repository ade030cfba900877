//! Routes that people and programs write down.

use std::collections::HashSet;

use super::beside::axis_named;
use super::decode::{Text, narrowed, unfenced};
use super::drawn_route;
use super::lines::{plain, whole_number};
use super::reader::{ARROWS, Reader};
use super::records::{Record, records};
use super::route_lines::route_in;
use super::route_words::FIX;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::map::level::Level;

/// So many lines may stand above a table's header.
const MOST_TITLES: usize = 12;

type Step<'a> = &'a dyn Fn(Point, Direction) -> Point;

impl Reader {
    /// Reads a route: positions as pairs of numbers, or moves from `start` as N/E/S/W or U/D/L/R.
    ///
    /// Brackets, commas and arrows between them are skipped, and of a JSON object only the `path` is read. A move can
    /// be a word, such as `north` or `left`, or an arrow, and can have a count, as in `2E` or `E2`. Letters run together are single moves, so a diagonal is `north-east`.
    /// A table whose header names its columns, such as `step,row,col`, is read by those names. Names, titles and
    /// remarks round the route are skipped, as is a label such as `Answer:` or `path =`.
    ///
    /// # Errors
    /// If the text is anything else.
    pub fn read_route(&self, bytes: &[u8], start: impl Into<Point>) -> Result<Vec<Point>> {
        self.read_walk(bytes, start.into(), &Point::step)
    }

    /// The same, where moves can be among hexagons, cross a level's joined edges, and pass under a weave's crossings.
    ///
    /// It also reads positions as `X,Y,FLOOR`, and the level itself as text with the route drawn in.
    ///
    /// # Errors
    /// As [`read_route`](Self::read_route).
    pub fn read_route_on(
        &self,
        level: &Level,
        moves: Moves,
        bytes: &[u8],
        start: impl Into<Point>,
    ) -> Result<Vec<Point>> {
        let start = start.into();
        let written = self.read_written_route(level, moves, bytes, start);
        let text = Text::decode(bytes)?;
        let content = unfenced(&text.content);
        if written.as_ref().is_ok_and(|route| !route.is_empty() && !may_be_a_maze_of_digits(content, route, level)) {
            return written;
        }
        drawn_route::read(content, level, moves, start).unwrap_or(written)
    }

    fn read_written_route(&self, level: &Level, moves: Moves, bytes: &[u8], start: Point) -> Result<Vec<Point>> {
        if let Some(maze) = level.maze().filter(|maze| maze.is_woven()) {
            let step = |at: Point, direction: Direction| {
                let next = at.step(direction);
                let is_under = maze.topology().contains(next) && maze.passes_under(maze.layout().slot(next), direction);
                if is_under && !direction.is_diagonal() { next.step(direction) } else { next }
            };
            return self.read_walk(bytes, start, &step);
        }
        let Some(grid) = level.grid().filter(|grid| !grid.is_plain_for(moves)) else {
            return self.read_route(bytes, start);
        };
        if let Some(route) = read_on_floors(&Text::decode(bytes)?.content, grid) {
            return route;
        }
        let surface = grid.surface(moves);
        self.read_walk(bytes, start, &|at, direction| surface.step(at, direction))
    }

    fn read_walk(&self, bytes: &[u8], start: Point, step: Step<'_>) -> Result<Vec<Point>> {
        let text = Text::decode(bytes)?;
        let content = &*narrowed(unfenced(&text.content));
        if !content.trim_start().starts_with('{') && !content.contains("\"path\"") {
            return read_table(content).unwrap_or_else(|| read_words(content, start, step));
        }
        #[cfg(feature = "json")]
        let as_json = super::json::route::read(content).and_then(|numbers| positions(&numbers));
        #[cfg(not(feature = "json"))]
        let as_json = Err(Error::malformed("the text has no whole \"path\" of positions").with_fix(FIX));
        // What other programs print is often not quite JSON, such as a list of Python's tuples.
        as_json.or_else(|error| {
            let path = content.split_once("\"path\"").and_then(|(_, rest)| rest.split_once(['"', '}']));
            // JSON's `null` could be read as four moves, so only positions count.
            match path {
                Some((words, _)) if !words.contains(char::is_alphabetic) => {
                    read_words(words, start, step).ok().filter(|route| !route.is_empty()).ok_or(error)
                }
                _ => Err(error),
            }
        })
    }
}

/// `None` unless the map has floors, and some of the positions are written as `X,Y,FLOOR`.
fn read_on_floors(content: &str, grid: &Grid) -> Option<Result<Vec<Point>>> {
    let tight = content.replace(", ", ",");
    let words =
        tight.split(|symbol: char| !symbol.is_ascii_digit() && symbol != ',').map(|word| word.trim_matches(','));
    let numbers = |word: &str| word.split(',').map(|number| number.parse().ok()).collect::<Option<Vec<u32>>>();
    let written: Vec<Vec<u32>> = words.filter(|word| word.contains(',')).map(numbers).collect::<Option<_>>()?;
    let longest = written.iter().map(Vec::len).max();
    let place =
        |at: &Vec<u32>| at.get(2).map_or(Ok(Point::new(at[0], at[1])), |&floor| grid.on_floor((at[0], at[1]), floor));
    (grid.floors() > 1 && longest == Some(3) && read_table(content).is_none())
        .then(|| written.iter().map(place).collect())
}

/// Such a maze can be read as positions or as counted moves too. But it has rows of the map's width, and positions that repeat or are off it.
fn may_be_a_maze_of_digits(content: &str, positions: &[Point], level: &Level) -> bool {
    let width = level.width() as usize;
    let is_row = |line: &&str| {
        let numbers: Vec<&str> = line
            .split(|symbol: char| symbol.is_whitespace() || ",;[]".contains(symbol))
            .filter(|number| !number.is_empty())
            .collect();
        let is_digits =
            numbers.iter().all(|number| number.chars().all(|tile| tile.is_ascii_digit() || ARROWS.contains(tile)));
        is_digits && (numbers.len() == width || matches!(numbers[..], [digits] if digits.len() == width))
    };
    let on_map: HashSet<&Point> = positions.iter().filter(|at| at.x < level.width() && at.y < level.height()).collect();
    width > 2 && on_map.len() < positions.len() && content.lines().filter(is_row).count() == level.height() as usize
}

/// `None` unless a header that names both coordinates stands above the first numbers.
fn read_table(content: &str) -> Option<Result<Vec<Point>>> {
    let mut records = records(content);
    let mut titles = records.by_ref().take(MOST_TITLES + 1).map_while(Result::ok);
    let (header, columns) = loop {
        let record = titles.next().filter(|record| record.numbers() < 2 || is_remark(record))?;
        let names = names_in(&record);
        let column = |axis| names.iter().position(|name| axis_named(name) == Some(axis));
        if let (Some(x), Some(y)) = (column(0), column(1)) {
            break (names, [x, y]);
        }
    };
    Some(read_rows(records, &header, columns))
}

/// NumPy writes its header as a comment.
fn names_in(record: &Record<'_>) -> Vec<String> {
    record.fields().into_iter().filter(|&name| name != "#" || record.separator != b' ').map(plain).collect()
}

/// Whether a line of a table begins with a word, and has too few fields for a row with a label.
fn is_remark(record: &Record<'_>) -> bool {
    let has_words = record.fields().first().is_some_and(|field| field.contains(char::is_alphabetic));
    record.is_comment() || record.is_total() || has_words && (record.numbers() < 2 || record.separator == b' ')
}

fn read_rows<'a>(
    records: impl Iterator<Item = Result<Record<'a>>>,
    header: &[String],
    columns: [usize; 2],
) -> Result<Vec<Point>> {
    let mut numbers = Vec::new();
    let mut remark = None;
    for record in records {
        let record = record?;
        let values = record.values();
        let misfit = || {
            let error = Error::malformed("this row does not fit the header").at(Place::Line(record.line));
            error.with_fix("give it a field for each column, and whole numbers for its position")
        };
        let number = |column: usize| values.get(column).and_then(|value| whole_number(&value.replace(',', ".")));
        match columns.map(number) {
            _ if record.is_comment() || names_in(&record) == header => {}
            // A row of units.
            _ if numbers.is_empty() && record.numbers() == 0 && values.len() == header.len() => {}
            [Some(x), Some(y)] if values.len() <= header.len() && !record.is_total() => {
                numbers.extend(remark.take().map_or(Ok([x, y]), Err)?)
            }
            // A remark may stand below the rows, but not among them.
            _ if is_remark(&record)
                && (values.len() != header.len() || record.is_total() || record.separator == b' ') =>
            {
                remark = remark.or_else(|| Some(misfit()))
            }
            _ => return Err(misfit()),
        }
    }
    remark.filter(|_| numbers.is_empty()).map_or_else(|| positions(&numbers), Err)
}

fn read_words(content: &str, start: Point, step: Step<'_>) -> Result<Vec<Point>> {
    let words = route_in(content)?;
    let Some(moves) = words.moves()? else { return positions(&words.numbers()) };
    let mut at = start;
    let mut route = vec![at];
    for direction in moves {
        at = step(at, direction);
        route.push(at);
    }
    Ok(route)
}

/// Pairs the numbers up. A negative or huge one becomes `u32::MAX`, which is on no map.
fn positions(numbers: &[i64]) -> Result<Vec<Point>> {
    let coordinate = |number: i64| number.try_into().unwrap_or(u32::MAX);
    match numbers.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| Point::new(coordinate(x), coordinate(y))).collect()),
        _ => Err(Error::malformed("the route's last position has no Y").with_fix(FIX)),
    }
}
