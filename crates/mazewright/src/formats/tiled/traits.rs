//! The class and the true-or-false properties of a tile, an object or a layer.

use std::collections::BTreeMap;

use super::element::Element;
use crate::formats::editor::blocker::Blocker;
use crate::formats::editor::words::{is_collision, is_passage};

#[derive(Clone, Default)]
pub(super) struct Traits {
    pub(super) class: String,
    /// By name. A property inside another goes by its own name. `None` is a value that is neither true nor false.
    pub(super) flags: BTreeMap<String, Option<bool>>,
}

fn truth(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}

impl Traits {
    /// These traits, with whatever an element says in place of them.
    pub(super) fn overridden_by(mut self, element: &Element) -> Self {
        if !element.class().is_empty() {
            self.class = element.class().into();
        }
        let mut waiting: Vec<&Element> = element.all("properties").collect();
        while let Some(properties) = waiting.pop() {
            for property in properties.all("property") {
                match property.first("properties") {
                    Some(members) => waiting.push(members),
                    None => drop(self.flags.insert(property.get("name").into(), truth(property.get("value")))),
                }
            }
        }
        self
    }

    pub(super) fn meets(&self, blocker: &Blocker) -> bool {
        match blocker {
            Blocker::Property(name, wanted) => {
                self.flags.get(name) == Some(&Some(*wanted)) || *wanted && self.class == *name
            }
            Blocker::Class(name) => self.class == *name,
            _ => false,
        }
    }

    /// The properties that would block, where `is_named` knows the names of those that block when true.
    pub(super) fn blocking_properties(&self, is_named: fn(&str) -> bool) -> impl Iterator<Item = Blocker> {
        self.flags.iter().filter_map(move |(name, &value)| {
            let blocks = if value? { is_named(name) } else { is_passage(name) };
            blocks.then(|| Blocker::Property(name.clone(), value == Some(true)))
        })
    }

    /// Whether a property says outright that it does not block, and none says that it does.
    pub(super) fn is_passable(&self) -> bool {
        let lets_through = |(name, &value): (&String, &Option<bool>)| match value {
            Some(true) => is_passage(name),
            Some(false) => is_collision(name),
            None => false,
        };
        self.flags.iter().any(lets_through) && self.blocking_properties(is_collision).next().is_none()
    }
}
