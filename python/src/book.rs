//! PDF booklets.

use mazewright::{Level, Phrase};
use mazewright_app::book::{Request, Section};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::map::Map;
use crate::options::{Options, Value, hyphenated};
use crate::refusal::Result;
use crate::work::watched;

impl Value for Level {
    fn of(_: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        Ok(value.cast::<Map>().map_err(PyErr::from)?.get().index(value.py()).level().clone())
    }
}

impl Value for Section {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        let given = value.cast::<PyDict>().map_err(|_| PyTypeError::new_err(format!("{name} must be dicts")))?;
        Options::read(given, |options| {
            Ok(Section {
                title: options.or("title", String::new())?,
                introduction: options.or("introduction", String::new())?,
                mazes: options.list("mazes")?,
                masks: options.list("mask")?,
                ..options.declared()?
            })
        })
    }
}

fn request(options: &mut Options<'_>) -> Result<Request> {
    let mut phrases: Vec<(Phrase, String)> = Vec::new();
    for (name, text) in options.list::<(String, String)>("words")? {
        phrases.push((hyphenated("words", &name, |name| Ok(name.parse()?))?, text));
    }
    for phrase in [Phrase::Title, Phrase::Subtitle, Phrase::Author, Phrase::Copyright] {
        if let Some(text) = options.get(phrase.name())? {
            phrases.push((phrase, text));
        }
    }
    Ok(Request {
        sections: options.list("sections")?,
        phrases,
        font: options.get::<PyBackedBytes>("font")?.map(|font| font.to_vec()),
        seed: options.or("seed", 0)?,
        ..options.declared()?
    })
}

/// Returns the PDF, the number of its pages, and its puzzles.
#[pyfunction]
pub(crate) fn book(options: &Bound<'_, PyDict>) -> Result<(Vec<u8>, usize, Vec<Map>)> {
    let request = Options::read(options, request)?;
    watched(options.py(), move |stop| {
        let edition = request.run(|_, _| stop.check())?;
        let mut pdf = Vec::new();
        edition.write(&mut pdf)?;
        Ok((pdf, edition.pages(), edition.puzzles().map(|(level, _)| level.clone().into()).collect()))
    })
}
