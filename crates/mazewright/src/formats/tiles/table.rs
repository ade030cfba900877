//! Rows of text as rows of tiles, whatever separates them.

use std::borrow::Cow;

use super::block::Line;

use crate::base::error::{Error, Place, Result};
use crate::formats::lines::excerpt;
use crate::formats::reader::Reader;
use crate::store::limits::check_tiles;

/// Each tile is one byte: its symbol if that is ASCII, and otherwise 128 plus its place in `wide_symbols`.
pub(super) struct Table<'a> {
    pub(super) rows: Vec<Row<'a>>,
    /// The length of the longest row, without trailing blanks.
    pub(super) width: usize,
    /// How often each code occurs within that width.
    pub(super) counts: [usize; 256],
    wide_symbols: Vec<char>,
    pub(super) spacing: Spacing,
    indent: usize,
}

pub(super) struct Row<'a> {
    pub(super) line: Line<'a>,
    pub(super) codes: Cow<'a, [u8]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Packed,
    /// One space after each tile, so a space can be a tile too.
    Alternate,
    /// Any run of blanks between tiles.
    Blanks,
    /// A field can be quoted, and an empty one is a space.
    Delimited(char),
}

/// How many rows decide the spacing.
const SAMPLE: usize = 200;

/// A row without the brackets and the comma that source code puts round it.
fn unwrapped(line: &str) -> &str {
    let bare = line.trim().trim_end_matches([',', ';']);
    let is_quoted = bare.len() > 1
        && bare.starts_with(['"', '\''])
        && bare.ends_with(&bare[..1])
        && !bare[1..bare.len() - 1].contains(&bare[..1]);
    match bare.starts_with(['[', '{', '(']) {
        true => bare.trim_start_matches(['[', '{', '(', ' ']).trim_end_matches([']', '}', ')', ' ']),
        false if is_quoted => &bare[1..bare.len() - 1],
        false => line,
    }
}

/// The one symbol in a field. An empty field is a space, and a number such as `1.0` or `1e+00` is its digit.
fn symbol_of(field: &str) -> Option<char> {
    let bare = field.trim_matches([' ', '\t', '"', '\'']);
    let mut symbols = bare.chars();
    if let (first, None) = (symbols.next(), symbols.next()) {
        return Some(first.unwrap_or(' '));
    }
    let is_written_out = bare.as_bytes()[0].is_ascii_digit()
        && (bare[1..].starts_with('.') && bare.len() > 2 || bare.contains(['+', '-']));
    let number: f64 = bare.parse().ok().filter(|_| is_written_out)?;
    char::from_digit(number as u32, 10).filter(|_| number.fract() == 0.0)
}

impl Spacing {
    fn detect<'a>(rows: impl Iterator<Item = &'a str> + Clone, reader: &Reader) -> Self {
        let rows = rows.take(SAMPLE).map(|row| &row[..row.floor_char_boundary(4096)]);
        let count = rows.clone().count();
        let separates = |&separator: &char| {
            let has_it = |row: &&str| row.trim_end_matches([separator, ' ']).contains(separator);
            reader.says_open(separator).is_none() && 2 * rows.clone().filter(has_it).count() > count
        };
        if let Some(separator) = [',', ';', '\t'].into_iter().find(separates) {
            return Self::Delimited(separator);
        }
        let is_spread = |row: &str| row.split_whitespace().all(|field| symbol_of(field).is_some());
        let fields = |row: &str| row.split_whitespace().count();
        if !rows.clone().all(is_spread) || rows.clone().all(|row| fields(row) < 2) {
            return Self::Packed;
        }
        let mut symbols = rows.clone().flat_map(str::chars).filter(|&symbol| symbol != ' ' && !symbol.is_alphabetic());
        if symbols.next().is_some_and(|first| symbols.any(|symbol| symbol != first)) {
            return Self::Blanks;
        }
        // With one symbol and spaces, only a solid spaced-out wall shows that the spaces between are not floor.
        let is_spaced_wall = |row: &str| fields(row) > 2 && 2 * fields(row) > row.trim().chars().count();
        let has_blank_odd_columns = |row: &str| row.chars().skip(1).step_by(2).all(|symbol| symbol == ' ');
        if rows.clone().any(is_spaced_wall) && rows.clone().all(has_blank_odd_columns) {
            Self::Alternate
        } else {
            Self::Packed
        }
    }

    /// The text of each tile of a row.
    fn fields(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        let symbols = row.char_indices().map(move |(start, symbol)| &row[start..start + symbol.len_utf8()]);
        match self {
            Self::Packed => Box::new(symbols),
            Self::Alternate => Box::new(symbols.step_by(2)),
            Self::Blanks => Box::new(row.split_ascii_whitespace()),
            Self::Delimited(separator) => Box::new(row.split(separator)),
        }
    }
}

