//! Options and saved maps from JSON, and back.

use std::str::FromStr;

use mazewright::Point;
use mazewright_app::Error;
use mazewright_app::options::{Kind, Options, Value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::refusal::{Refusal, Result, camel_case};

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| refusal(json, &error))
}

/// The user has never seen this JSON, so a wrong value is refused by the name of its key, and not by its place.
fn refusal(json: &str, error: &serde_json::Error) -> Refusal {
    let message = error.to_string();
    let mut message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned();
    for (name, range) in [("u8", "0 to 255"), ("u16", "0 to 65535"), ("u32", "0"), ("u64", "0")] {
        message = message.replace(&format!("expected {name}"), &format!("expected a whole number from {range}"));
    }
    let before = json.get(..error.column()).filter(|_| error.line() == 1 && message.starts_with("invalid"));
    let mut keys = before.unwrap_or_default().rsplit("\":").skip(1).filter_map(|text| text.rsplit('"').next());
    match keys.find(|key| key.len() > 1 && key.starts_with(|letter: char| letter.is_ascii_alphabetic())) {
        Some(key) => Refusal::of_type(&format!("{key}: {message}")),
        None => Refusal::of_type(&message),
    }
}

/// The keys of a JSON object that are left when a call has taken its own. They must be declared options.
#[derive(Default, Deserialize)]
pub struct Declared(Map<String, Json>);

impl Declared {
    pub fn options<T: Options>(&self) -> Result<T> {
        let (mut options, declared) = (T::default(), T::declared());
        for (key, given) in self.0.iter().filter(|(_, given)| !given.is_null()) {
            let Some(option) = declared.iter().find(|option| camel_case(option.name) == *key) else {
                let names: Vec<String> = declared.iter().map(|option| camel_case(option.name)).collect();
                return Err(Refusal::of_type(&format!("there is no option {key:?}; some are {}", names.join(", "))));
            };
            let value = value(option.kind, given);
            options.set(
                option.name,
                value.map_err(|wanted| Refusal::of_type(&format!("{key} must be {wanted}, not {given}")))?,
            )?;
        }
        Ok(options)
    }
}

/// The error is what the value should have been.
fn value(kind: Kind, given: &Json) -> Result<Value, &'static str> {
    let text = |json: &Json| json.as_str().map(str::to_owned).or(json.as_number().map(ToString::to_string));
    let numbers = || Vec::<u32>::deserialize(given).ok();
    match (kind, given) {
        (Kind::Flag, _) => given.as_bool().map(Value::Flag).ok_or("true or false"),
        (Kind::Number(u64::MAX), Json::String(digits)) => {
            digits.parse().map(Value::Number).map_err(|_| "a whole number from 0")
        }
        (Kind::Number(most), _) => {
            given.as_u64().filter(|&number| number <= most).map(Value::Number).ok_or("a whole number from 0")
        }
        (Kind::Real, _) => given.as_f64().map(Value::Real).ok_or("a number"),
        (Kind::Numbers, _) => numbers().map(Value::Numbers).ok_or("a list of whole numbers from 0"),
        (Kind::Range, _) => <[u32; 2]>::deserialize(given)
            .map(|[least, most]| Value::Range(least..=most))
            .map_err(|_| "two whole numbers"),
        (Kind::Text(_), _) => text(given).map(Value::Text).ok_or("a string"),
        (Kind::Texts(_), Json::Array(items)) => {
            items.iter().map(text).collect::<Option<_>>().map(Value::Texts).ok_or("a list of strings")
        }
        (Kind::Texts(_), Json::Object(table)) => {
            Ok(Value::Texts(table.iter().map(|(key, value)| format!("{key}={value}")).collect()))
        }
        (Kind::Texts(_), _) => text(given).map(|text| Value::Texts(vec![text])).ok_or("a list of strings"),
        (Kind::Positions | Kind::Profile, _) => Err("left out"),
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
