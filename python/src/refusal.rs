//! Errors as Python's exceptions, with rows first and Python's names for the options.

use mazewright::{Axes, ErrorKind, Setting};
use mazewright_app::{Cause, Error, harmless};
use pyo3::PyErr;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyValueError};

pyo3::import_exception!(mazewright._doubt, DoubtError);

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

/// It can be made without the GIL.
pub(crate) struct Refusal(PyErr);

impl Refusal {
    pub(crate) fn of_value(message: impl Into<String>) -> Self {
        Self(PyValueError::new_err(message.into()))
    }

    /// `whose` goes before the cause, to say which of several things it is about.
    pub(crate) fn about(whose: &str, error: impl Into<Error>) -> Self {
        let error = error.into();
        let assumptions = error.assumptions();
        let advice = error.advice(Axes::RowColumn, keyword).map_or_else(String::new, |advice| format!("; {advice}"));
        let mut message = format!("{whose}{}", error.describe(Axes::RowColumn));
        let choices: Vec<String> = assumptions.iter().map(|assumption| format!("assume={assumption:?}")).collect();
        message += &match error.options() {
            _ if choices.is_empty() => advice,
            options if options == [Setting::Assume] => format!("; read it with {}", choices.join(" or ")),
            options if options.contains(&Setting::Assume) => advice,
            _ => format!("{advice}, or read it with {}", choices.join(" or ")),
        };
        if error.shows_in_reading() {
            message += "; save_reading(\"seen.png\") shows what was read";
        }
        let message = harmless(&message);
        match error.cause() {
            Cause::Library(error) if error.kind() == ErrorKind::OffMap => Self(PyIndexError::new_err(message)),
            _ if assumptions.is_empty() => Self::of_value(message),
            _ => Self(DoubtError::new_err((message, assumptions.to_vec()))),
        }
    }

    pub(crate) fn out_of_memory(what: &str) -> Self {
        Self(PyMemoryError::new_err(format!("there is not enough memory for {what}; ask for less at a time")))
    }
}

fn keyword(setting: Setting) -> String {
    match setting {
        Setting::From => "start=".into(),
        Setting::To => "goal=".into(),
        Setting::Size => "rows=, columns=".into(),
        Setting::Cost => "costs=".into(),
        Setting::Stroke => "strokes=".into(),
        Setting::Layer => "layers=".into(),
        Setting::Property => "properties=".into(),
        Setting::Link => "add_link()".into(),
        Setting::Waypoints => "waypoints()".into(),
        other => format!("{}=", other.name().replace('-', "_")),
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::about("", error)
    }
}

impl From<mazewright::Error> for Refusal {
    fn from(error: mazewright::Error) -> Self {
        Self::about("", error)
    }
}

impl From<PyErr> for Refusal {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        refusal.0
    }
}
