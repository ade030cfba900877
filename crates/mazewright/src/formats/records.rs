//! The records of a table, whichever separator it has.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::base::error::{Error, Place, Result};

/// Of those that fit a text equally well, the first is taken.
const SEPARATORS: [u8; 5] = *b",;\t| ";
/// The separator is judged by so many records.
const SAMPLE: usize = 24;
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "average", "mean"];

/// A row of a table. It has some field that is not empty.
pub(super) struct Record<'a> {
    /// The line on which it begins.
    pub(super) line: usize,
    /// As it stands in the file.
    pub(super) text: &'a str,
    pub(super) separator: u8,
    /// All the fields, and where each ends.
    joined: String,
    ends: Vec<usize>,
}

impl Record<'_> {
    /// Without the spaces round them, and without the empty ones at the end.
    pub(super) fn fields(&self) -> Vec<&str> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let all = starts.zip(&self.ends).map(|(start, &end)| self.joined[start..end].trim());
        let mut fields: Vec<&str> = all.filter(|field| self.separator != b' ' || !field.is_empty()).collect();
        fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
        fields
    }

    /// The fields without their brackets. A position in brackets is two.
    pub(super) fn values(&self) -> Vec<&str> {
        self.values_where(|field| field.starts_with(['(', '[']))
    }

    /// The same, where any field that `is_position` is two.
    pub(super) fn values_where(&self, is_position: impl Fn(&str) -> bool) -> Vec<&str> {
        let mut values = Vec::new();
        for field in self.fields() {
            let pair =
                field.split_once(',').filter(|(x, y)| is_position(field) && is_number(bare(x)) && is_number(bare(y)));
            match pair {
                Some((x, y)) => values.extend([bare(x), bare(y)]),
                None => values.push(bare(field)),
            }
        }
        values
    }

    /// How many numbers it holds.
    pub(super) fn numbers(&self) -> usize {
        self.values_where(|_| true).into_iter().filter(|value| is_number(value)).count()
    }

    /// A `#` can also be the name of a column, or begin a row's label.
    pub(super) fn is_comment(&self) -> bool {
        let text = self.text.trim_start_matches([' ', '\t', '"']);
        let most_numbers = if self.separator == b' ' { 2 } else { 0 };
        text.starts_with("# ") || text.starts_with('#') && self.numbers() <= most_numbers
    }

    /// Whether it is the row that a spreadsheet adds below the others.
    pub(super) fn is_total(&self) -> bool {
        let is_label = |word: &&str| TOTALS.iter().any(|total| total.eq_ignore_ascii_case(word.trim_end_matches(':')));
        self.fields().into_iter().find(|field| !field.is_empty()).as_ref().is_some_and(is_label)
    }
}

fn bare(field: &str) -> &str {
    field.trim_matches(['"', '\'', '(', ')', '[', ']', ' ', '\t'])
}

fn is_number(value: &str) -> bool {
    value.parse::<f64>().is_ok_and(f64::is_finite)
}

/// The records that are not empty. One that lacks the table's separator, as a header may, is split by its own.
pub(super) fn records(text: &str) -> impl Iterator<Item = Result<Record<'_>>> {
    split(text, separator_of(text)).map(|record| {
        if record.text.contains('\n') && record.text.matches('"').count() % 2 == 1 {
            let error = Error::malformed("a quotation mark opens here, and is not closed").at(Place::Line(record.line));
            return Err(error.with_fix("close it, or remove it"));
        }
        if record.ends.len() > 1 || !record.text.bytes().any(|byte| SEPARATORS.contains(&byte)) {
            return Ok(record);
        }
        let own = split(record.text, separator_of(record.text)).next();
        Ok(own.map(|own| Record { line: record.line, ..own }).unwrap_or(record))
    })
}

/// The one that brings out the most numbers.
fn separator_of(text: &str) -> u8 {
    let head = &text[..text.floor_char_boundary(1 << 16)];
    let numbers = |&separator: &u8| split(head, separator).take(SAMPLE).map(|record| record.numbers()).sum::<usize>();
    let present = SEPARATORS.into_iter().filter(|separator| head.as_bytes().contains(separator));
    present.min_by_key(|separator| std::cmp::Reverse(numbers(separator))).unwrap_or(b',')
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Record<'_>> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut rest = text.as_bytes();
    let mut line = 1;
    let records = std::iter::from_fn(move || {
        let start = text.len() - rest.len();
        let (mut joined, mut ends, mut piece) = (Vec::new(), Vec::new(), [0; 64]);
        loop {
            let (result, read, written) = reader.read_field(rest, &mut piece);
            rest = &rest[read..];
            joined.extend_from_slice(&piece[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => {
                    ends.push(joined.len());
                    if record_end {
                        break;
                    }
                }
                ReadFieldResult::End => return None,
            }
        }
        let taken = &text[start..text.len() - rest.len()];
        let from_record = taken.trim_start_matches(['\r', '\n']);
        let first_line = line + taken[..taken.len() - from_record.len()].matches('\n').count();
        line += taken.matches('\n').count();
        let text = from_record.trim_end_matches(['\r', '\n']);
        Some(Record { line: first_line, text, separator, joined: String::from_utf8(joined).ok()?, ends })
    });
    records.filter(|record| !record.joined.trim().is_empty())
}
