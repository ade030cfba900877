//! PDF booklets.

use mazewright::{Level, Phrase};
use mazewright_app::book::{Length, Request, Section};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyDict};

use crate::map::Map;
use crate::options::{Named, Options, Value};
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
        let usual = Section::default();
        Options::read(given, |options| {
            let shapes: Vec<_> = options.list("shape")?.into_iter().map(|Named(shape)| shape).collect();
            Ok(Section {
                title: options.or("title", usual.title)?,
                introduction: options.or("introduction", usual.introduction)?,
                mazes: options.list("mazes")?,
                count: options.or("count", usual.count)?,
                difficulty: options.named("difficulty")?.unwrap_or(usual.difficulty),
                shapes: if shapes.is_empty() { usual.shapes } else { shapes },
                masks: options.list("mask")?,
                designed: options.or("designed", usual.designed)?,
                weave: options.or("weave", usual.weave)?,
                style: options.named("style")?.unwrap_or(usual.style),
                per_page: options.or("per_page", usual.per_page)?,
            })
        })
    }
}

/// A length, or True for the usual one.
struct Bleed(Length);

impl Value for Bleed {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        match value.cast::<PyBool>() {
            Ok(is_wanted) => Ok(Self(if is_wanted.is_true() { Length::USUAL_BLEED } else { Length(0.0) })),
            Err(_) => Ok(Self(Named::of(name, value)?.0)),
        }
    }
}

fn request(options: &mut Options<'_>) -> Result<Request> {
    let usual = Request::default();
    let words: Vec<(Named<Phrase>, String)> = options.list("words")?;
    let mut phrases: Vec<(Phrase, String)> = words.into_iter().map(|(Named(phrase), text)| (phrase, text)).collect();
    for phrase in [Phrase::Title, Phrase::Subtitle, Phrase::Author, Phrase::Copyright] {
        if let Some(text) = options.get(phrase.name())? {
            phrases.push((phrase, text));
        }
    }
    Ok(Request {
        sections: options.list("sections")?,
        phrases,
        ink: options.named("ink")?.unwrap_or(usual.ink),
        paper: options.named("paper")?.unwrap_or(usual.paper),
        margin: options.named("margin")?,
        gutter: options.named("gutter")?,
        bleed: options.or("bleed", Bleed(usual.bleed))?.0,
        cover: options.or("cover", usual.cover)?,
        title_page: options.or("title_page", usual.title_page)?,
        answers_per_page: options.get("answers_per_page")?,
        font: options.get::<PyBackedBytes>("font")?.map(|font| font.to_vec()),
        seed: options.or("seed", usual.seed)?,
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
