//! Judging a route or an order of visits that someone else found, and marking a class's answers.

pub mod marks;
pub mod visits;

use mazewright::{Axes, Cost, Fault, Level, Point, Reader, Verdict};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::error::{Input, Result, Within};
use crate::requests::readings::same_in_each_reading;
use crate::values::{Endpoints, Movement, shown};
use crate::words::counted;

const NOWHERE: Point = Point::new(u32::MAX / 2, u32::MAX / 2);

/// The question that a route should answer.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The ends.
    pub ends: Endpoints,
    /// The moves.
    pub movement: Movement,
}

/// Whether a route is legal and shortest.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The library's verdict.
    pub verdict: Verdict,
    /// The moves of the route, legal or not.
    pub steps: usize,
    /// The first position that is wrong, as `[x, y]`. A step off the top or the left gives -1.
    pub wrong_position: Option<[i32; 2]>,
    /// The verdict with each position read as row and column, if the route is legal only that way.
    pub row_column: Option<Verdict>,
    scale: f64,
}

impl Request {
    /// Judges a route that is written as positions, as moves, as the JSON of a solve, or into the maze itself.
    ///
    /// # Errors
    /// If the text is no route, the verdict depends on how the map is read, and as [`run`](Self::run).
    pub fn run_on_text(&self, level: &Level, text: &[u8]) -> Result<Report> {
        same_in_each_reading(&self.ends.apply(level.clone()), |level| self.judge(level, text))
    }

    fn judge(&self, level: &Level, text: &[u8]) -> Result<Report> {
        // A fault of the map comes first, since the route could not be read without its ends and its moves.
        level
            .query()
            .and_then(|query| query.moves(self.movement.on(level)).budget(0).solve(level))
            .within(Input::Map)?;
        let start = level.start().unwrap_or_default();
        let route = Reader::new().read_route_on(level, self.movement.on(level), text, start).within(Input::Route)?;
        let mut report = self.run(level, &route)?;
        if !report.is_legal() && positions_in(text).is_ok_and(|positions| positions == route) {
            report.row_column =
                Some(self.run(level, &transposed(&route))?.verdict).filter(|verdict| verdict.fault.is_none());
        }
        Ok(report)
    }

    /// Judges a route that is given as every position on it.
    ///
    /// # Errors
    /// If the route is empty, or an end is missing, off the map or in a wall.
    pub fn run(&self, level: &Level, route: &[Point]) -> Result<Report> {
        let query = self.ends.query(level).within(Input::Map)?.moves(self.movement.on(level));
        let verdict = query.check(level, route).within(if route.is_empty() { Input::Route } else { Input::Map })?;
        // A step off the top or the left has wrapped round.
        let signed = |at: Point| [at.x.cast_signed(), at.y.cast_signed()];
        let wrong_position = verdict.fault.map(|(index, _)| signed(route[index]));
        Ok(Report { verdict, steps: route.len() - 1, wrong_position, row_column: None, scale: level.scale() })
    }
}

/// The positions that a text lists. Moves are followed from [`NOWHERE`], so they never pass for positions.
fn positions_in(text: &[u8]) -> mazewright::Result<Vec<Point>> {
    Reader::new().read_route(text, NOWHERE)
}

fn transposed(positions: &[Point]) -> Vec<Point> {
    positions.iter().map(|at| Point::new(at.y, at.x)).collect()
}

impl Report {
    /// Whether every step is legal, and the last reaches a goal.
    pub fn is_legal(&self) -> bool {
        self.verdict.fault.is_none()
    }

    fn unscaled(&self, cost: Cost) -> f64 {
        cost.to_f64() / self.scale
    }

    /// What is wrong, as a phrase with no full stop.
    pub fn reason(&self, axes: Axes) -> Option<String> {
        let (_, fault) = self.verdict.fault?;
        let [x, y] = self.wrong_position?;
        Some(match axes {
            Axes::XY => format!("({x},{y}) {fault}"),
            Axes::RowColumn => format!("({y},{x}) {fault}"),
        })
    }

    /// The verdict in a sentence or a few.
    pub fn summary(&self, axes: Axes) -> String {
        let steps = counted(self.steps, "step");
        let reason = self.reason(axes).unwrap_or_default();
        if let Some(verdict) = self.row_column {
            let as_meant = Self { verdict, wrong_position: None, row_column: None, ..*self };
            return format!(
                "Not legal as X,Y: {reason}. It seems to be written as row,column. {}",
                as_meant.summary(axes)
            );
        }
        let cost = shown(self.verdict.cost, self.scale);
        match (self.verdict.fault, self.verdict.best) {
            (Some((_, Fault::WrongEnd)), _) => format!("Not a solution: all {steps} are legal, but {reason}."),
            (Some((index, _)), _) => format!("Not legal: at step {index}, {reason}."),
            (None, Some(best)) if best != self.verdict.cost => {
                let best = shown(best, self.scale);
                format!("Legal, but not shortest: {steps} at a cost of {cost}, and the best costs {best}.")
            }
            (None, _) => format!("Legal and shortest: {steps} at a cost of {cost}."),
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_struct("Report", 9)?;
        report.serialize_field("best_cost", &self.verdict.best.map(|cost| self.unscaled(cost)))?;
        report.serialize_field("cost", &self.is_legal().then(|| self.unscaled(self.verdict.cost)))?;
        report.serialize_field("legal", &self.is_legal())?;
        report.serialize_field("reason", &self.reason(Axes::XY))?;
        report.serialize_field("shortest", &self.verdict.is_shortest())?;
        report.serialize_field("steps", &self.steps)?;
        report.serialize_field("wrong_position", &self.wrong_position)?;
        report.serialize_field("wrong_step", &self.verdict.fault.map(|(index, _)| index))?;
        report.serialize_field("row_column", &self.row_column.is_some())?;
        report.end()
    }
}
