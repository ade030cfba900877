//! The values that flags take.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazewright::{Corners, Direction, Moves};
use mazewright_app::{Movement, parse};

use crate::failure::say;

/// Parses a value that has one of these names, and lets the help and the completions list them.
pub(crate) fn named<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// The same, for one of the library's named values.
pub(crate) fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = mazewright::Error> + Copy + Send + Sync,
{
    named(all.iter().copied().map(name))
}

#[derive(Args)]
pub(crate) struct Seed {
    /// The same seed gives the same result. Without one, a seed is drawn and reported
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// The seed that was given, or a new one that is short enough to type.
    pub(crate) fn quietly(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000)
    }

    /// The same, and a drawn seed is reported on standard error.
    pub(crate) fn get(&self) -> u64 {
        let seed = self.quietly();
        if self.seed.is_none() {
            say("seed", &seed.to_string());
        }
        seed
    }
}

#[derive(Args)]
pub(crate) struct MoveFlags {
    /// Straight moves only, or diagonals too [default: 8 for Moving AI maps, otherwise 4]
    #[arg(long, value_parser = named::<Moves>(["4", "8"]))]
    moves: Option<Moves>,
    /// How many blocked side tiles a diagonal may pass: none, one or both [default: never]
    #[arg(long, value_parser = one_of(Corners::ALL, Corners::name))]
    corners: Option<Corners>,
}

impl MoveFlags {
    pub(crate) fn get(&self) -> Movement {
        Movement { moves: self.moves, corners: self.corners }
    }
}

#[derive(Args)]
pub(crate) struct Order {
    /// The order in which backtrack and bfs try the directions [default: EWSN and NWSE]
    #[arg(long, value_parser = parse::order)]
    order: Option<[Direction; 4]>,
}

impl Order {
    pub(crate) fn get(&self) -> Option<[Direction; 4]> {
        self.order
    }
}
