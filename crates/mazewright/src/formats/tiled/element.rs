//! A Tiled file as a tree, in the terms of its XML form.

use std::str::FromStr;

use crate::base::error::{Error, Place, Result};
use crate::formats::lines::excerpt;

/// No map nests deeper, and the limit bounds whatever walks the tree.
pub(super) const DEEPEST: usize = 128;

#[derive(Clone, Default)]
pub(super) struct Element {
    pub(super) tag: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    pub(super) text: String,
    /// A layer's tiles, where they are listed one by one.
    pub(super) ids: Vec<u32>,
    pub(super) line: Option<usize>,
}

pub(super) fn damaged(cause: impl Into<String>) -> Error {
    Error::malformed(cause).with_fix("save the map again from Tiled")
}

impl Element {
    pub(super) fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    /// An attribute, which is empty if it is left out.
    pub(super) fn get(&self, key: &str) -> &str {
        self.attributes.iter().find(|(known, _)| known == key).map_or("", |(_, value)| value)
    }

    /// A number, which is 0 if it is left out.
    pub(super) fn number<T: FromStr + Default>(&self, key: &str) -> Result<T> {
        match self.get(key) {
            "" => Ok(T::default()),
            value => match value.parse() {
                Ok(number) if value.parse().is_ok_and(f64::is_finite) => Ok(number),
                _ => Err(self.locate(damaged(format!("the {key} of a {} cannot be {}", self.tag, excerpt(value))))),
            },
        }
    }

    pub(super) fn pair<T: FromStr + Default>(&self, first: &str, second: &str) -> Result<[T; 2]> {
        Ok([self.number(first)?, self.number(second)?])
    }

    /// Tiled 1.9 alone calls it `class` on tiles and objects.
    pub(super) fn class(&self) -> &str {
        if self.get("class").is_empty() { self.get("type") } else { self.get("class") }
    }

    pub(super) fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(super) fn first(&self, tag: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        match self.line {
            Some(line) => error.at(Place::Line(line)),
            None => error,
        }
    }
}
