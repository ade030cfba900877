//! What a spreadsheet puts round its tiles: empty rows and columns, a header and an index.

use super::names::{bare, tile_name};
use super::spacing::Spacing;
use crate::formats::account::Account;
use crate::formats::guess::Guess;
use crate::formats::lines::Line;
use crate::formats::reader::Reader;

/// The part of a table that holds tiles.
pub(super) struct Frame<'a, 'r> {
    pub(super) rows: &'r [Line<'a>],
    /// The fields at the start of each row that are no tiles.
    pub(super) columns_before: usize,
    spacing: Spacing,
}

/// The text before a label's number, and the number: `7`, `7.0`, `col7`, or `G` for the seventh column of a sheet.
pub(super) fn label(field: &str) -> Option<(&str, u64)> {
    let field = bare(field);
    if let Some(number) = tile_name(field).filter(|_| field.contains('.')).and_then(|name| name.parse().ok()) {
        return Some(("", number));
    }
    let (prefix, digits) = field.split_at(field.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).len());
    if !digits.is_empty() {
        return Some((prefix, digits.parse().ok()?));
    }
    let is_letters = (1..=3).contains(&field.len()) && field.bytes().all(|byte| byte.is_ascii_alphabetic());
    let place = |byte: u8| u64::from(byte.to_ascii_uppercase() - b'A' + 1);
    is_letters.then(|| ("A", field.bytes().fold(0, |number, byte| 26 * number + place(byte))))
}

/// Whether there are several fields, and they count up in ones.
fn counts_up(fields: &[&str]) -> bool {
    let follows = |pair: &[&str]| match (label(pair[0]), label(pair[1])) {
        (Some((prefix, number)), Some(next)) => Some(next) == number.checked_add(1).map(|number| (prefix, number)),
        _ => false,
    };
    fields.len() > 1 && fields.windows(2).all(follows)
}

/// Whether blanks along a side of an open map are floor, and no mere margin.
pub(super) fn is_margin_floor(subject: &str, what: &str, is_likely: bool, reader: &Reader) -> bool {
    let answers = if is_likely { ["floor", "margin"] } else { ["margin", "floor"] };
    is_likely != reader.guess(Guess::new(subject, answers, format!("{what} may be floor or a margin")))
}

impl<'a, 'r> Frame<'a, 'r> {
    pub(super) fn find(rows: &'r [Line<'a>], spacing: Spacing, reader: &Reader, account: &mut Account) -> Self {
        let mut frame = Self { rows, columns_before: 0, spacing };
        if matches!(spacing, Spacing::Delimited(_) | Spacing::Blanks) {
            frame.take_off_empty_edges(reader, account);
            frame.take_off_labels(reader, account);
        }
        frame
    }

    pub(super) fn fields(&self, row: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.spacing.fields(row).skip(self.columns_before)
    }

    /// A row's fields up to its last that is not empty.
    fn filled(&self, row: &'a str) -> Vec<&'a str> {
        let mut fields: Vec<&str> = self.fields(row).map(bare).collect();
        fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
        fields
    }

    fn take_off_empty_edges(&mut self, reader: &Reader, account: &mut Account) {
        let indent = |&(_, row): &Line<'a>| self.fields(row).position(|field| !bare(field).is_empty());
        let (Some(top), Some(bottom)) = (
            self.rows.iter().position(|row| indent(row).is_some()),
            self.rows.iter().rposition(|row| indent(row).is_some()),
        ) else {
            return;
        };
        let rows = &self.rows[top..=bottom];
        let left = rows.iter().filter_map(indent).min().unwrap_or(0);
        if left == 0 && rows.len() == self.rows.len() {
            return;
        }
        let has_blank_floor = rows.iter().any(|row| self.filled(row.1).iter().skip(left).any(|field| field.is_empty()));
        let open_on_left = rows.iter().filter(|row| indent(row) != Some(left)).count();
        // An outer wall shows where the map ends.
        let is_open = has_blank_floor && (open_on_left > 2 || 2 * open_on_left >= rows.len());
        if rows.len() < self.rows.len() && !(is_open && is_margin_floor("empty-rows", "the empty rows", false, reader))
        {
            account.skip("the empty rows round the table");
            self.rows = rows;
        }
        if left > 0 && !(is_open && is_margin_floor("empty-columns", "the empty first columns", top == 0, reader)) {
            account.skip("the empty columns left of the table");
            self.columns_before = left;
        }
    }

    fn take_off_labels(&mut self, reader: &Reader, account: &mut Account) {
        let [(number, top), second, ..] = self.rows[..] else { return };
        let header = self.filled(top);
        let column: Vec<&str> = self.rows.iter().map(|row| self.fields(row.1).next().map_or("", bare)).collect();
        // A data frame that is printed has nothing above its index.
        let lacks_corner = self.spacing == Spacing::Blanks && header.len() + 1 == self.fields(second.1).count();
        let has_corner = header.first().is_some_and(|corner| corner.is_empty() || tile_name(corner).is_none());
        let names = &header[usize::from(!lacks_corner).min(header.len())..];
        let are_labels = |fields: &[&str], what: &str| {
            let question = format!("the first {what} counts up, so it may be labels or tiles");
            let guess = Guess::new(format!("first-{what}"), ["tiles", "labels"], question);
            // Three tiles count up by chance too often to ask.
            fields.len() > 2
                && counts_up(fields)
                && (!self.could_be_tiles(fields, reader) || fields.len() > 3 && reader.guess(guess))
        };
        let is_framed = counts_up(names) && counts_up(&column[1..]);
        let (has_header, has_index) = if is_framed && (lacks_corner || has_corner || are_labels(names, "row")) {
            (true, true)
        } else if are_labels(&header, "row") {
            (true, are_labels(&column[1..], "column"))
        } else {
            (false, are_labels(&column, "column"))
        };
        if has_header {
            account.skip(format!("the header on line {number}"));
            self.rows = &self.rows[1..];
        }
        if has_index {
            account.skip("the first column, which numbers the rows");
            self.columns_before += 1;
        }
    }

    /// Whether each field means something as a tile: 0 or 1, a cost, a named symbol, or the start among 0s and 1s.
    fn could_be_tiles(&self, fields: &[&str], reader: &Reader) -> bool {
        let count = |mark: &str| {
            let all = self.rows.iter().flat_map(|row| self.fields(row.1));
            all.filter(|field| bare(field) == mark).count()
        };
        fields.iter().all(|&field| match field.parse::<char>() {
            Ok(symbol) if reader.says_open(symbol).is_some() => true,
            Ok('0') => !reader.digit_costs,
            Ok('1') => true,
            Ok('2') if count("2") == 1 && count("3") > 0 => true,
            _ => {
                reader.digit_costs
                    && (field.parse::<u16>().is_ok() || reader.has_scale() && field.parse::<f64>().is_ok())
            }
        })
    }
}
