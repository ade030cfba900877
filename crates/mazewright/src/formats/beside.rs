//! The text round a maze: it is listed as skipped, and any start and goal that it names are taken.

use std::io::Write;
use std::ops::Range;

use super::ends::End;
use super::guess::Guess;
use super::lines::{line_at, offset_of, plain};
use super::reader::Reader;
use super::reading::Reading;
use super::rules;
use crate::base::error::{Error, ErrorKind, Place, Result};
use crate::base::geometry::Point;
use crate::map::level::Level;

const STARTS: [&str; 7] = ["starting", "start", "entrance", "entry", "source", "src", "begin"];
const GOALS: [&str; 9] = ["goals", "goal", "exits", "exit", "end", "finish", "target", "destination", "dest"];
/// Words that can come between the name of an end and its numbers.
const FILLERS: [&str; 12] =
    ["", "at", "is", "pos", "position", "point", "cell", "node", "coords", "new", "int", "tile"];
/// The names of the coordinate across, and of the one down.
const AXES: [[&str; 4]; 2] = [["x", "col", "column", "c"], ["y", "row", "r", "line"]];

pub(super) fn axis_named(word: &str) -> Option<usize> {
    AXES.iter().position(|names| names.contains(&word))
}

/// The end that a name such as `start`, `endPoint` or `goal_x` is for, and the axis if it has one.
fn end_and_axis(name: &str) -> Option<(End, Option<usize>)> {
    let name = plain(name);
    let words = STARTS.iter().map(|word| (End::Start, word)).chain(GOALS.iter().map(|word| (End::Goal, word)));
    let mut rests = words.filter_map(|(end, word)| Some((end, name.strip_prefix(word)?)));
    rests
        .find(|(_, rest)| FILLERS.contains(rest) || axis_named(rest).is_some())
        .map(|(end, rest)| (end, axis_named(rest)))
}

pub(super) fn end_named(name: &str) -> Option<End> {
    end_and_axis(name).map(|(end, _)| end)
}

/// Whether a value of this name is positions, and so no maze.
pub(super) fn names_positions(name: &str) -> bool {
    end_named(name).is_some() || ["path", "route", "walls", "edges"].contains(&plain(name).as_str())
}

/// The numbers that are given for one end, each with its axis if that is named.
#[derive(Default)]
struct Named {
    numbers: Vec<(i64, Option<usize>)>,
    /// Where it is first given a value, in bytes.
    offset: Option<usize>,
    /// Whether its value opens with a bracket, as a position does.
    has_bracket: bool,
}

impl Named {
    /// The positions, with pairs that name no axes taken row first or not. `None` if any is negative or half given.
    fn points(&self, is_row_first: bool) -> Option<Vec<Point>> {
        let (pairs, []) = self.numbers.as_chunks() else { return None };
        let point = |&[(first, axis), (second, other_axis)]: &[(i64, Option<usize>); 2]| {
            let (x, y) = match (axis, other_axis) {
                (Some(0), Some(1)) => (first, second),
                (Some(1), Some(0)) => (second, first),
                (None, None) if is_row_first => (second, first),
                (None, None) => (first, second),
                _ => return None,
            };
            Some(Point::new(x.try_into().ok()?, y.try_into().ok()?))
        };
        let mut points: Vec<Point> = pairs.iter().map(point).collect::<Option<_>>()?;
        points.dedup();
        Some(points)
    }
}

/// Words and numbers whole, and any other symbol but a blank alone.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t', '\r', '"', '\'']);
        let first = rest.chars().next()?;
        let mut length = first.len_utf8();
        if is_word(first) || first == '-' {
            length += rest[length..].find(|symbol| !is_word(symbol)).unwrap_or(rest.len() - length);
        }
        let (token, after) = rest.split_at(length);
        rest = after;
        // A whole number may be written as `3.0`.
        let past_zeros = after.strip_prefix('.').map(|fraction| fraction.trim_start_matches('0'));
        if let Some(past) = past_zeros.filter(|past| !first.is_alphabetic() && !past.starts_with(is_word)) {
            rest = past;
        }
        Some(token)
    })
}

