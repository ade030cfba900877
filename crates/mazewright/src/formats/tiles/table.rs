//! Rows of text as rows of tiles.

use std::borrow::Cow;
use std::collections::HashMap;

use super::frame::Frame;
use super::key::Key;
use super::names::{bare, named_by, tile_name};
use super::spacing::Spacing;
use crate::base::error::{Error, Place, Result};
use crate::base::setting::Setting;
use crate::formats::account::Account;
use crate::formats::lines::{Line, excerpt, offset_of, place_of};
use crate::formats::reader::Reader;
use crate::store::limits::check_tiles;

/// The code of every cost but a single digit, since there are too many to have one each.
pub(super) const HIGH_COST: u8 = 255;
const FIRST_LONG_CODE: u8 = 128;
/// A table of fractions may have no two fields alike.
const MOST_KNOWN_FIELDS: usize = 1 << 16;

/// Each tile is one byte: its symbol if that is ASCII, and otherwise 128 plus its place in `long_names`.
pub(super) struct Table<'a> {
    /// The text of which the rows are slices.
    text: &'a str,
    pub(super) rows: Vec<Row<'a>>,
    /// The length of the longest row, without trailing blanks.
    pub(super) width: usize,
    /// How often each code occurs within that width.
    pub(super) counts: [usize; 256],
    long_names: Vec<String>,
    pub(super) spacing: Spacing,
    /// The blanks that were taken off the start of every row.
    pub(super) indent: usize,
    columns_before: usize,
}

#[derive(Default)]
pub(super) struct Row<'a> {
    pub(super) line: Line<'a>,
    pub(super) codes: Cow<'a, [u8]>,
    /// The cost of each tile that has the code [`HIGH_COST`], in order.
    pub(super) high_costs: Vec<u16>,
}

