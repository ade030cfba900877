//! The names of a start and of a goal.

use super::words::{Words, without_number};
use crate::formats::ends::End;
use crate::formats::lines::plain;

const STARTS: [&str; 7] = ["start", "startpoint", "startingpoint", "player", "playerstart", "playerspawn", "entrance"];
const SPAWNS: [&str; 2] = ["spawn", "spawnpoint"];
const HEROES: [&str; 4] = ["hero", "heroine", "herostart", "herospawn"];
const GOALS: [&str; 5] = ["goal", "exit", "finish", "end", "endpoint"];
const FOES: &str = "enemy enemies monster mob boss bosses foe";
const BYSTANDERS: &str = "npc item pickup loot coin";

/// How surely a name is that of an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::formats) enum Naming {
    Plain,
    /// Anything may spawn.
    Spawn,
    /// Such as "Hero" and "exit2". It counts where there is no plain name.
    Loose,
}

pub(in crate::formats) fn end_of(name: &str) -> Option<(End, Naming)> {
    let exact = |name: &str| match plain(name).as_str() {
        name if STARTS.contains(&name) => Some((End::Start, Naming::Plain)),
        name if SPAWNS.contains(&name) => Some((End::Start, Naming::Spawn)),
        name if HEROES.contains(&name) => Some((End::Start, Naming::Loose)),
        name if GOALS.contains(&name) => Some((End::Goal, Naming::Plain)),
        _ => None,
    };
    exact(name).or_else(|| Some((exact(without_number(name))?.0, Naming::Loose)))
}

/// Whether a start of this name is someone else's, by the other names that it and its layers have.
pub(in crate::formats) fn is_for_others<'a>(name: &str, mut context: impl Iterator<Item = &'a str>) -> bool {
    let own = Words::of(name);
    let is_foreign = |words: Words| words.has(FOES) || own.has("spawn spawnpoint") && words.has(BYSTANDERS);
    let is_start = matches!(end_of(name), Some((End::Start, _)));
    is_start && !own.has("player hero heroine") && context.any(|other| is_foreign(Words::of(other)))
}
