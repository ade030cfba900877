//! The values that flags take.

use std::error::Error;
use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command};
use mazewright::{Level, Wrap};
use mazewright_app::{Link, Wiring, parse};

use crate::failure::{Naming, Result, say};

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

/// Parses an algorithm's name, which a heuristic and a weight may follow after colons.
pub(crate) fn algorithm<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = mazewright_app::Error> + Clone + Send + Sync + 'static,
{
    usual_text(names.into_iter().collect()).try_map(|name| name.parse::<T>())
}

/// Takes any text whose part before a colon is one of these names, or any at all if there are none.
pub(crate) fn usual_text(names: Vec<&'static str>) -> impl TypedValueParser<Value = String> {
    WithOptions((!names.is_empty()).then(|| PossibleValuesParser::new(names)))
}

#[derive(Clone)]
struct WithOptions(Option<PossibleValuesParser>);

impl TypedValueParser for WithOptions {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> std::result::Result<String, clap::Error> {
        let text = value.to_string_lossy();
        if let Some(names) = &self.0 {
            names.parse_ref(command, flag, OsStr::new(text.split(':').next().unwrap_or_default()))?;
        }
        Ok(text.into_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.as_ref()?.possible_values()
    }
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
        self.seed.unwrap_or_else(Self::draw)
    }

    pub(crate) fn draw() -> u64 {
        RandomState::new().hash_one(0) % 1_000_000_000
    }

    /// The seed that was given, or else the one that a file has, or else a new one.
    pub(crate) fn or(&self, other: Option<u64>) -> u64 {
        self.seed.or(other).unwrap_or_else(|| self.get())
    }

    /// The seed that was given, or a new one that is reported on standard error.
    pub(crate) fn get(&self) -> u64 {
        let seed = self.quietly();
        if self.seed.is_none() {
            say("seed", &seed.to_string());
        }
        seed
    }
}

#[derive(Args)]
pub(crate) struct WiringFlags {
    /// Join opposite edges: x for left and right, y for top and bottom
    #[arg(long, value_name = "EDGES", value_parser = named::<Wrap>(["x", "y", "xy"]))]
    wrap: Option<Wrap>,
    /// A one-way jump, such as a portal or a stair. It is one step, and costs COST in all, which may be 0 [default: 1]. Repeatable
    #[arg(long, value_name = "X,Y:X,Y[:COST]", value_parser = parse::link, allow_hyphen_values = true)]
    link: Vec<Link>,
}

impl WiringFlags {
    pub(crate) fn get(&self) -> Wiring {
        Wiring { wrap: self.wrap, links: self.link.clone() }
    }

    /// The level that was read from `file`, with this wiring.
    pub(crate) fn apply(&self, level: Level, file: &Path) -> Result<Level> {
        self.get().apply(level).naming_map(file)
    }
}
