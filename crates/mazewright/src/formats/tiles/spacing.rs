//! What separates the tiles of a row.

use super::key::Key;
use super::names::{bare, tile_name};
use crate::formats::csv;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;

/// Where semicolons separate, a comma is a decimal point.
pub(super) const SEPARATORS: [char; 4] = [';', ',', '\t', '|'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Packed,
    /// One space after each tile, so a space can be a tile too.
    Alternate,
    /// Any run of blanks between tiles.
    Blanks,
    /// Each tile in these quotes, with blanks between, as NumPy prints characters.
    Quoted(char),
    /// A field can be quoted, and an empty one is a space.
    Delimited(char),
}

/// How many rows decide the spacing, and how many bytes of each.
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 4096;

/// The start of a long row, up to the end of a field.
fn sample(row: &str) -> &str {
    if row.len() <= SAMPLE_BYTES {
        return row;
    }
    let start = &row[..row.floor_char_boundary(SAMPLE_BYTES)];
    start.rfind([' ', ',']).map_or(start, |end| &start[..end])
}

impl Spacing {
    pub(super) fn detect<'a>(rows: impl Iterator<Item = &'a str>, key: &Key, reader: &Reader) -> Self {
        if reader.is_packed {
            return Self::Packed;
        }
        let rows: Vec<&str> = rows.take(SAMPLE_ROWS).collect();
        if let Some(separator) = SEPARATORS.into_iter().find(|&separator| separates(separator, &rows, reader)) {
            return Self::Delimited(separator);
        }
        // The maps that are written with a key have spaces only for floor.
        if *key != Key::default() && rows.iter().all(|row| row.len() == rows[0].len() && row.contains('#')) {
            return Self::Packed;
        }
        let is_quoted = |&quote: &char| rows.iter().all(|row| row.trim().starts_with(quote) && row.contains(' '));
        if let Some(quote) = ['\'', '"'].into_iter().find(is_quoted) {
            return Self::Quoted(quote);
        }
        let fields = || rows.iter().flat_map(|row| sample(row).split_whitespace());
        let count = |row: &str| row.split_whitespace().count();
        // A header may have words, and the stage after this one sees to it.
        let mut tiles = rows.iter().skip(usize::from(rows.len() > 2)).flat_map(|row| sample(row).split_whitespace());
        if !tiles.all(|field| tile_name(field).is_some()) || rows.iter().all(|row| count(row) < 2) {
            return Self::Packed;
        }
        let mut symbols = fields().flat_map(str::chars).filter(|symbol| !symbol.is_alphabetic());
        let has_two_symbols = symbols.next().is_some_and(|first| symbols.any(|symbol| symbol != first));
        let is_long = |field: &str| bare(field).chars().nth(1).is_some();
        if fields().any(is_long) {
            let has_words = fields().any(|field| is_long(field) && field.starts_with(char::is_alphabetic));
            let middle = count(rows[rows.len() / 2]);
            let is_even = 2 * rows.iter().filter(|row| count(row) == middle).count() >= rows.len();
            if !(has_two_symbols || has_words) || !is_even || rows.iter().any(|row| count(row) < 2) {
                return Self::Packed;
            }
            let question = "each digit may be a tile with spaces for floor, or the spaces may part longer numbers";
            if is_costs_on_blank_floor(&rows) && !reader.guess(Guess::new("spaces", ["floor", "separators"], question))
            {
                return Self::Packed;
            }
            return Self::Blanks;
        }
        if has_two_symbols {
            return Self::Blanks;
        }
        // With one symbol and spaces, only a solid spaced-out wall shows that the spaces between are not floor.
        let is_spaced_wall = |row: &&str| count(row) > 2 && 2 * count(row) > row.trim().chars().count();
        let has_blank_odd_columns = |row: &&str| sample(row).chars().skip(1).step_by(2).all(|symbol| symbol == ' ');
        if rows.iter().any(is_spaced_wall) && rows.iter().all(has_blank_odd_columns) {
            Self::Alternate
        } else {
            Self::Packed
        }
    }

    /// The text of each tile of a row.
    pub(super) fn fields(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        let symbols = row.char_indices().map(move |(start, symbol)| &row[start..start + symbol.len_utf8()]);
        match self {
            Self::Packed => Box::new(symbols),
            Self::Alternate => Box::new(symbols.step_by(2)),
            Self::Blanks => Box::new(row.split_ascii_whitespace()),
            Self::Quoted(quote) => Box::new(row.split(quote).skip(1).step_by(2)),
            Self::Delimited('|') => {
                let row = row.trim();
                let row = row.strip_prefix('|').unwrap_or(row);
                Box::new(row.strip_suffix('|').unwrap_or(row).split('|'))
            }
            Self::Delimited(separator) => Box::new(csv::fields(row, separator)),
        }
    }
}

/// Whether a symbol separates the tiles. One that could be a tile itself must split all the rows evenly into tiles.
fn separates(separator: char, rows: &[&str], reader: &Reader) -> bool {
    let has_it = |row: &&&str| row.trim_end_matches([separator, ' ']).contains(separator);
    if 2 * rows.iter().filter(has_it).count() <= rows.len() {
        return false;
    }
    let fields = |row| Spacing::Delimited(separator).fields(row);
    let is_even = || rows.iter().all(|row| fields(row).count() == fields(rows[0]).count());
    let holds_tiles = || rows.iter().skip(1).all(|row| fields(row).skip(1).all(|field| tile_name(field).is_some()));
    match (separator, reader.says_open(separator)) {
        ('|', None) | (',', Some(_)) => rows.len() > 1 && is_even() && holds_tiles(),
        (_, named) => named.is_none(),
    }
}

/// Whether the rows could be a map of costs with spaces for floor, as the first release wrote them.
fn is_costs_on_blank_floor(rows: &[&str]) -> bool {
    rows.iter().all(|row| row.len() == rows[0].len() && row.bytes().all(|byte| b"23456789 #SGo".contains(&byte)))
}

/// Whether a line is the rule under the header of a Markdown table.
pub(super) fn is_markdown_rule(line: &str) -> bool {
    let is_dashes = |field: &str| {
        let dashes = field.trim().trim_matches(':');
        !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
    };
    line.contains('|') && Spacing::Delimited('|').fields(line).all(is_dashes)
}
