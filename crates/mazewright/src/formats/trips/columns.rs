//! Which column of a list of queries holds what, by the names in its header.

use crate::base::error::{Error, Result};
use crate::formats::lines::excerpt;

const STARTS: [&str; 7] = ["s", "start", "from", "src", "source", "origin", "begin"];
const GOALS: [&str; 10] = ["g", "goal", "to", "t", "target", "e", "end", "dst", "dest", "destination"];
const ACROSS: [&str; 4] = ["x", "c", "col", "column"];
const DOWN: [&str; 3] = ["y", "r", "row"];
const LENGTHS: [&str; 7] = ["length", "len", "cost", "distance", "dist", "expected", "optimal"];
/// These name the length if no other column does.
const VAGUE_LENGTHS: [&str; 6] = ["best", "shortest", "steps", "moves", "answer", "result"];
const LABELS: [&str; 9] = ["", "id", "no", "index", "name", "label", "agent", "query", "unnamed0"];

pub(super) struct Columns {
    /// The start's x and y, and then the goal's.
    pub(super) coordinates: [usize; 4],
    pub(super) length: Option<usize>,
    /// The most values that a row can have.
    pub(super) count: usize,
}

/// Two columns that are the x and the y of one position, with what their names have in common.
struct Position<'a> {
    stem: &'a str,
    places: [usize; 2],
}

/// A header's names, each as it is shown and in lower case with only its letters and digits.
pub(super) struct Header<'a>(Vec<(&'a str, String)>);

pub(super) fn unclear_header() -> Error {
    Error::ambiguous("this header does not say which column holds each coordinate")
        .with_fix("name the columns start_x, start_y, goal_x and goal_y, and optionally length")
}

impl Columns {
    pub(super) const USUAL: Self = Self { coordinates: [0, 1, 2, 3], length: Some(4), count: 5 };
}

impl<'a> Header<'a> {
    /// A column of whole positions counts as two.
    pub(super) fn new(fields: &[&'a str]) -> Self {
        let mut names = Vec::new();
        for &shown in fields {
            let name: String = shown.to_lowercase().chars().filter(|symbol| symbol.is_alphanumeric()).collect();
            let whole = ["position", "pos", "xy"].iter().find_map(|word| name.strip_suffix(word)).unwrap_or(&name);
            if whole.len() > 1 && (STARTS.contains(&whole) || GOALS.contains(&whole)) {
                names.extend(["x", "y"].map(|axis| (shown, format!("{whole}{axis}"))));
            } else {
                names.push((shown, name));
            }
        }
        Self(names)
    }

    pub(super) fn names_a_position(&self) -> bool {
        !self.positions().is_empty()
    }

    /// `None` unless it names a start and a goal. Columns that are skipped get a warning.
    pub(super) fn columns(&self, warnings: &mut Vec<String>) -> Result<Option<Columns>> {
        let Some(coordinates) = self.coordinates() else { return Ok(None) };
        let others = || self.0.iter().enumerate().filter(|(place, _)| !coordinates.contains(place));
        let tests: [fn(&str) -> bool; 3] = [
            |name| name == "length",
            |name| LENGTHS.iter().any(|word| name.starts_with(word) || name.ends_with(word)),
            |name| VAGUE_LENGTHS.contains(&name),
        ];
        let named = tests.map(|is_length| others().filter(|(_, (_, name))| is_length(name)).collect::<Vec<_>>());
        let length = match named.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
            Some([(_, (one, _)), (_, (other, _)), ..]) => {
                let cause = format!("the length may be in the column {} or in {}", excerpt(one), excerpt(other));
                return Err(Error::ambiguous(cause).with_fix("name that column length"));
            }
            found => found.map(|found| found[0].0),
        };
        for (place, (shown, name)) in others() {
            if Some(place) != length && !LABELS.contains(&name.as_str()) {
                warnings.push(format!("the column {} was skipped", excerpt(shown)));
            }
        }
        Ok(Some(Columns { coordinates, length, count: self.0.len() }))
    }

    /// A position whose name says neither is the end that is left over. Of two such, the first is the start.
    fn coordinates(&self) -> Option<[usize; 4]> {
        let positions = self.positions();
        let named = |words: &[&str]| positions.iter().filter(|at| words.contains(&at.stem)).collect::<Vec<_>>();
        let mut rest: Vec<_> =
            positions.iter().filter(|at| !STARTS.contains(&at.stem) && !GOALS.contains(&at.stem)).collect();
        if rest.iter().all(|at| at.stem.bytes().all(|byte| byte.is_ascii_digit())) {
            rest.sort_by_key(|at| at.stem);
        }
        match (&named(&STARTS)[..], &named(&GOALS)[..], &rest[..]) {
            ([start], [goal], _) | ([start], [], [goal]) | ([], [goal], [start]) | ([], [], [start, goal]) => {
                Some([start.places[0], start.places[1], goal.places[0], goal.places[1]])
            }
            _ => None,
        }
    }

    /// In the order of their columns for x.
    fn positions(&self) -> Vec<Position<'_>> {
        let mut down: Vec<(usize, &str)> = Vec::new();
        for (place, (_, name)) in self.0.iter().enumerate() {
            down.extend(stems(name, &DOWN).map(|stem| (place, stem)));
        }
        let mut positions = Vec::new();
        for (x, (_, name)) in self.0.iter().enumerate() {
            let partner = |stem| down.iter().find(|&&(y, other)| y != x && other == stem).copied();
            if let Some((y, stem)) = stems(name, &ACROSS).find_map(partner) {
                down.retain(|&(place, _)| place != y);
                positions.push(Position { stem, places: [x, y] });
            }
        }
        positions
    }
}

/// What is left of a name without the name of an axis at either end.
fn stems<'a>(name: &'a str, axes: &'static [&'static str]) -> impl Iterator<Item = &'a str> {
    axes.iter().flat_map(move |axis| [name.strip_suffix(axis), name.strip_prefix(axis)]).flatten()
}
