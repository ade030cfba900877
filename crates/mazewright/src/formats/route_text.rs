//! Routes that people and programs write down.

use super::decode::Text;
use super::lines::{excerpt, numbered};
use super::reader::Reader;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::map::level::Level;

type Step<'a> = &'a dyn Fn(Point, Direction) -> Point;

const FIX: &str = "write positions as X,Y pairs, or moves as the letters N E S W or U D L R";

impl Reader {
    /// Reads a route: positions as pairs of numbers, or moves from `start` as N/E/S/W or U/D/L/R.
    ///
    /// Brackets, commas and arrows between them are skipped, and of a JSON object only the `path` is read. A move can
    /// be a word, such as `north` or `left`. Letters run together are single moves, so a diagonal is `north-east`.
    ///
    /// # Errors
    /// If the text is anything else.
    pub fn read_route(&self, bytes: &[u8], start: impl Into<Point>) -> Result<Vec<Point>> {
        self.read_walk(bytes, start.into(), &Point::step)
    }

    /// The same, where moves follow a level's hexagons and cross its joined edges.
    ///
    /// # Errors
    /// As [`read_route`](Self::read_route).
    pub fn read_route_on(&self, level: &Level, bytes: &[u8], start: impl Into<Point>) -> Result<Vec<Point>> {
        let Some(grid) = level.grid().filter(|grid| !grid.suits_steps(level.moves)) else {
            return self.read_route(bytes, start);
        };
        let surface = grid.surface(level.moves);
        self.read_walk(bytes, start.into(), &|at, direction| surface.step(at, direction))
    }

    fn read_walk(&self, bytes: &[u8], start: Point, step: Step<'_>) -> Result<Vec<Point>> {
        let text = Text::decode(bytes)?;
        let content = &text.content;
        if !content.trim_start().starts_with('{') && !content.contains("\"path\"") {
            return read_words(content, start, step);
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

fn read_words(content: &str, start: Point, step: Step<'_>) -> Result<Vec<Point>> {
    let mut numbers = Vec::new();
    let mut moves = Vec::new();
    for (line, text) in numbered(content) {
        let text = text.replace("->", "  ");
        for word in text
            .split(|symbol: char| symbol.is_whitespace() || ",;:()[]\"'→".contains(symbol))
            .filter(|word| !word.is_empty())
        {
            let column = || text[..word.as_ptr().addr() - text.as_ptr().addr()].chars().count() + 1;
            let wrong = |cause: String| Error::malformed(cause).at(Place::LineAndColumn(line, column())).with_fix(FIX);
            match word.parse::<i64>() {
                Ok(number) => numbers.push(number),
                Err(_) => moves.extend(
                    directions(word).ok_or_else(|| wrong(format!("{} is no position or move", excerpt(word))))?,
                ),
            }
            if !numbers.is_empty() && !moves.is_empty() {
                return Err(wrong("the route mixes positions and moves".into()));
            }
        }
    }
    if moves.is_empty() {
        return positions(&numbers);
    }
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

fn directions(word: &str) -> Option<Vec<Direction>> {
    use Direction::*;
    let word = word.to_ascii_lowercase();
    let named =
        Direction::ALL.into_iter().find(|direction| direction.to_string().replace('-', "") == word.replace('-', ""));
    let letter = |letter| match letter {
        'n' | 'u' | '^' => Some(North),
        'e' | 'r' | '>' => Some(East),
        's' | 'd' | 'v' => Some(South),
        'w' | 'l' | '<' => Some(West),
        _ => None,
    };
    let word = if ["up", "down", "left", "right"].contains(&word.as_str()) { &word[..1] } else { &word };
    named.map(|direction| vec![direction]).or_else(|| word.chars().map(letter).collect())
}
