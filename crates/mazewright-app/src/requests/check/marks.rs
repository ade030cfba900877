//! A class's answers, each with its mark, as one table.

use std::collections::BTreeMap;
use std::io::{self, Write};

use mazewright::Axes;
use serde::Serialize;

use super::visits;
use crate::error::{Error, Result};
use crate::words::harmless;

const COLUMNS: [&str; 6] = ["file", "mark", "steps", "cost", "best_cost", "comment"];

/// The marks, in the order of the files' names.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// One for each answer.
    pub answers: Vec<Row>,
}

/// One answer's mark.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    /// The name of its file.
    pub file: String,
    /// `shortest` or `legal` for a route, or `correct` for an order; or else `row_column`, `wrong` or `unreadable`.
    pub mark: &'static str,
    /// The moves of a route, or the positions of an order.
    pub steps: Option<usize>,
    /// What a route costs, if it is legal either way round.
    pub cost: Option<f64>,
    /// What a cheapest route costs.
    pub best_cost: Option<f64>,
    /// The verdict in words.
    pub comment: String,
}

impl Row {
    /// The mark of a route.
    pub fn of_route(file: String, report: &super::Report) -> Self {
        let legal = Some(report.verdict).filter(|_| report.is_legal());
        let mark = match (legal, report.row_column) {
            (Some(verdict), _) if verdict.is_shortest() => "shortest",
            (Some(_), _) => "legal",
            (None, Some(_)) => "row_column",
            (None, None) => "wrong",
        };
        Self {
            file,
            mark,
            steps: Some(report.steps),
            cost: legal.or(report.row_column).map(|verdict| report.unscaled(verdict.cost)),
            best_cost: report.verdict.best.map(|cost| report.unscaled(cost)),
            comment: report.summary(Axes::XY),
        }
    }

    /// The mark of an order of visits.
    pub fn of_visits(file: String, report: &visits::Report) -> Self {
        let mark = match (report.correct, report.row_column) {
            (true, _) => "correct",
            (_, true) => "row_column",
            _ => "wrong",
        };
        Self { file, mark, steps: Some(report.visits), comment: report.summary(Axes::XY), ..Self::default() }
    }

    /// The mark of a file that holds no answer, or a drawing whose order cannot be told.
    pub fn unreadable(file: String, comment: String) -> Self {
        Self { file, mark: "unreadable", comment, ..Self::default() }
    }
}

/// Whether a file begins as [`Report::write_csv`] does.
pub fn is_table(file: &[u8]) -> bool {
    file.starts_with(COLUMNS.join(",").as_bytes())
}

impl Report {
    /// How many got each mark, as a phrase with no full stop.
    pub fn summary(&self) -> String {
        let mut counts = BTreeMap::new();
        for row in &self.answers {
            *counts.entry(row.mark).or_insert(0) += 1;
        }
        counts.iter().map(|(mark, count)| format!("{count} {mark}")).collect::<Vec<_>>().join(", ")
    }

    /// Writes a header, and a row for each answer.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_csv(&self, out: impl Write) -> Result<()> {
        let mut table = csv::Writer::from_writer(out);
        let number =
            |number: Option<f64>| number.map_or(String::new(), |number| ((number * 1e4).round() / 1e4).to_string());
        table.write_record(COLUMNS).map_err(failed)?;
        for row in &self.answers {
            let [steps, cost, best] = [row.steps.map(|steps| steps as f64), row.cost, row.best_cost].map(number);
            table
                .write_record([as_text(&row.file), row.mark.into(), steps, cost, best, as_text(&row.comment)])
                .map_err(failed)?;
        }
        Ok(table.flush().map_err(mazewright::Error::from)?)
    }
}

/// A spreadsheet runs a field that begins like a formula, unless an apostrophe comes first. Some split a row at `;`.
fn as_text(text: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    harmless(text).split(';').map(guarded).collect::<Vec<_>>().join(";")
}

fn failed(error: csv::Error) -> Error {
    let error = match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    mazewright::Error::from(error).into()
}
