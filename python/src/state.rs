//! What goes into a pickle: the library's saved forms, which carry their versions, as JSON.

use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::refusal::{Refusal, Result};

/// What `__reduce__` returns: a function, and what to call it with.
pub(crate) type Recipe<'py> = (Bound<'py, PyAny>, (Vec<u8>,));

/// Pickles hold the name of the `loader`, so it can never change.
pub(crate) fn recipe<'py>(py: Python<'py>, loader: &str, saved: Vec<u8>) -> Result<Recipe<'py>> {
    Ok((py.import("mazewright._core")?.getattr(loader)?, (saved,)))
}

pub(crate) fn save(value: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(|error| Refusal::of_value(format!("this cannot be pickled: {error}")))
}

pub(crate) fn load<T: DeserializeOwned>(state: &[u8]) -> Result<T> {
    serde_json::from_slice(state).map_err(|error| Refusal::of_value(format!("the pickle cannot be loaded: {error}")))
}
