//! Options and saved maps from JSON, and back.

use std::str::FromStr;

use mazewright::Point;
use mazewright_app::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::refusal::{Refusal, Result};

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| refusal(json, &error))
}

/// The user has never seen this JSON, so a wrong value is refused by the name of its key, and not by its place.
fn refusal(json: &str, error: &serde_json::Error) -> Refusal {
    let message = error.to_string();
    let mut message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned();
    for (name, range) in [("u8", "0 to 255"), ("u32", "0"), ("u64", "0")] {
        message = message.replace(&format!("expected {name}"), &format!("expected a whole number from {range}"));
    }
    let before = json.get(..error.column()).filter(|_| error.line() == 1 && message.starts_with("invalid"));
    let mut keys = before.unwrap_or_default().rsplit("\":").skip(1).filter_map(|text| text.rsplit('"').next());
    match keys.find(|key| key.len() > 1 && key.starts_with(|letter: char| letter.is_ascii_alphabetic())) {
        Some(key) => Refusal::of_type(&format!("{key}: {message}")),
        None => Refusal::of_type(&message),
    }
}

pub fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Refusal::of_value(&error.to_string()))
}

/// Something that the program's flags take as text too.
pub fn named<T: FromStr<Err: Into<Error>>>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(|name| name.parse().map_err(|error: T::Err| error.into().into())).transpose()
}

/// It comes as text, since a number would lose those past 2^53.
pub fn seed(text: &str) -> Result<u64> {
    text.parse()
        .map_err(|_| Refusal::of_value(&format!("the seed must be a whole number from 0 to 2^64 - 1, not {text}")))
}

/// From a flat array of x and y.
pub fn points(numbers: &[u32]) -> Vec<Point> {
    numbers.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect()
}

pub fn flat(points: impl IntoIterator<Item = Point>) -> Vec<u32> {
    points.into_iter().flat_map(|at| [at.x, at.y]).collect()
}
