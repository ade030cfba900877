//! What the names in an editor's map are taken to mean.

use crate::formats::ends::End;
use crate::formats::lines::plain;

const COLLISION_STEMS: [&str; 6] = ["collid", "collision", "blocked", "blocking", "solid", "impassable"];
const DENIALS: [&str; 8] = ["no", "non", "not", "un", "without", "off", "ignore", "disabled"];
const WALL_NAMES: [&str; 6] = ["wall", "walls", "obstacle", "obstacles", "block", "blocks"];
const PASSAGE_NAMES: [&str; 2] = ["walkable", "passable"];
const START_NAMES: [&str; 9] =
    ["start", "startpoint", "startingpoint", "spawn", "spawnpoint", "player", "playerstart", "playerspawn", "entrance"];
const GOAL_NAMES: [&str; 5] = ["goal", "exit", "finish", "end", "endpoint"];

/// Whether a name says that something collides, and does not deny it as "Decor (no collision)" does.
pub(in crate::formats) fn is_collision(name: &str) -> bool {
    let whole = plain(name);
    let Some(stem) = COLLISION_STEMS.iter().find_map(|stem| whole.find(stem)) else { return false };
    let mut words = name.split(|symbol: char| !symbol.is_alphanumeric());
    !DENIALS.iter().any(|denial| whole[..stem].ends_with(denial) || whole.ends_with(denial) && denial.len() > 2)
        && !words.any(|word| DENIALS.contains(&plain(word).as_str()))
}

pub(in crate::formats) fn is_wall(name: &str) -> bool {
    WALL_NAMES.contains(&plain(name).trim_start_matches("is"))
}

pub(in crate::formats) fn is_passage(name: &str) -> bool {
    PASSAGE_NAMES.contains(&plain(name).trim_start_matches("is"))
}

pub(in crate::formats) fn end_of(name: &str) -> Option<End> {
    match plain(name).as_str() {
        name if START_NAMES.contains(&name) => Some(End::Start),
        name if GOAL_NAMES.contains(&name) => Some(End::Goal),
        _ => None,
    }
}
