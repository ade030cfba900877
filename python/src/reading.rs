//! Mazes from the bytes of a file.

use std::path::PathBuf;
use std::sync::Arc;

use mazewright::{Axes, OutputFormat, Point, Writer};
use mazewright_app::harmless;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::map::Map;
use crate::options::Options;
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

/// `path` is the file that the bytes are from, beside which any others that it names are looked for.
#[pyfunction]
pub(crate) fn read(bytes: &[u8], path: Option<PathBuf>, options: &Bound<'_, PyDict>) -> Result<Reading> {
    let mut reader = Options::read(options, |options| {
        let known: mazewright_app::read::Options = options.declared()?;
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
