//! The values that flags take.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use mazewright::{Corners, Direction, Grid, Moves, Point, Query};

use crate::failure::say;

/// Parses one of the library's named values, and lets the help and the completions list them.
pub(crate) fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = mazewright::Error> + Copy + Send + Sync,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

pub(crate) fn point(text: &str) -> Result<Point, &'static str> {
    let numbers = text.trim_matches(['(', ')']).split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse()));
    match numbers {
        Some((Ok(x), Ok(y))) => Ok(Point::new(x, y)),
        _ => Err("a position is X,Y: two whole numbers from 0, such as 3,5"),
    }
}

pub(crate) fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (width.parse::<u128>().map(u32::try_from), height.parse::<u128>().map(u32::try_from)) {
        (Ok(Ok(width)), Ok(Ok(height))) => Ok((width, height)),
        (Ok(_), Ok(_)) => Err("that is far past the limit of 2^30 tiles"),
        _ => Err("a size is WxH or N, such as 30x20 or 25"),
    }
}

fn order(text: &str) -> Result<[Direction; 4], &'static str> {
    let direction = |letter: char| "NESW".find(letter.to_ascii_uppercase()).map(|index| Direction::STRAIGHT[index]);
    let directions: Option<Vec<Direction>> = text.chars().map(direction).collect();
    directions
        .and_then(|directions| directions.try_into().ok())
        .ok_or("an order has each of N, E, S and W once, such as EWSN")
}

#[derive(Clone, Copy)]
pub(crate) enum CostRule {
    Digits,
    Symbol(char, u8),
}

pub(crate) fn cost_rule(text: &str) -> Result<CostRule, &'static str> {
    let mut symbols = text.chars();
    match (symbols.next(), symbols.as_str().strip_prefix('=').map(str::parse)) {
        _ if text == "digits" => Ok(CostRule::Digits),
        (Some(symbol), Some(Ok(cost))) => Ok(CostRule::Symbol(symbol, cost)),
        _ => Err("use CHAR=N with a cost from 1 to 255, such as ~=5, or the word digits"),
    }
}

pub(crate) fn difficulty(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let level = |name: &str| {
        let named =
            [("easy", 2), ("medium", 5), ("hard", 8), ("expert", 10)].into_iter().find(|&(known, _)| known == name);
        named.map(|(_, level)| level).or(name.parse().ok())
    };
    let (first, last) = text.split_once("..").or(text.split_once(['-', ':'])).unwrap_or((text, text));
    level(first)
        .zip(level(last))
        .map(|(first, last)| first..=last)
        .ok_or("use easy, medium, hard, expert or 1 to 10, or a range such as easy..hard")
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

#[derive(Clone, Copy, ValueEnum)]
enum Ways {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, ValueEnum)]
enum CornerRule {
    Never,
    One,
    Always,
}

#[derive(Args)]
pub(crate) struct Movement {
    /// Straight moves only, or diagonals too [default: 8 for Moving AI maps, otherwise 4]
    #[arg(long)]
    moves: Option<Ways>,
    /// How many blocked side tiles a diagonal may pass: none, one or both [default: never]
    #[arg(long)]
    corners: Option<CornerRule>,
}

impl Movement {
    /// The rule that the flags choose, on a map whose own rule is `usual`.
    pub(crate) fn on(&self, usual: Moves) -> Moves {
        match (self.moves, self.corners) {
            (None, None) => usual,
            (Some(Ways::Four), _) => Moves::Four,
            (_, None | Some(CornerRule::Never)) => Moves::Eight(Corners::Never),
            (_, Some(CornerRule::One)) => Moves::Eight(Corners::One),
            (_, Some(CornerRule::Always)) => Moves::Eight(Corners::Always),
        }
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Order {
    /// The order in which backtrack and bfs try the directions [default: EWSN and NWSE]
    #[arg(long, value_parser = order)]
    order: Option<[Direction; 4]>,
}

impl Order {
    pub(crate) fn apply(self, query: Query<'_>) -> Query<'_> {
        self.order.into_iter().fold(query, Query::order)
    }
}

/// A position as JSON has it.
pub(crate) fn pair(at: Point) -> [u32; 2] {
    [at.x, at.y]
}

/// A grid as JSON has it: rows of `#` and space.
pub(crate) fn rows(grid: &Grid) -> Vec<String> {
    (0..grid.height())
        .map(|y| (0..grid.width()).map(|x| if grid.is_open((x, y)) { ' ' } else { '#' }).collect())
        .collect()
}

/// A count with its noun, such as "1 step" or "2 steps".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
