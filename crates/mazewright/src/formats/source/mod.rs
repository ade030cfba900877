//! A maze that is a value in a program or in someone's JSON. The stages, a file each:
//!
//! 1. `syntax` reads the brackets and the quotes.
//! 2. `candidates` finds the values that could be a maze, and this file chooses one.
//! 3. Rows go on to the readers of text, and records to `cells`.

mod candidates;
mod cells;
mod syntax;

use std::borrow::Cow;
use std::ops::Range;

use self::candidates::{Candidate, Form};
use super::account::Account;
use super::guess::Guess;
use super::lines::{Line, excerpt, line_at, offset_of};
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use super::tiles::prose::is_prose;
use super::{beside, tiles};
use crate::base::error::{Error, Place, Result};

const OPENERS: [char; 6] = ['[', '{', '(', '"', '\'', '`'];
const MAZE_NAMES: [&str; 9] = ["maze", "grid", "map", "matrix", "level", "board", "tiles", "cells", "labyrinth"];

/// `None` if no value in the text is its maze.
pub(super) fn read(text: &str, reader: &Reader) -> Result<Option<Reading>> {
    let has_values = text.bytes().fold(false, |any, byte| any | OPENERS.contains(&char::from(byte)));
    if !has_values || OPENERS.iter().any(|&symbol| reader.says_open(symbol).is_some()) {
        return Ok(None);
    }
    let text = &*unescaped(text);
    let syntax = syntax::parse(text)?;
    let code = &syntax.code;
    let mut account = Account::default();
    let Some(chosen) = choose(candidates::find(&syntax, reader), text, reader, &mut account)? else { return Ok(None) };
    check_no_row_is_outside(code, &chosen, reader)?;
    let mut reading = match chosen.form {
        Form::Rows(rows) | Form::Lines(rows) => read_rows(code, without_size(&rows, &mut account), reader)?,
        Form::Drawing(drawing) => {
            let above = "\n".repeat(line_at(code, chosen.span.start) - 1);
            reader.read_drawing(&(above + drawing.trim_start_matches('\\')))?
        }
        Form::Cells { rows, is_table } => cells::read(code, &rows, is_table, reader)?,
        Form::Faulty(error) => return Err(error),
    };
    if text[chosen.span.clone()] != code[chosen.span.clone()] {
        account.skip("the comments among the rows");
    }
    reading.account.append(account);
    beside::read(reading, text, chosen.span, reader).map(Some)
}

/// The text with each `\u2588` and the like as its symbol, unless that is ASCII and so might be a quote.
fn unescaped(text: &str) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once("\\u") else { return text.into() };
    let mut plain = start.to_owned();
    for part in rest.split("\\u") {
        let symbol = part.get(..4).and_then(|digits| u32::from_str_radix(digits, 16).ok()).and_then(char::from_u32);
        match symbol.filter(|symbol| !symbol.is_ascii()) {
            Some(symbol) => plain.extend([symbol].into_iter().chain(part[4..].chars())),
            None => plain.extend(["\\u", part]),
        }
    }
    plain.into()
}

/// The one that is named as a maze, or else the one that is much the largest, unless a drawing beside it is larger.
fn choose<'a>(
    mut found: Vec<Candidate<'a>>,
    text: &str,
    reader: &Reader,
    account: &mut Account,
) -> Result<Option<Candidate<'a>>> {
    let is_named = |candidate: &Candidate<'_>| MAZE_NAMES.iter().any(|name| name.eq_ignore_ascii_case(candidate.name));
    let rank = |candidate: &Candidate<'_>| (is_named(candidate), !candidate.is_slight);
    found.retain(|candidate| !beside::names_positions(candidate.name));
    found.sort_unstable_by_key(|candidate| (rank(candidate), candidate.tiles, candidate.span.start));
    let Some(best) = found.pop() else { return Ok(None) };
    let drawn = largest_drawing(&text[..best.span.start], reader).max(largest_drawing(&text[best.span.end..], reader));
    if !is_named(&best) && drawn > if best.is_slight { 0 } else { best.tiles } {
        return Ok(None);
    }
    if 2 * drawn > best.tiles {
        let guess = Guess::new("maze", ["table", "drawing"], "the maze may be the table, or the drawing beside it");
        if !is_named(&best) && reader.guess(guess.at(Place::Line(line_at(text, best.span.start)))) {
            return Ok(None);
        }
        account.skip("a drawing beside the table");
    }
    if let Some(other) = found.last() {
        let line = line_at(text, other.span.start);
        if rank(other) == rank(&best) && 2 * other.tiles > best.tiles {
            return Err(Error::ambiguous("the file holds more than one table that could be the maze")
                .at(Place::Line(line.max(line_at(text, best.span.start))))
                .with_fix("keep one maze in each file"));
        } else if !other.is_slight {
            account.skip(format!("another table, on line {line}"));
            let question = "this table is named as a maze too, and the larger one was read";
            let guess = Guess::new("table", ["larger", "smaller"], question).at(Place::Line(line));
            if is_named(other) && reader.guess(guess) {
                return Ok(found.pop());
            }
        }
    }
    Ok(Some(best))
}

