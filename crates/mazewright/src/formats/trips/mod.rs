//! Lists of queries: Moving AI scenarios, and CSV.

mod columns;

use self::columns::Columns;
use super::decode::{Text, narrowed, unfenced};
use super::lines::{excerpt, numbered, whole_number};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;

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
    /// What the reader had to skip or assume, which its user should be told.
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
        let is_blank = |line: &str| line.trim_matches([',', ';', ' ', '\t']).is_empty();
        let mut lines = numbered(&content).filter(|(_, line)| !is_blank(line)).peekable();
        let mut above = Vec::new();
        // Titles and a header are set aside, but only if some row follows them.
        let has_rows =
            lines.clone().filter(|(_, line)| !is_comment(line)).take(9).any(|(_, line)| numbers_in(line) >= 3);
        let is_version = |line: &str| line.trim_start().starts_with("version");
        while let Some(line) =
            lines.next_if(|(_, line)| is_comment(line) || is_version(line) || has_rows && numbers_in(line) < 2)
        {
            above.push(line);
        }
        let is_scenario =
            above.iter().any(|(_, line)| is_version(line)) || lines.peek().is_some_and(|(_, line)| names_a_map(line));
        let mut read = Self::default();
        let columns = if is_scenario { None } else { read.columns(&above)? };
        for (number, line) in lines.filter(|(_, line)| !is_comment(line)) {
            let trip = if is_scenario { read.scenario_row(line) } else { csv_row(line, columns.as_ref()) };
            read.trips.push(Trip { line: number, ..trip.map_err(|error| error.at(Place::Line(number)))? });
        }
        Ok(read)
    }

    /// The columns that the lines above the rows name, if they name any.
    fn columns(&mut self, above: &[(usize, &str)]) -> Result<Option<Columns>> {
        for &(number, line) in above.iter().rev() {
            // NumPy writes its header as a comment.
            let names = fields(line.trim_start_matches(['#', ' ']));
            match Columns::named(&names, &mut self.warnings) {
                Ok(Some(columns)) => return Ok(Some(columns)),
                _ if is_comment(line) || !line.contains([',', ';', '\t']) => {}
                Err(error) => return Err(error.at(Place::Line(number))),
                Ok(None) if names.len() < 4 => {}
                Ok(None) => self.warnings.push(format!(
                    "the names on line {number} are not known, so the columns were taken as start x, start y, goal x, goal y"
                )),
            }
        }
        Ok(None)
    }

    fn scenario_row(&mut self, line: &str) -> Result<Trip> {
        const FIX: &str = "a scenario row is bucket, map, width, height, start x, start y, goal x, goal y, length";
        let fields: Vec<&str> = line.split_whitespace().collect();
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
        trip([x0, y0, x1, y1], Some(length), FIX)
    }
}

fn numbers_in(line: &str) -> usize {
    fields(line).iter().filter(|field| field.parse::<f64>().is_ok()).count()
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') && (line.trim_start().starts_with("# ") || numbers_in(line) < 3)
}

/// Whether a row is a scenario's, though the `version` line may be missing.
fn names_a_map(line: &str) -> bool {
    let fields: Vec<&str> = line.split_whitespace().collect();
    fields.len() >= 9 && fields[fields.len() - 8].ends_with(".map")
}

/// A position in brackets is two fields.
fn fields(line: &str) -> Vec<&str> {
    let bare = |field| str::trim_matches(field, ['"', '(', ')', '[', ']', ' ', '\t']);
    let Some(separator) = [';', '\t', ','].into_iter().find(|&separator| line.trim().contains(separator)) else {
        return line.split_whitespace().map(bare).collect();
    };
    let separator = if separator == '\t' && line.contains(',') && !line.contains(['(', '[']) { ',' } else { separator };
    let parts = line.trim_end().trim_end_matches(separator).split(separator);
    parts.flat_map(|part| part.splitn(if part.contains(['(', '[']) { 2 } else { 1 }, ',')).map(bare).collect()
}

fn csv_row(line: &str, named: Option<&Columns>) -> Result<Trip> {
    let (columns, fields, fix) = match named {
        Some(columns) => (columns, fields(line), "give each row a value for each column that the header names"),
        None => {
            let fix = "a row is start x, start y, goal x, goal y, and optionally the length to expect";
            (&Columns::USUAL, fields(line.trim_start()), fix)
        }
    };
    if fields.len() > columns.count || columns.coordinates.iter().any(|&place| place >= fields.len()) {
        return Err(too_few(&fields, fix));
    }
    let length = columns.length.and_then(|place| fields.get(place)).filter(|length| !length.is_empty());
    trip(columns.coordinates.map(|place| fields[place]), length.copied(), fix)
}

fn too_few(fields: &[&str], fix: &str) -> Error {
    Error::malformed(format!("this row has {} fields", fields.len())).with_fix(fix)
}

fn coordinate(field: &str, fix: &str) -> Result<u32> {
    let not_whole = || Error::malformed(format!("{} is not a whole number", excerpt(field))).with_fix(fix);
    let number = whole_number(field).ok_or_else(not_whole)?;
    Ok(number.try_into().unwrap_or(u32::MAX))
}

fn trip([x0, y0, x1, y1]: [&str; 4], length: Option<&str>, fix: &str) -> Result<Trip> {
    let point = |x, y| Ok::<_, Error>(Point::new(coordinate(x, fix)?, coordinate(y, fix)?));
    let parse_length = |field: &str| {
        let length = field.parse().ok().filter(|length: &f64| length.is_finite());
        length.ok_or_else(|| Error::malformed(format!("the length {} is not a number", excerpt(field))).with_fix(fix))
    };
    Ok(Trip { line: 0, start: point(x0, y0)?, goal: point(x1, y1)?, length: length.map(parse_length).transpose()? })
}