/// Adds what a part of the text says of the start and the goals.
fn scan(text: &str, part: &str, named: &mut [Named; 2]) {
    // Several names can wait for their numbers, as in `start_x, start_y = 1, 2`.
    let mut waiting: Vec<(End, Option<usize>)> = Vec::new();
    let mut taken = 0;
    let mut axis = None;
    let mut depth = 0;
    let mut previous = "";
    for token in tokens(part) {
        if let Some(name) = end_and_axis(token) {
            if taken > 0 {
                waiting.clear();
            }
            waiting.push(name);
            taken = 0;
            depth = 0;
        } else if let Some(&(end, own_axis)) = waiting.first() {
            let entry = &mut named[end as usize];
            match (token, token.parse::<i64>()) {
                (_, Ok(number)) if previous != "," || taken > 0 => {
                    entry.numbers.push((number, own_axis.or(axis.take())));
                    entry.offset.get_or_insert(offset_of(text, token));
                    taken += 1;
                    if own_axis.is_some() || waiting.len() > 1 && entry.numbers.len().is_multiple_of(2) {
                        waiting.remove(0);
                    }
                }
                ("(" | "[" | "{", _) => {
                    if previous == "=" || previous == ":" {
                        entry.offset.get_or_insert(offset_of(text, token));
                        entry.has_bracket = true;
                    }
                    depth += 1;
                }
                (")" | "]" | "}", _) if depth > 0 => depth -= 1,
                (":" | "=" | ",", _) => {}
                ("\n", _) if depth > 0 => {}
                _ if axis_named(&plain(token)).is_some() => axis = axis_named(&plain(token)),
                _ if token.starts_with(char::is_alphabetic) && FILLERS.contains(&plain(token).as_str()) => {}
                _ => waiting.clear(),
            }
        }
        previous = token;
    }
}

/// Names the ends under a map whose marks could not show them.
pub(super) fn write_ends(level: &Level, out: &mut dyn Write) -> Result<()> {
    let starts = level.start.iter().map(|at| (End::Start, at));
    for (end, at) in starts.chain(level.goals.iter().map(|at| (End::Goal, at))) {
        writeln!(out, "{}: x={} y={}", end.name(), at.x, at.y)?;
    }
    Ok(())
}

/// Whether a remark, such as `# positions are (row, col)`, puts the row first. `None` if none says.
fn stated_order(part: &str) -> Option<bool> {
    part.lines().find_map(|line| {
        let is_code = line.contains(['=', '[', ';', '{']) || line.trim_end().ends_with(':');
        let remark = line.split_once('#').or(line.split_once("//")).map(|(_, remark)| remark);
        let words: Vec<&str> = tokens(remark.or(Some(line).filter(|_| !is_code))?).collect();
        words.windows(3).find_map(|words| {
            match (axis_named(&plain(words[0]))?, words[1], axis_named(&plain(words[2]))?) {
                (first, ",", second) if first != second => Some(first == 1),
                _ => None,
            }
        })
    })
}

