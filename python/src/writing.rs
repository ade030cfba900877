//! A map as the bytes of a file, with a route or a field drawn on it.

use std::io::Write;
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;
use mazewright::{Level, Moves, OutputFormat, Point};
use mazewright_app::{Endpoints, doubt, solve, write};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::map::Map;
use crate::options::{Options, Value};
use crate::refusal::Result;
use crate::route::Route;

/// Replaces a file at once, so that a failure or a power cut leaves the old one or the new, whole.
#[pyfunction]
pub(crate) fn replace_file(py: Python<'_>, path: PathBuf, contents: &[u8]) -> PyResult<()> {
    let replace =
        || AtomicWriteFile::open(&path).and_then(|mut file| file.write_all(contents).and_then(|()| file.commit()));
    py.detach(replace).map_err(|error| PyOSError::new_err((error.raw_os_error(), error.kind().to_string())))
}

/// The name of the format that a file's extension stands for.
#[pyfunction]
pub(crate) fn format_of(extension: Option<&str>) -> Result<&'static str> {
    Ok(write::format_of_extension(extension)?.name())
}

/// The name and the contents of a file that belongs beside any of this format.
#[pyfunction]
pub(crate) fn companion(format: &str) -> Result<Option<(&'static str, &'static [u8])>> {
    Ok(format.parse::<OutputFormat>()?.companion())
}

/// Whether what was written for a map gives all of it back.
#[pyfunction]
pub(crate) fn reads_back(py: Python<'_>, written: &[u8], map: &Map) -> Result<bool> {
    let written = written.to_vec();
    map.work(py, move |shared, _| Ok(write::reads_back(&written, shared.index.read().level())))
}

fn scene(level: &Level, ends: Endpoints, moves: Moves) -> Level {
    let mut request = solve::Request::default();
    request.trip.ends = ends;
    request.trip.options.unit.movement.moves = Some(moves);
    request.scene(level.clone())
}

/// `picture` is the file that the map was read from, if that is a picture.
#[pyfunction]
pub(crate) fn draw(
    map: &Map,
    route: Option<&Route>,
    picture: Option<PyBackedBytes>,
    options: &Bound<'_, PyDict>,
) -> Result<Vec<u8>> {
    let looks: write::Options = Options::read(options, Options::declared)?;
    let route = route.cloned();
    let picture = picture.map(|picture| picture.to_vec());
    map.work(options.py(), move |shared, _| {
        let index = shared.index.read();
        let level = match &route {
            Some(route) => {
                doubt::check_drawing(index.level(), Some(looks.format), looks.heat)?;
                scene(index.level(), route.ends(), route.moves)
            }
            None => {
                index.level().check_settled()?;
                index.level().clone()
            }
        };
        drop(index);
        let walk = route.as_ref().map(|route| &route.walk);
        let mut out = Vec::new();
        match picture {
            Some(picture) => looks.write_over(&picture, &level, walk, &mut out)?,
            None => looks.write(&level, walk, &mut out)?,
        }
        Ok(out)
    })
}

#[pyfunction]
pub(crate) fn draw_field(
    map: &Map,
    costs: PyReadonlyArray2<'_, f64>,
    sources: &Bound<'_, PyAny>,
    moves: &str,
    options: &Bound<'_, PyDict>,
) -> Result<Vec<u8>> {
    let looks: write::Options = Options::read(options, Options::declared)?;
    let costs: Vec<f64> = costs.as_array().iter().copied().collect();
    let ends = Endpoints { start: None, goals: Vec::<Point>::of("sources", sources)? };
    let moves = moves.parse()?;
    map.work(options.py(), move |shared, _| {
        let level = scene(shared.index.read().level(), ends, moves);
        let mut out = Vec::new();
        looks.writer(None).heat_of(&costs).write(&level, &mut out)?;
        Ok(out)
    })
}