impl<'a> Table<'a> {
    pub(super) fn split(lines: &[Line<'a>], reader: &Reader) -> Result<Self> {
        let margin = |row: &str| row.bytes().take_while(|byte| b" \t".contains(byte)).count();
        let filled = lines.iter().map(|line| unwrapped(line.1)).filter(|row| !row.trim().is_empty());
        let indent = filled.map(margin).min().unwrap_or(0);
        let mut table = Self {
            rows: Vec::new(),
            width: 0,
            counts: [0; 256],
            wide_symbols: Vec::new(),
            spacing: Spacing::Packed,
            indent,
        };
        table.spacing = Spacing::detect(lines.iter().map(|line| table.content(line.1)), reader);
        for &line in lines {
            let codes = table.encode(line, reader)?;
            table.width = table.width.max(codes.trim_ascii_end().len());
            table.rows.push(Row { line, codes });
        }
        check_tiles(table.width as u64, table.rows.len() as u64).map_err(|error| error.at(Place::Line(lines[0].0)))?;
        // Four counters for each code keep a long run of one symbol from waiting on its own stores.
        let mut counts = [[0; 256]; 4];
        for row in &table.rows {
            for (x, &code) in row.codes.iter().take(table.width).enumerate() {
                counts[x % 4][usize::from(code)] += 1;
            }
        }
        table.counts = std::array::from_fn(|code| counts.iter().map(|counts| counts[code]).sum());
        Ok(table)
    }

    fn content<'t>(&self, line: &'t str) -> &'t str {
        unwrapped(line).get(self.indent..).unwrap_or("")
    }

    fn encode(&mut self, (number, line): Line<'a>, reader: &Reader) -> Result<Cow<'a, [u8]>> {
        let mut row = self.content(line);
        if self.spacing == Spacing::Packed {
            row =
                row.trim_end_matches(|symbol| [',', ';', '\t'].contains(&symbol) && reader.says_open(symbol).is_none());
            if row.is_ascii() {
                return Ok(row.as_bytes().into());
            }
        }
        let mut codes = Vec::new();
        for field in self.spacing.fields(row) {
            if let &[code] = field.as_bytes() {
                codes.push(code);
                continue;
            }
            let known =
                |symbol| self.wide_symbols.iter().position(|&known| known == symbol).unwrap_or(self.wide_symbols.len());
            let found = symbol_of(field).map(|symbol| (symbol, known(symbol)));
            let Some((symbol, known)) = found.filter(|&(symbol, known)| symbol.is_ascii() || known < 128) else {
                return Err(Error::malformed(format!("{} is not a tile", excerpt(field.trim())))
                    .at(Place::LineAndColumn(number, column_of(line, field)))
                    .with_fix("a maze has one symbol for each tile, such as 0 and 1, or # and ."));
            };
            if !symbol.is_ascii() && known == self.wide_symbols.len() {
                self.wide_symbols.push(symbol);
            }
            codes.push(if symbol.is_ascii() { symbol as u8 } else { 128 + known as u8 });
        }
        Ok(codes.into())
    }

    /// The codes that occur.
    pub(super) fn codes(&self) -> impl Iterator<Item = u8> + Clone + '_ {
        (0..=u8::MAX).filter(|&code| self.counts[usize::from(code)] > 0)
    }

    pub(super) fn symbol(&self, code: u8) -> char {
        code.checked_sub(128)
            .and_then(|index| self.wide_symbols.get(usize::from(index)).copied())
            .unwrap_or(char::from(code))
    }

    /// The tile in a column of a row. Past the row's end it is a space.
    pub(super) fn code(&self, x: usize, y: usize) -> u8 {
        self.rows[y].codes.get(x).copied().unwrap_or(b' ')
    }

    pub(super) fn place(&self, x: usize, y: usize) -> Place {
        let (number, line) = self.rows[y].line;
        let field = self.spacing.fields(self.content(line)).nth(x);
        Place::LineAndColumn(number, field.map_or(line.chars().count() + 1, |field| column_of(line, field)))
    }

    pub(super) fn first_place(&self, code: u8) -> Place {
        let found = self
            .rows
            .iter()
            .enumerate()
            .find_map(|(y, row)| Some((row.codes.iter().position(|&known| known == code)?, y)));
        found.map_or(Place::Line(self.rows[0].line.0), |(x, y)| self.place(x, y))
    }

    /// An error about the first row whose length is not the usual one.
    pub(super) fn uneven_row(&self) -> Option<Error> {
        let mut lengths: Vec<usize> = self.rows.iter().map(|row| row.codes.len()).collect();
        let usual = if lengths.len() > 2 { *lengths.select_nth_unstable(self.rows.len() / 2).1 } else { lengths[0] };
        let row = self.rows.iter().find(|row| row.codes.len() != usual)?;
        let error = Error::malformed(format!("this row has {} tiles, and others have {usual}", row.codes.len()));
        Some(
            error
                .at(Place::Line(row.line.0))
                .with_fix("make every row the same length, and if the file is cut short get all of it"),
        )
    }

    /// Puts back each empty line between the rows, as a row of spaces.
    pub(super) fn restore_empty_lines(&mut self) -> Result<()> {
        let first = self.rows[0].line.0;
        let last = self.rows[self.rows.len() - 1].line.0;
        check_tiles(self.width as u64, (last - first + 1) as u64)?;
        let mut filled = std::mem::take(&mut self.rows).into_iter().peekable();
        let row = |number| {
            filled.next_if(|row| row.line.0 == number).unwrap_or(Row { line: (number, ""), codes: Cow::default() })
        };
        self.rows = (first..=last).map(row).collect();
        Ok(())
    }
}

/// The column, from 1, at which a part of a line begins.
fn column_of(line: &str, part: &str) -> usize {
    line[..part.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1
}
