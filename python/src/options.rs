//! Keyword arguments as typed values. A wrong one is refused by its name.

use mazewright::{Direction, Point, Profile};
use mazewright_app::options::{self as declared, Declared, Kind};
use mazewright_app::parse;
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyString};

use crate::refusal::{Refusal, Result};

/// What an argument can be turned into.
pub(crate) trait Value: Sized {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self>;
}

fn complaint(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> String {
    let shown = value.repr().map_or_else(|_| "this".into(), |text| text.to_string_lossy().into_owned());
    format!("{name} must be {wanted}, not {shown:.60}")
}

fn wrong_type(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> Refusal {
    PyTypeError::new_err(complaint(name, wanted, value)).into()
}

macro_rules! whole_numbers {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
                value.extract().map_err(|_| {
                    let wanted = format!("a whole number from 0 to {}", Self::MAX);
                    if value.hasattr("__float__").unwrap_or(false) {
                        Refusal::of_value(complaint(name, &wanted, value))
                    } else {
                        wrong_type(name, &wanted, value)
                    }
                })
            }
        }
    )+};
}

whole_numbers!(u8, u16, u32, u64);

impl Value for bool {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        value.extract().map_err(|_| wrong_type(name, "True or False", value))
    }
}

impl Value for f64 {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        value.extract().map_err(|_| wrong_type(name, "a number", value))
    }
}

/// A number counts as its text, so that `moves=8` is `moves="8"`.
impl Value for String {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        if !value.is_instance_of::<PyString>() && !value.hasattr("__float__")? {
            return Err(wrong_type(name, "a str", value));
        }
        Ok(value.str()?.to_cow()?.into_owned())
    }
}

impl Value for PyBackedBytes {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        value.extract().map_err(|_| wrong_type(name, "bytes", value))
    }
}

impl<A: Value, B: Value> Value for (A, B) {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        let pair: [Bound<'_, PyAny>; 2] = value.extract().map_err(|_| wrong_type(name, "a pair", value))?;
        Ok((A::of(name, &pair[0])?, B::of(name, &pair[1])?))
    }
}

/// A row and a column.
pub(crate) type Position = (u32, u32);

pub(crate) fn point((row, column): Position) -> Point {
    Point::new(column, row)
}

pub(crate) fn position(at: Point) -> Position {
    (at.y, at.x)
}

impl Value for Point {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        Ok(point(value.extract().map_err(|_| wrong_type(name, "a (row, column) pair", value))?))
    }
}

/// From an (N, 2) array of `uint32`.
impl Value for Vec<Point> {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        let wrong = || wrong_type(name, "an array of positions", value);
        let array: PyReadonlyArray2<'_, u32> = value.extract().map_err(|_| wrong())?;
        let pairs = array.as_slice().map_err(|_| wrong())?.as_chunks().0;
        Ok(pairs.iter().map(|&[row, column]| point((row, column))).collect())
    }
}

impl Value for Direction {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        hyphenated(name, &String::of(name, value)?, parse::direction)
    }
}

impl<T: Value> Value for Option<T> {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        if value.is_none() { Ok(None) } else { T::of(name, value).map(Some) }
    }
}

/// From the costs by kind: those of open tiles and of walls, and then those of steps and of links.
impl Value for Profile {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        type ByKind<T> = List<(u8, T)>;
        type Parts = ((ByKind<u16>, ByKind<u16>), (ByKind<Option<u16>>, ByKind<Option<u32>>));
        let ((costs, walls), (steps, links)): Parts = Value::of(name, value)?;
        let profile = costs.0.into_iter().fold(Profile::new(), |profile, (kind, cost)| profile.cost(kind, cost));
        let profile = walls.0.into_iter().fold(profile, |profile, (kind, cost)| profile.through(kind, cost));
        let profile = steps.0.into_iter().fold(profile, |profile, (kind, cost)| profile.step(kind, cost));
        Ok(links.0.into_iter().fold(profile, |profile, (kind, cost)| profile.link(kind, cost)))
    }
}

/// The items of anything that has some. A text, or anything else, is the one item.
pub(crate) struct List<T>(pub(crate) Vec<T>);

impl<T: Value> Value for List<T> {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        if value.is_instance_of::<PyString>() || value.len().is_err() {
            return Ok(Self(vec![T::of(name, value)?]));
        }
        Ok(Self(value.try_iter()?.map(|item| T::of(name, &item?)).collect::<Result<_>>()?))
    }
}

