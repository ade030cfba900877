//! Lists of queries: Moving AI scenarios, and CSV.

mod columns;

use std::borrow::Cow;

use self::columns::{Columns, Header, unclear_header};
use super::decode::{Text, narrowed, unfenced};
use super::lines::{excerpt, whole_number};
use super::records::{Record, records};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;

/// So many lines that are no comments may stand above the first row.
const MOST_TITLES: usize = 12;
const ROW_FIX: &str = "a row is start x, start y, goal x, goal y, and optionally the length to expect";

/// The queries of a Moving AI scenario, or of CSV rows of start x, start y, goal x, goal y and optionally a length.
///
/// A header can name the columns in any other order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Trips {
    /// The queries, in the file's order.
    pub trips: Vec<Trip>,
    /// A scenario's map: its file name without any folders, its width and its height.
    pub map: Option<(String, u32, u32)>,
    /// The columns that the reader skipped, which its user should be told.
    pub warnings: Vec<String>,
}

/// One query of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The line that it is on, counted from 1.
    pub line: usize,
    /// The start. A negative or huge coordinate becomes `u32::MAX`, which is on no map.
    pub start: Point,
    /// The goal, likewise.
    pub goal: Point,
    /// The cost that the file gives.
    pub length: Option<f64>,
}

impl Trips {
    /// Reads the contents of a file, in any encoding that a [`Reader`](super::Reader) knows.
    ///
    /// # Errors
    /// If a row is malformed, a header is unclear, or a scenario names more than one map.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = Text::decode(bytes)?;
        let content = narrowed(unfenced(&text.content));
        let mut records = records(&content).peekable();
        let mut above = Vec::new();
        let mut titles = 0;
        while let Some(Ok(record)) = records.next_if(|record| record.as_ref().is_ok_and(|record| !is_row(record))) {
            titles += usize::from(!record.is_comment() && !is_version(&record));
            above.push(record);
            if titles > MOST_TITLES {
                break;
            }
        }
        let mut read = Self::default();
        let Some(first) = records.next().transpose()?.filter(is_row) else {
            let title = above.iter().find(|record| !record.is_comment() && !is_version(record));
            let no_rows = Error::malformed("this is no query, and none follows it").with_fix(ROW_FIX);
            return title.map_or(Ok(read), |title| Err(no_rows.at(Place::Line(title.line))));
        };
        let is_scenario = above.iter().any(is_version) || names_a_map(&first);
        let columns = if is_scenario { None } else { read.columns(&above, &first)? };
        // A sheet's empty columns on the left.
        let margin = first.fields().iter().take_while(|field| field.is_empty()).count();
        let mut remark = None;
        for record in [Ok(first)].into_iter().chain(records) {
            let record = record?;
            if record.is_comment() {
                continue;
            }
            let row = if is_scenario { read.scenario_row(&record) } else { csv_row(&record, columns.as_ref(), margin) };
            match row.map_err(|error| error.at(Place::Line(record.line))) {
                _ if record.is_total() => {
                    let error = Error::malformed("this row is a total, and more rows follow it");
                    remark = remark.or(Some(error.at(Place::Line(record.line)).with_fix("remove it")));
                }
                Ok(trip) => read.trips.push(remark.take().map_or(Ok(Trip { line: record.line, ..trip }), Err)?),
                // Files that were joined repeat their header.
                Err(_) if above.iter().any(|title| title.text == record.text) => {}
                // A remark may stand below the rows, but not among them.
                Err(error) if is_remark(&record) => remark = remark.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        Ok(read)
    }

    /// The columns that the lines above the rows name, if there is a header among them.
    fn columns(&mut self, above: &[Record<'_>], first: &Record<'_>) -> Result<Option<Columns>> {
        let mut unclear = None;
        for record in above.iter().rev() {
            let mut names = record.fields();
            // NumPy writes its header as a comment.
            if record.separator == b' ' {
                names.retain(|&name| name != "#");
            }
            let header = Header::new(&names);
            let at_line = |error: Error| error.at(Place::Line(record.line));
            if let Some(columns) = header.columns(&mut self.warnings).map_err(at_line)? {
                // A fifth value needs no name, but R writes a row's name first, in quotes, and leaves it out of the header.
                let may_have_length = columns.count == 4 && !first.text.starts_with('"');
                return Ok(Some(if may_have_length {
                    Columns { coordinates: columns.coordinates, ..Columns::USUAL }
                } else {
                    columns
                }));
            }
            // A title can have as many words as a row has fields, but they are not like `i1` or `a`.
            let is_symbol = |name: &&str| name.len() < 3 || name.contains(|c: char| c.is_ascii_digit() || c == '_');
            let has_names = record.separator != b' ' || names.iter().all(is_symbol);
            let fits = names.len() == first.fields().len() && !record.is_comment();
            if has_names && (fits || names.len() > 1 && header.names_a_position()) {
                unclear = unclear.or(Some(at_line(unclear_header())));
            }
        }
        unclear.map_or(Ok(None), Err)
    }

    fn scenario_row(&mut self, record: &Record<'_>) -> Result<Trip> {
        const FIX: &str = "a scenario row is bucket, map, width, height, start x, start y, goal x, goal y, length";
        let fields = words(record);
        let [_, ref name @ .., width, height, x0, y0, x1, y1, length] = fields[..] else {
            return Err(too_few(&fields, FIX));
        };
        let path = name.join(" ");
        let name =
            path.rsplit(['/', '\\']).next().filter(|name| !name.is_empty()).ok_or_else(|| too_few(&fields, FIX))?;
        let map = (name.to_owned(), coordinate(width, FIX)?, coordinate(height, FIX)?);
        let first = self.map.get_or_insert_with(|| map.clone());
        if *first != map {
            return Err(Error::malformed(format!(
                "this row is for another map than {} ({}x{})",
                excerpt(&first.0),
                first.1,
                first.2
            ))
            .with_fix("split the scenario into one file for each map"));
        }
        trip([x0, y0, x1, y1], Some(length), record.separator, FIX)
    }
}

/// A title can hold numbers too, but then among words and spaces.
fn is_row(record: &Record<'_>) -> bool {
    let numbers = record.numbers();
    let is_sentence = numbers < 4 && record.text.contains(char::is_alphabetic) && record.text.trim().contains(' ');
    // A row with a slip in one field must be refused, and not skipped.
    let whole_fields = record.fields().iter().filter(|field| whole_number(field).is_some()).count();
    let is_mostly_row = record.separator != b' ' && whole_fields >= 3;
    numbers >= 2 && (is_mostly_row || !is_sentence) && !record.is_comment()
}

/// Such as a count of the rows, or the date of an export.
fn is_remark(record: &Record<'_>) -> bool {
    let fields = record.fields();
    let filled = || fields.iter().filter(|field| !field.is_empty());
    let has_words = filled().next().is_some_and(|field| field.contains(char::is_alphabetic));
    has_words && !is_row(record) && (record.separator == b' ' || filled().count() < 4)
}

fn is_version(record: &Record<'_>) -> bool {
    matches!(words(record)[..], [word, _] if word.eq_ignore_ascii_case("version"))
}

/// Whether a row is a scenario's, though the `version` line may be missing.
fn names_a_map(record: &Record<'_>) -> bool {
    let fields = words(record);
    fields.len() >= 9 && fields[fields.len() - 8].ends_with(".map")
}

/// In a scenario, tabs and spaces separate alike.
fn words<'a>(record: &'a Record<'_>) -> Vec<&'a str> {
    record.fields().into_iter().flat_map(str::split_whitespace).collect()
}

fn csv_row(record: &Record<'_>, named: Option<&Columns>, margin: usize) -> Result<Trip> {
    let mut values = record.values();
    // Too few for decimal commas, so `1,2;3,4` is two positions.
    if values.iter().filter(|value| value.contains(|symbol: char| symbol.is_ascii_digit())).count() < 4 {
        values = record.values_where(|_| true);
    }
    let (columns, fix) = match named {
        Some(columns) => (columns, "give each row a value for each column that the header names, and no more"),
        None => {
            values.drain(..values.iter().take(margin).take_while(|value| value.is_empty()).count());
            if margin > 0 && values.len() == record.values().len() {
                return Err(Error::malformed("this row begins in another column than the first").with_fix(ROW_FIX));
            }
            (&Columns::USUAL, ROW_FIX)
        }
    };
    if values.len() > columns.count || columns.coordinates.iter().any(|&place| place >= values.len()) {
        return Err(too_few(&values, fix));
    }
    let is_missing = |length: &str| ["", "NA", "N/A", "NaN"].iter().any(|word| word.eq_ignore_ascii_case(length));
    let length = columns.length.and_then(|place| values.get(place)).filter(|length| !is_missing(length));
    trip(columns.coordinates.map(|place| values[place]), length.copied(), record.separator, fix)
}

/// A number with a decimal point for its comma. Three digits after a comma may be thousands, unless `;` separates.
fn with_point(field: &str, separator: u8) -> Cow<'_, str> {
    match field.split_once(',') {
        Some((whole, part)) if part.len() != 3 || separator == b';' => format!("{whole}.{part}").into(),
        _ => field.into(),
    }
}

fn too_few(fields: &[&str], fix: &str) -> Error {
    Error::malformed(format!("this row has {} fields", fields.len())).with_fix(fix)
}

fn coordinate(field: &str, fix: &str) -> Result<u32> {
    let not_whole = || Error::malformed(format!("{} is not a whole number", excerpt(field))).with_fix(fix);
    let number = whole_number(field).ok_or_else(not_whole)?;
    Ok(number.try_into().unwrap_or(u32::MAX))
}

fn trip(coordinates: [&str; 4], length: Option<&str>, separator: u8, fix: &str) -> Result<Trip> {
    let [x0, y0, x1, y1] = coordinates.map(|field| coordinate(&with_point(field, separator), fix));
    let parse_length = |field: &str| {
        let length = with_point(field, separator).parse().ok().filter(|length: &f64| length.is_finite());
        let not_a_number = || Error::malformed(format!("the length {} is not a plain number", excerpt(field)));
        length.ok_or_else(|| not_a_number().with_fix("write it as in 1234.5"))
    };
    let (start, goal) = (Point::new(x0?, y0?), Point::new(x1?, y1?));
    Ok(Trip { line: 0, start, goal, length: length.map(parse_length).transpose()? })
}