/// The tiles in the longest run of lines that have no words and no brackets, if it has several lines.
fn largest_drawing(text: &str, reader: &Reader) -> usize {
    let tiles = |line: &str| match line.contains(OPENERS) || is_prose(line, reader) {
        true => 0,
        false => line.trim().chars().filter(|symbol| !",;]})".contains(*symbol)).count(),
    };
    let lengths: Vec<usize> = text.lines().map(tiles).collect();
    let runs = lengths.split(|&length| length < 2).filter(|run| run.len() > 1);
    runs.map(|run| run.iter().sum()).max().unwrap_or(0)
}

/// A row that has lost a bracket or a quote ends up just outside its table.
fn check_no_row_is_outside(code: &str, chosen: &Candidate<'_>, reader: &Reader) -> Result<()> {
    let Form::Rows(rows) = &chosen.form else { return Ok(()) };
    let bulk =
        |text: &str| text.chars().filter(|symbol| !symbol.is_whitespace() && !"[]{}()\"'`,;".contains(*symbol)).count();
    let Range { start, end } = chosen.span;
    let near = code[..start].rsplit('\n').take(2).chain(code[end..].split('\n').take(2));
    let mut tails = near.filter(|line| !is_prose(line, reader) && !line.contains('='));
    match tails.find(|line| bulk(line) > 2 && 2 * bulk(line) > bulk(rows[0])) {
        Some(line) => {
            Err(Error::malformed(format!("{} is like a row, and is outside the table", excerpt(line.trim())))
                .at(Place::Line(line_at(code, offset_of(code, line))))
                .with_fix("give every row its brackets or quotes, or delete it"))
        }
        None => Ok(()),
    }
}

/// The rows without a first line such as `(4,5)`, if that is the size of the others.
fn without_size<'a, 'b>(rows: &'b [&'a str], account: &mut Account) -> &'b [&'a str] {
    let [first, second, ..] = rows else { return rows };
    let size = [rows.len() - 1, candidates::width_of(second)];
    let numbers: Option<Vec<usize>> =
        first.split([',', ' ', 'x']).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
    if size[1] == 2 || !numbers.is_some_and(|numbers| numbers == size || numbers == [size[1], size[0]]) {
        return rows;
    }
    account.skip("the size above the rows");
    &rows[1..]
}

/// The rows are slices of `code`.
fn read_rows(code: &str, rows: &[&str], reader: &Reader) -> Result<Reading> {
    let mut lines: Vec<Line<'_>> = Vec::new();
    let mut number = 1;
    let mut passed = 0;
    for &row in rows {
        let offset = offset_of(code, row);
        number += code[passed..offset].matches('\n').count();
        passed = offset;
        lines.push((number, row));
    }
    let drawing = "\n".repeat(lines[0].0 - 1) + &rows.join("\n");
    match reader.drawing_format(&drawing) {
        // Six numbers in brackets are a row, and no line of a `.num`.
        InputFormat::Text | InputFormat::Num => tiles::read_rows(code, lines, reader),
        _ => reader.read_drawing(&drawing),
    }
}
