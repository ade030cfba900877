//! The `path` of a JSON object, such as the report of `solve`.

use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::read::syntax_error;
use crate::base::error::{Error, Result};

const FIX: &str = r#"write the route as {"path": [[X, Y], [X, Y]]}"#;

#[derive(Deserialize)]
#[serde(untagged, expecting = "an entry of the path is not a pair of whole numbers")]
enum Entry {
    Position([i64; 2]),
    Coordinate(i64),
}

/// Maze JSON calls its route the `solution`. In other JSON that can be anything.
#[derive(Deserialize)]
#[serde(untagged)]
enum Solution {
    Path(Vec<Entry>),
    Other(Holder),
}

/// Any JSON value, of which only a path is kept: its own, or else the first one inside it.
#[derive(Default)]
struct Holder(Option<Vec<Entry>>);

/// The coordinates of the path in the first JSON object of a text, with X and Y in turn.
pub(crate) fn read(text: &str) -> Result<Vec<i64>> {
    // A note or a code fence can come first. Blanks in its place keep the lines and columns of errors true.
    let (before, json) = text.split_at(text.find('{').unwrap_or(0));
    let mut blanked: String = before.chars().map(|symbol| if symbol == '\n' { symbol } else { ' ' }).collect();
    blanked.push_str(json);
    let holder = Holder::deserialize(&mut serde_json::Deserializer::from_str(&blanked))
        .map_err(|error| syntax_error(&error).with_fix(FIX))?;
    let path = holder.0.ok_or_else(|| Error::malformed("the JSON has no \"path\"").with_fix(FIX))?;
    let mut coordinates = Vec::new();
    for entry in path {
        match entry {
            Entry::Position(pair) => coordinates.extend(pair),
            Entry::Coordinate(number) => coordinates.push(number),
        }
    }
    Ok(coordinates)
}

/// By hand, because a `serde_json::Value` of a long route takes many times the memory of its text.
impl<'de> Deserialize<'de> for Holder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Holder {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(key) = members.next_key::<String>()? {
            if key == "path" {
                self.0 = Some(members.next_value()?);
            } else if key == "solution" {
                self.0 = self.0.or(match members.next_value()? {
                    Solution::Path(path) => Some(path),
                    Solution::Other(holder) => holder.0,
                });
            } else {
                self.0 = self.0.or(members.next_value::<Self>()?.0);
            }
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element::<Self>()? {
            self.0 = self.0.or(item.0);
        }
        Ok(self)
    }

    fn visit_str<E>(self, _: &str) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }
}
