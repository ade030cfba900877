//! Which column of a list of queries holds what, by the names in its header.

use crate::base::error::{Error, Result};
use crate::formats::lines::excerpt;

const STARTS: [&str; 7] = ["s", "start", "from", "src", "source", "origin", "begin"];
const GOALS: [&str; 10] = ["g", "goal", "to", "t", "target", "e", "end", "dst", "dest", "destination"];
const ACROSS: [&str; 4] = ["x", "c", "col", "column"];
const DOWN: [&str; 3] = ["y", "r", "row"];
const LENGTHS: [&str; 7] = ["length", "len", "cost", "distance", "dist", "expected", "optimal"];
const LABELS: [&str; 9] = ["", "id", "no", "index", "name", "label", "agent", "query", "unnamed0"];
const FIX: &str = "name the columns start_x, start_y, goal_x and goal_y, and optionally length";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The start's x and y, and then the goal's.
    Coordinate(usize),
    Length,
    Label,
    Unknown,
}

pub(super) struct Columns {
    /// The start's x and y, and then the goal's.
    pub(super) coordinates: [usize; 4],
    pub(super) length: Option<usize>,
    /// The most fields that a row can have.
    pub(super) count: usize,
}

impl Columns {
    pub(super) const USUAL: Self = Self { coordinates: [0, 1, 2, 3], length: Some(4), count: 5 };

    /// `None` if the line names no coordinate, so that the usual order holds. Columns that are skipped get a warning.
    pub(super) fn named(header: &[&str], warnings: &mut Vec<String>) -> Result<Option<Self>> {
        let names: Vec<String> = header.iter().map(|name| plain(name)).collect();
        let first_number = if names.iter().any(|name| name == "x0") { 0 } else { 1 };
        let roles: Vec<(Role, &str)> = names
            .iter()
            .zip(header)
            .flat_map(|(name, &shown)| roles_of(name, first_number).map(move |role| (role, shown)))
            .collect();
        let places = |wanted: Role| (0..roles.len()).filter(|&index| roles[index].0 == wanted).collect::<Vec<_>>();
        let found = [0, 1, 2, 3].map(|part| places(Role::Coordinate(part)));
        if found.iter().any(|places| places.len() != 1) {
            let is_usual = |(index, &(role, _)): (usize, &(Role, &str))| {
                role == Role::Unknown || role == if index < 4 { Role::Coordinate(index) } else { Role::Length }
            };
            if roles.len() < 4 || roles.iter().enumerate().all(is_usual) {
                return Ok(None);
            }
            return Err(Error::ambiguous("this header does not say which column holds each coordinate").with_fix(FIX));
        }
        let coordinates = found.map(|places| places[0]);
        let is_fifth_free = coordinates.iter().all(|&place| place < 4) && roles.len() <= 5;
        let fifth = (is_fifth_free && roles.get(4).is_none_or(|&(role, _)| role == Role::Unknown)).then_some(4);
        let length = places(Role::Length).first().copied().or(fifth);
        for (index, &(role, name)) in roles.iter().enumerate() {
            if matches!(role, Role::Unknown | Role::Length) && Some(index) != length {
                warnings.push(format!("the column {} was skipped", excerpt(name)));
            }
        }
        Ok(Some(Self { coordinates, length, count: roles.len().max(fifth.map_or(0, |place| place + 1)) }))
    }
}

/// In lower case, with only its letters and digits.
fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|symbol| symbol.to_ascii_lowercase()).collect()
}

/// A column of whole positions has two. Ends that are numbered count from `first_number`.
fn roles_of(name: &str, first_number: u8) -> impl Iterator<Item = Role> + use<> {
    let numbers = [first_number, first_number + 1].map(|number| number.to_string());
    let is_end = |word: &str, end: usize| word == numbers[end] || [&STARTS[..], &GOALS[..]][end].contains(&word);
    let is_coordinate = |&part: &usize| {
        let mut axes = [&ACROSS[..], &DOWN[..]][part % 2].iter();
        axes.any(|axis| {
            [name.strip_suffix(axis), name.strip_prefix(axis)].into_iter().flatten().any(|word| is_end(word, part / 2))
        })
    };
    let whole = (0..2).find(|&end| name.len() > 1 && is_end(name, end));
    let role = match (whole, (0..4).find(is_coordinate)) {
        (Some(end), _) => Role::Coordinate(2 * end),
        (None, Some(part)) => Role::Coordinate(part),
        _ if LABELS.contains(&name) => Role::Label,
        _ if LENGTHS.iter().any(|word| name.starts_with(word) || name.ends_with(word)) => Role::Length,
        _ => Role::Unknown,
    };
    std::iter::once(role).chain(whole.map(|end| Role::Coordinate(2 * end + 1)))
}