/// Accounts for all of `text` outside the bytes that the maze takes.
pub(super) fn read(mut reading: Reading, text: &str, maze: Range<usize>, reader: &Reader) -> Result<Reading> {
    let mut named = <[Named; 2]>::default();
    let mut is_row_first = None;
    for (part, side) in [(&text[..maze.start], "before"), (&text[maze.end..], "after")] {
        if part.contains(|symbol: char| !symbol.is_whitespace() && !"[]{}()\"',;".contains(symbol)) {
            reading.account.skip(format!("the text {side} the maze"));
            rules::check(text, part, reader)?;
            scan(text, part, &mut named);
            is_row_first = is_row_first.or_else(|| stated_order(part));
        }
    }
    // One number is a legend, such as "start: 2".
    let unread = named.each_mut().map(|named| {
        let short = (named.numbers.len() < 2).then(|| std::mem::take(named))?;
        short.offset.filter(|_| short.has_bracket)
    });
    if let Some(offset) = named.iter().find_map(|named| named.offset) {
        reading.take_named_ends(&named, is_row_first, Place::Line(line_at(text, offset)), reader);
    }
    for (end, offset) in [End::Start, End::Goal].into_iter().zip(unread) {
        if let Some(offset) = offset.filter(|_| !reading.is_marked[end as usize]) {
            let error = Error::ambiguous(format!("the {} is not given in plain numbers", end.name()));
            reading.lose_end(end, error.at(Place::Line(line_at(text, offset))).with_fix_by_position("give it"));
        }
    }
    Ok(reading)
}

impl Reading {
    /// No gap or corner stands in for an end that the file names.
    fn lose_end(&mut self, end: End, cause: Error) {
        match end {
            End::Start => self.level.start = None,
            End::Goal => self.level.goals.clear(),
        }
        self.level.doubt_about_ends = Some(cause);
    }

    /// A pair of numbers can be X,Y or row and column. An order that puts an end in a wall is not the one.
    fn take_named_ends(&mut self, named: &[Named; 2], is_row_first: Option<bool>, place: Place, reader: &Reader) {
        let found = [self.level.start.into_iter().collect(), self.level.goals.clone()];
        let in_order = |is_row_first| Some([named[0].points(is_row_first)?, named[1].points(is_row_first)?]);
        let possible = [false, true].into_iter().filter(|&order| is_row_first.is_none_or(|stated| stated == order));
        let mut orders: Vec<[Vec<Point>; 2]> = possible.filter_map(in_order).collect();
        orders.dedup();
        let agrees = |order: &[Vec<Point>; 2], end: usize| order[end].is_empty() || order[end] == found[end];
        if orders.iter().any(|order| agrees(order, 0) && agrees(order, 1)) {
            return;
        }
        let is_on_floor = |&at: &Point| self.level.check_open("", at).is_ok();
        orders.retain(|order| order[0].len() < 2 && order.iter().flatten().all(is_on_floor));
        let mut is_wanted = [0, 1].map(|end| !named[end].numbers.is_empty() && !self.is_marked[end]);
        let suits_marks = |order: &[Vec<Point>; 2]| [0, 1].into_iter().all(|end| is_wanted[end] || agrees(order, end));
        if orders.iter().any(suits_marks) {
            orders.retain(suits_marks);
        } else if !orders.is_empty() {
            let guess =
                Guess::new("ends", ["marked", "named"], "this line names other ends than the marks in the maze");
            if reader.guess(guess.at(place)) {
                is_wanted = named.each_ref().map(|named| !named.numbers.is_empty());
            }
        }
        if is_wanted == [false; 2] {
            return;
        }
        let question = "the ends that the file names may be X,Y or row and column";
        let guess = Guess::new("order", ["xy", "row-column"], question).at(place);
        let Some([start, goals]) = orders.get(usize::from(orders.len() > 1 && reader.guess(guess))).cloned() else {
            let error = Error::new(ErrorKind::Blocked, "the ends that the file names are not all on floor");
            for end in [End::Start, End::Goal].into_iter().filter(|&end| is_wanted[end as usize]) {
                self.lose_end(end, error.clone().at(place).with_fix_by_position("give them"));
            }
            return;
        };
        // A named end can be the gap that was taken for the other.
        let is_reversed = is_wanted[0] && start == found[1] || is_wanted[1] && goals == found[0];
        let [other_start, other_goals] = if is_reversed { [found[1].clone(), found[0].clone()] } else { found };
        self.level.start = if is_wanted[0] { start } else { other_start }.first().copied();
        self.level.goals = if is_wanted[1] { goals } else { other_goals };
        self.ends = "the positions that the file names";
    }
}