/// The blanks that all of these rows begin with.
pub(super) fn indent_of(lines: &[Line<'_>]) -> usize {
    // Tabs between tiles mean that one at the start follows an empty field.
    let has_tab_separators = lines.iter().any(|(_, row)| row.trim().contains('\t'));
    let is_blank = |&byte: &u8| byte == b' ' || byte == b'\t' && !has_tab_separators;
    let filled = lines.iter().filter(|(_, row)| !row.trim().is_empty());
    filled.map(|(_, row)| row.bytes().take_while(is_blank).count()).min().unwrap_or(0)
}

impl<'a> Table<'a> {
    pub(super) fn split(
        text: &'a str,
        lines: &[Line<'a>],
        indent: usize,
        key: &Key,
        reader: &Reader,
        account: &mut Account,
    ) -> Result<Self> {
        let unindented = |&(number, row): &Line<'a>| (number, &row[row.floor_char_boundary(indent)..]);
        let lines: Vec<Line<'a>> = lines.iter().map(unindented).collect();
        let spacing = Spacing::detect(lines.iter().map(|line| line.1), key, reader);
        let frame = Frame::find(&lines, spacing, reader, account);
        let mut encoder = Encoder::new(text, reader);
        let mut rows = Vec::new();
        for &(number, row) in frame.rows {
            if spacing != Spacing::Packed {
                rows.push(encoder.row((number, row), frame.fields(row))?);
                continue;
            }
            let row =
                row.trim_end_matches(|symbol| [',', ';', '\t'].contains(&symbol) && reader.says_open(symbol).is_none());
            if row.is_ascii() {
                rows.push(Row { line: (number, row), codes: row.as_bytes().into(), high_costs: Vec::new() });
            } else {
                rows.push(encoder.row((number, row), frame.fields(row))?);
            }
        }
        let filled = |row: &Row<'_>| row.codes.trim_ascii_end().len();
        let width = rows.iter().map(filled).max().unwrap_or(0);
        check_tiles(width as u64, rows.len() as u64).map_err(|error| error.at(Place::Line(lines[0].0)))?;
        // Four counters for each code keep a long run of one symbol from waiting on its own stores.
        let mut counts = [[0; 256]; 4];
        for row in &rows {
            for (x, &code) in row.codes.iter().take(width).enumerate() {
                counts[x % 4][usize::from(code)] += 1;
            }
        }
        Ok(Self {
            text,
            rows,
            width,
            counts: std::array::from_fn(|code| counts.iter().map(|counts| counts[code]).sum()),
            long_names: encoder.long_names,
            spacing,
            indent,
            columns_before: frame.columns_before,
        })
    }

    /// The codes that occur.
    pub(super) fn codes(&self) -> impl Iterator<Item = u8> + Clone + '_ {
        (0..=u8::MAX).filter(|&code| self.counts[usize::from(code)] > 0)
    }

    pub(super) fn name(&self, code: u8) -> String {
        match code.checked_sub(FIRST_LONG_CODE) {
            None => char::from(code).into(),
            Some(index) => self.long_names.get(usize::from(index)).map_or("other numbers", String::as_str).into(),
        }
    }

    /// A code's symbol, or NUL, which no text has, if its name is longer than one.
    pub(super) fn symbol(&self, code: u8) -> char {
        self.name(code).parse().unwrap_or('\0')
    }

    /// A code's name for a message.
    pub(super) fn quoted(&self, code: u8) -> String {
        match self.symbol(code) {
            '\0' => self.name(code),
            symbol => format!("{symbol:?}"),
        }
    }

    pub(super) fn has_tab_indent(&self) -> bool {
        self.rows.iter().any(|row| self.text[..offset_of(self.text, row.line.1)].ends_with('\t'))
    }

    pub(super) fn has_long_names(&self) -> bool {
        self.codes().any(|code| self.symbol(code) == '\0')
    }

    /// The tile in a column of a row. Past the row's end it is a space.
    pub(super) fn code(&self, x: usize, y: usize) -> u8 {
        self.rows[y].codes.get(x).copied().unwrap_or(b' ')
    }

    pub(super) fn place(&self, x: usize, y: usize) -> Place {
        let (number, row) = self.rows[y].line;
        let field = self.spacing.fields(row).nth(self.columns_before + x);
        field.map_or(Place::Line(number), |field| place_of(self.text, field))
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
        let row =
            |number| filled.next_if(|row| row.line.0 == number).unwrap_or(Row { line: (number, ""), ..Row::default() });
        self.rows = (first..=last).map(row).collect();
        Ok(())
    }
}

/// Gives each kind of field its code.
struct Encoder<'a, 'r> {
    text: &'a str,
    reader: &'r Reader,
    long_names: Vec<String>,
    /// The code and any high cost of each field that has been met, since working them out is slow.
    known: HashMap<&'a str, (u8, u16)>,
    /// Whether numbers are costs, and the names of those that the settings call wall or floor all the same.
    costs_except: Option<Vec<String>>,
}

impl<'a, 'r> Encoder<'a, 'r> {
    fn new(text: &'a str, reader: &'r Reader) -> Self {
        let settings = reader.wall.iter().chain(&reader.floor);
        let named = settings.flat_map(|setting| named_by(setting, false, true)).collect();
        Self {
            text,
            reader,
            long_names: Vec::new(),
            known: HashMap::new(),
            costs_except: reader.digit_costs.then_some(named),
        }
    }

    fn row(&mut self, line: Line<'a>, fields: impl Iterator<Item = &'a str>) -> Result<Row<'a>> {
        let mut codes = Vec::new();
        let mut high_costs = Vec::new();
        for field in fields {
            if let &[code] | &[b' ', code @ (b'#' | b'.' | b'0'..=b'9')] = field.as_bytes() {
                codes.push(code);
                continue;
            }
            let (code, cost) = match self.known.get(field) {
                Some(&known) => known,
                None => self.learn(field)?,
            };
            codes.push(code);
            if code == HIGH_COST {
                high_costs.push(cost);
            }
        }
        Ok(Row { line, codes: codes.into(), high_costs })
    }

    fn learn(&mut self, field: &'a str) -> Result<(u8, u16)> {
        let refusal = |cause: String, fix: &str| Error::malformed(cause).at(place_of(self.text, field)).with_fix(fix);
        let Some(name) = tile_name(field) else {
            let fix = match bare(field) {
                "..." | "…" => "the table was printed with its middle left out: print or save all of it",
                _ => "a maze has a symbol or a number for each tile, such as 0 and 1, or # and .",
            };
            return Err(refusal(format!("{} is not a tile", excerpt(bare(field))), fix));
        };
        let is_cost = self.costs_except.as_ref().is_some_and(|named| !named.iter().any(|named| *named == name));
        let number = name.parse::<f64>().ok().filter(|_| is_cost);
        let found = match (name.as_bytes(), number.and_then(|cost| self.reader.whole_cost(cost))) {
            (&[code], _) => (code, 0),
            (_, Some(cost)) => (HIGH_COST, cost),
            _ => {
                let index = self.long_names.iter().position(|known| *known == name).unwrap_or(self.long_names.len());
                if index >= usize::from(HIGH_COST - FIRST_LONG_CODE) {
                    if let Some(cost) = number {
                        let error = self.reader.bad_cost(format!("a tile cannot have a cost of {name}"), cost);
                        return Err(error.at(place_of(self.text, field)));
                    }
                    let fix = "if its numbers are costs, say so";
                    let error = refusal("this table has too many kinds of tile for a maze".into(), fix);
                    return Err(error.with_settings(&[Setting::Cost]));
                }
                if index == self.long_names.len() {
                    self.long_names.push(name.into_owned());
                }
                (FIRST_LONG_CODE + index as u8, 0)
            }
        };
        if self.known.len() < MOST_KNOWN_FIELDS {
            self.known.insert(field, found);
        }
        Ok(found)
    }
}
