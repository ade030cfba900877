//! Mazes from the bytes of a file.

use std::path::PathBuf;
use std::sync::Arc;

use mazewright::{Axes, OutputFormat, Point, Writer};
use mazewright_app::harmless;
use mazewright_app::read::CostRule;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::map::Map;
use crate::options::{List, Options, Value};
use crate::refusal::{Refusal, Result};
use crate::work::watched;

#[pyclass(frozen, module = "mazewright._core")]
pub(crate) struct Reading(Arc<mazewright::Reading>);

#[pymethods]
impl Reading {
    fn map(&self) -> Map {
        self.0.level().clone().into()
    }

    fn format(&self) -> &'static str {
        self.0.format().name()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(|warning| harmless(warning)).collect()
    }

    fn skipped(&self) -> Vec<String> {
        self.0.skipped().to_vec()
    }

    fn files(&self) -> Vec<PathBuf> {
        self.0.files().to_vec()
    }

    fn cells(&self, py: Python<'_>) -> Result<Option<Map>> {
        self.0.level().check_settled()?;
        let reading = self.0.clone();
        watched(py, move |_| Ok(reading.cells().map(Map::from)))
    }

    fn draw(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let reading = self.0.clone();
        watched(py, move |_| {
            let mut out = Vec::new();
            Writer::new(OutputFormat::Png).write_reading(&reading, &mut out)?;
            Ok(out)
        })
    }
}

/// From "digits", or a dict of symbols and their costs.
impl Value for Vec<CostRule> {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        let wrong = || {
            Refusal::of_value(format!("{name} must be \"digits\", or single symbols with their costs, as {{\"~\": 5}}"))
        };
        let Ok(costs) = value.cast::<PyDict>() else {
            return if String::of(name, value)? == "digits" { Ok(vec![CostRule::Digits]) } else { Err(wrong()) };
        };
        let List::<(String, u8)>(costs) = Value::of(name, &costs.items())?;
        costs
            .into_iter()
            .map(|(symbol, cost)| Ok(CostRule::Symbol(symbol.parse().map_err(|_| wrong())?, cost)))
            .collect()
    }
}

/// `path` is the file that the bytes are from, beside which any others that it names are looked for.
#[pyfunction]
pub(crate) fn read(bytes: &[u8], path: Option<PathBuf>, options: &Bound<'_, PyDict>) -> Result<Reading> {
    let mut reader = Options::read(options, |options| {
        let known = mazewright_app::read::Options {
            format: options.named("format")?,
            wall: options.get("wall")?,
            floor: options.get("floor")?,
            strict: options.or("strict", false)?,
            costs: options.or("costs", Vec::new())?,
            arrows: options.or("arrows", false)?,
            assumptions: options.list("assume")?,
            level: options.get("level")?,
            layers: options.list("layers")?,
            properties: options.list("properties")?,
            tile_ids: options.list("tile_ids")?,
        };
        Ok(known.reader().ends(options.get("start")?, options.or::<Vec<Point>>("goal", Vec::new())?))
    })?;
    let mut whose = String::new();
    if let Some(path) = path {
        whose = format!("{}: ", path.display());
        reader = reader.folder(path.parent().unwrap_or(&path));
    }
    let bytes = bytes.to_vec();
    watched(options.py(), move |_| {
        let reading = reader.read(&bytes).map_err(|error| Refusal::about(&whose, error))?;
        Ok(Reading(Arc::new(reading.in_axes(Axes::RowColumn))))
    })
}
