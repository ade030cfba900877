//! What a tile, an object, an entity or a layer says of itself.

use std::collections::BTreeMap;

use super::blocker::{Blocker, Blockers};
use super::words::{Sense, Words, is_one_sided, is_passage};

/// The value of a property that has such a name is as good as a class.
const KINDS: &str = "type kind class tag category terrain material surface tile";

#[derive(Clone, Default)]
pub(in crate::formats) struct Traits {
    pub(in crate::formats) class: String,
    /// Other names that it goes by.
    pub(in crate::formats) tags: Vec<String>,
    /// By name. A property inside another goes by its own name.
    pub(in crate::formats) own: BTreeMap<String, String>,
    /// The properties of its class, which its own override.
    pub(in crate::formats) defaults: BTreeMap<String, String>,
}

/// `None` for a value that is neither true nor false.
pub(in crate::formats) fn truth(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" | "full" | "all" | "solid" | "wall" | "block" | "blocked" => Some(true),
        "false" | "0" | "no" | "off" | "none" | "empty" | "-1" => Some(false),
        _ => None,
    }
}

impl Traits {
    /// Each property that has a value.
    pub(in crate::formats) fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        let inherited = self.defaults.iter().filter(|(name, _)| !self.own.contains_key(*name));
        let all = self.own.iter().chain(inherited).map(|(name, value)| (name.as_str(), value.trim()));
        all.filter(|(_, value)| !value.is_empty())
    }

    /// Its class, its tags, and what a property such as `type` or `terrain` calls it.
    pub(in crate::formats) fn labels(&self) -> impl Iterator<Item = &str> {
        let kinds = self.properties().filter(|(name, _)| Words::of(name).are_all_in(&[KINDS])).map(|(_, value)| value);
        [&self.class].into_iter().chain(&self.tags).map(String::as_str).chain(kinds).filter(|label| !label.is_empty())
    }

    /// Whether it has a property or a label of this name.
    pub(in crate::formats) fn mentions(&self, name: &str) -> bool {
        self.own.contains_key(name) || self.defaults.contains_key(name) || self.labels().any(|label| label == name)
    }

    pub(in crate::formats) fn meets(&self, blockers: &Blockers) -> bool {
        let by_property = |(name, value): (&str, &str)| {
            blockers.contains(&match truth(value) {
                Some(truth) => Blocker::Property(name.into(), truth),
                None => Blocker::Value(name.into(), value.into()),
            })
        };
        let by_label = |label: &str| {
            blockers.contains(&Blocker::Property(label.into(), true))
                || blockers.contains(&Blocker::Class(label.into())) && !self.is_passable()
        };
        self.properties().any(by_property) || self.labels().any(by_label)
    }

    /// Each of its properties and labels that blocks or may block, with what it says.
    pub(in crate::formats) fn claims(&self) -> Vec<(Blocker, Sense)> {
        let mut claims: Vec<_> = self.properties().filter_map(|(name, value)| claim(name, value)).collect();
        if !self.is_passable() {
            let labels = self.labels().map(|label| (Blocker::Class(label.into()), Sense::of(label)));
            claims.extend(labels.filter(|(_, sense)| sense.may_block()));
        }
        claims
    }

    /// The most that it says for a wall, or else for floor.
    pub(in crate::formats) fn sense(&self) -> Sense {
        let claimed = self.claims().into_iter().map(|(_, sense)| sense).min();
        let stated = claimed.or_else(|| self.is_passable().then_some(Sense::Passage));
        stated.or_else(|| self.labels().map(Sense::of).min()).unwrap_or(Sense::Unknown)
    }

    /// Whether a property says outright that it does not block, and none says that it does.
    pub(in crate::formats) fn is_passable(&self) -> bool {
        let denies = |(name, value): (&str, &str)| {
            truth(value) == Some(false) && Sense::of(name) == Sense::Collision && !is_one_sided(name)
        };
        let blocks = |(name, value)| claim(name, value).is_some_and(|(_, sense)| sense == Sense::Collision);
        (self.is_walkable() || self.properties().any(denies)) && !self.properties().any(blocks)
    }

    /// Whether a property says that it is there to be walked on, which is more than that it does not block.
    pub(in crate::formats) fn is_walkable(&self) -> bool {
        self.properties().any(|(name, value)| truth(value) == Some(true) && is_passage(name) && !is_one_sided(name))
    }
}

/// What a property says for a wall, if anything.
fn claim(name: &str, value: &str) -> Option<(Blocker, Sense)> {
    let is_inverse = is_passage(name);
    let sense = if is_inverse { Sense::Collision } else { Sense::of(name) };
    match truth(value) {
        Some(truth) if truth != is_inverse && sense.may_block() => {
            let is_partial = sense == Sense::Collision && is_one_sided(name);
            Some((Blocker::Property(name.into(), truth), if is_partial { Sense::OneSided } else { sense }))
        }
        None if sense <= Sense::Hazard => Some((Blocker::Value(name.into(), value.into()), Sense::Hazard)),
        _ => None,
    }
}
