//! Settings beside a maze that change its rules, such as `"diagonal": true` or a list of portals. Every program means
//! something else by them, so they are not followed, and no answer is given until the user has set them aside.

use super::guess::Guess;
use super::lines::{line_at, offset_of, plain};
use super::reader::Reader;
use crate::base::error::{Error, Place, Result};

/// Parts of the names of rules.
const RULES: [&str; 8] = ["diagonal", "portal", "teleport", "warp", "wraparound", "toroidal", "oneway", "torus"];
/// Names that are rules in data. A program's own search uses them too.
const KEYS: [&str; 9] = ["wrap", "costs", "weights", "obstacles", "blocked", "walls", "doors", "links", "terrain"];

/// Whether a value is true, or a list with a position or a cost in it.
fn is_in_force(value: &str) -> bool {
    let value = value.trim_start();
    let mut content = value.trim_start_matches(|symbol: char| symbol.is_whitespace() || "[{(".contains(symbol));
    if content.len() == value.len() {
        content = content.split(|symbol: char| !symbol.is_alphanumeric()).next().unwrap_or("");
        return ["true", "yes", "1"].contains(&content.to_ascii_lowercase().as_str());
    }
    content.starts_with(|symbol: char| symbol.is_ascii_digit() || "\"'".contains(symbol))
}

/// `part` is a slice of `text` that lies outside the maze.
pub(super) fn check(text: &str, part: &str, reader: &Reader) -> Result<()> {
    for (at, _) in part.match_indices([':', '=']) {
        let before = part[..at].trim_end_matches(' ');
        let is_key = before.ends_with('"');
        let before = before.trim_end_matches(['"', '\'']);
        let name = &before[before.trim_end_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_').len()..];
        let is_rule = RULES.iter().any(|rule| plain(name).contains(rule)) || is_key && KEYS.contains(&name);
        if !is_rule || !is_in_force(&part[at + 1..]) {
            continue;
        }
        let place = Place::Line(line_at(text, offset_of(text, name)));
        let cause = format!("{name:?} may change the rules of this maze, and cannot be followed");
        let guess = Guess::new(name, ["ignored", "followed"], cause.clone()).at(place);
        if reader.guess(guess) {
            return Err(Error::ambiguous(cause).at(place).with_fix("set the moves, the links and the costs yourself"));
        }
    }
    Ok(())
}