/// Python's habit is an underscore, where the names have a hyphen.
pub(crate) fn hyphenated<T>(
    name: &str,
    text: &str,
    mut parse: impl FnMut(&str) -> mazewright_app::Result<T>,
) -> Result<T> {
    let parsed = parse(text).or_else(|error| parse(&text.replace('_', "-")).map_err(|_| error));
    parsed.map_err(|error| Refusal::about(&format!("{name}: "), error))
}

fn set(options: &mut impl declared::Options, name: &str, kind: Kind, given: &Bound<'_, PyAny>) -> Result<()> {
    let value = match kind {
        Kind::Flag => declared::Value::Flag(Value::of(name, given)?),
        Kind::Number(u64::MAX) => declared::Value::Number(Value::of(name, given)?),
        Kind::Number(_) => declared::Value::Number(u32::of(name, given)?.into()),
        Kind::Numbers => declared::Value::Numbers(List::of(name, given)?.0),
        Kind::Real => declared::Value::Real(Value::of(name, given)?),
        Kind::Range => declared::Value::Range(Value::of(name, given).map(|(least, most)| least..=most)?),
        Kind::Positions => declared::Value::Positions(Value::of(name, given)?),
        Kind::Profile => declared::Value::Profile(Value::of(name, given)?),
        Kind::Texts(_) => declared::Value::Texts(match given.cast::<PyDict>() {
            Ok(table) => {
                let List::<(String, String)>(pairs) = Value::of(name, &table.items())?;
                pairs.into_iter().map(|(key, value)| format!("{key}={value}")).collect()
            }
            Err(_) => List::of(name, given)?.0,
        }),
        Kind::Text(_) => {
            return hyphenated(name, &String::of(name, given)?, |text| {
                options.set(name, declared::Value::Text(text.into()))
            });
        }
    };
    options.set(name, value).map_err(|error| Refusal::about(&format!("{name}: "), error))
}

/// The keyword arguments of one call. `None` counts as left out.
pub(crate) struct Options<'py> {
    given: Vec<(String, Bound<'py, PyAny>)>,
    known: Vec<&'static str>,
    declared: fn() -> Vec<Declared>,
}

impl<'py> Options<'py> {
    /// Gives them to `take`, and refuses any that it did not ask for.
    pub(crate) fn read<T>(given: &Bound<'py, PyDict>, take: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let given = given.iter().map(|(key, value)| Ok((key.extract()?, value))).collect::<PyResult<_>>()?;
        let mut options = Self { given, known: Vec::new(), declared: Vec::new };
        let taken = take(&mut options)?;
        if let Some((key, _)) = options.given.iter().find(|(key, _)| !options.known.contains(&key.as_str())) {
            let names: Vec<&str> = (options.declared)().iter().map(|option| option.name).chain(options.known).collect();
            let message = format!("there is no option {key:?}; the options are {}", names.join(", "));
            return Err(PyTypeError::new_err(message).into());
        }
        Ok(taken)
    }

    pub(crate) fn get<T: Value>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.known.push(name);
        let found = self.given.iter().find(|(key, value)| key == name && !value.is_none());
        found.map(|(_, value)| T::of(name, value)).transpose()
    }

    pub(crate) fn or<T: Value>(&mut self, name: &'static str, usual: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(usual))
    }

    pub(crate) fn list<T: Value>(&mut self, name: &'static str) -> Result<Vec<T>> {
        Ok(self.get(name)?.map(|List(items)| items).unwrap_or_default())
    }

    /// Takes those of a declared set.
    pub(crate) fn declared<T: declared::Options>(&mut self) -> Result<T> {
        self.declared = T::declared;
        let mut options = T::default();
        for (name, value) in std::mem::take(&mut self.given) {
            match T::kind_of(&name) {
                None => self.given.push((name, value)),
                Some(_) if value.is_none() => {}
                Some(kind) => set(&mut options, &name, kind, &value)?,
            }
        }
        Ok(options)
    }

    /// 0 stands for every core.
    pub(crate) fn threads(&mut self) -> Result<usize> {
        match self.get::<u16>("threads")? {
            None => Ok(0),
            Some(threads @ 1..=1024) => Ok(threads.into()),
            Some(_) => Err(Refusal::of_value("threads must be from 1 to 1024, or None for every core")),
        }
    }
}
