//! Lists of queries: Moving AI scenarios, and CSV.

use super::decode::Text;
use super::lines::{excerpt, numbered};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;

/// The queries of a Moving AI scenario, or of CSV rows of start x, start y, goal x, goal y and optionally a length.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Trips {
    /// The queries, in the file's order.
    pub trips: Vec<Trip>,
    /// A scenario's map: its file name without any folders, its width and its height.
    pub map: Option<(String, u32, u32)>,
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
    /// If a row is malformed, or a scenario names more than one map.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = Text::decode(bytes)?;
        let numbers_in = |line: &str| fields(line).iter().filter(|field| field.parse::<f64>().is_ok()).count();
        let is_comment = |line: &str| {
            line.trim_start().starts_with('#') && (line.trim_start().starts_with("# ") || numbers_in(line) < 3)
        };
        let is_blank = |line: &str| line.trim_matches([',', ';', ' ', '\t']).is_empty();
        let mut lines = numbered(&text.content).filter(|(_, line)| !is_blank(line) && !is_comment(line)).peekable();
        let is_scenario = lines.next_if(|(_, line)| line.trim_start().starts_with("version")).is_some();
        // Titles and a heading are skipped, but only if some row follows them.
        if !is_scenario && lines.clone().take(8).any(|(_, line)| numbers_in(line) >= 3) {
            while lines.next_if(|(_, line)| numbers_in(line) < 2).is_some() {}
        }
        let mut read = Self::default();
        for (number, line) in lines {
            let trip = if is_scenario { read.scenario_row(line) } else { csv_row(line) };
            read.trips.push(Trip { line: number, ..trip.map_err(|error| error.at(Place::Line(number)))? });
        }
        Ok(read)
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

fn fields(line: &str) -> Vec<&str> {
    let separator = [';', ',', '\t'].into_iter().find(|&separator| line.trim().contains(separator));
    match separator {
        Some(separator) => line
            .trim()
            .trim_end_matches(separator)
            .split(separator)
            .map(|field| field.trim().trim_matches('"'))
            .collect(),
        None => line.split_whitespace().collect(),
    }
}

fn csv_row(line: &str) -> Result<Trip> {
    const FIX: &str = "a row is start x, start y, goal x, goal y, and optionally the length to expect";
    match fields(line)[..] {
        [x0, y0, x1, y1] => trip([x0, y0, x1, y1], None, FIX),
        [x0, y0, x1, y1, length] => trip([x0, y0, x1, y1], Some(length), FIX),
        ref fields => Err(too_few(fields, FIX)),
    }
}

fn too_few(fields: &[&str], fix: &str) -> Error {
    Error::malformed(format!("this row has {} fields", fields.len())).with_fix(fix)
}

fn coordinate(field: &str, fix: &str) -> Result<u32> {
    let number: i128 = field
        .parse()
        .map_err(|_| Error::malformed(format!("{} is not a whole number", excerpt(field))).with_fix(fix))?;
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
