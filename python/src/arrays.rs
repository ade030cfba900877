//! Results as NumPy arrays.

use mazewright::Point;
use mazewright_app::Size;
use numpy::ndarray::{Array, IntoDimension};
use numpy::{Element, IntoPyArray, PyArray, PyArray2};
use pyo3::prelude::*;

use crate::refusal::{Refusal, Result};

/// An (N, 2) array of rows and columns.
pub(crate) type Positions<'py> = Bound<'py, PyArray2<i64>>;
pub(crate) type Plane<'py, T> = Bound<'py, PyArray2<T>>;

pub(crate) fn pair(at: Point) -> [i64; 2] {
    [at.y.into(), at.x.into()]
}

pub(crate) fn positions<'py>(py: Python<'py>, points: &[Point]) -> Positions<'py> {
    let pairs: Vec<[i64; 2]> = points.iter().copied().map(pair).collect();
    shaped(py, [points.len(), 2], pairs.into_flattened())
}

pub(crate) fn plane<T: Element>(py: Python<'_>, size: Size, values: Vec<T>) -> Plane<'_, T> {
    shaped(py, [size.height as usize, size.width as usize], values)
}

/// The array takes the values over, with no copy.
pub(crate) fn shaped<T: Element, S: IntoDimension>(
    py: Python<'_>,
    shape: S,
    values: Vec<T>,
) -> Bound<'_, PyArray<T, S::Dim>> {
    Array::from_shape_vec(shape, values).expect("the caller made one value for each place").into_pyarray(py)
}

/// One value for each tile. A lack of memory is an exception, where `vec!` would end the interpreter.
pub(crate) fn filled<T: Clone>(size: Size, value: T) -> Result<Vec<T>> {
    let length = size.width as usize * size.height as usize;
    let mut values = room_for(length, "an array of the whole map")?;
    values.resize(length, value);
    Ok(values)
}

pub(crate) fn room_for<T>(length: usize, what: &str) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(length).map_err(|_| Refusal::out_of_memory(what))?;
    Ok(values)
}

/// Where a tile's value lies among those of a plane.
pub(crate) fn offset(size: Size, at: Point) -> usize {
    at.y as usize * size.width as usize + at.x as usize
}
