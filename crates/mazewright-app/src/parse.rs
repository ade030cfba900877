//! Values that a user types as text. The library's own, such as a solver or a shape, have `FromStr`.
//!
//! Each function fails with [`Cause::BadValue`](crate::Cause::BadValue).

use std::ops::RangeInclusive;
use std::time::Duration;

use mazewright::{Area, Direction, Point, Stroke};

use crate::error::Result;
use crate::read::{CostRule, CostScale};
use crate::values::{Position, Size};
use crate::wiring::Link;

macro_rules! bad_values {
    ($($name:ident = $rule:literal,)+) => {
        /// The kind of value that a text failed to be, by the rule that it broke.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BadValue {
            $(#[doc = $rule] $name,)+
        }

        impl BadValue {
            pub(crate) fn rule(self) -> &'static str {
                [$($rule),+][self as usize]
            }
        }
    };
}

bad_values! {
    Position = "a position is X,Y or X,Y,FLOOR: whole numbers from 0, such as 3,5",
    Size = "a size is WxH or N, such as 30x20 or 25",
    HugeSize = "that is far past the limit of 2^30 tiles",
    Order = "an order has each of N, E, S and W once, such as EWSN",
    Cost = "use CHAR=N with a cost from 1 to 65,535, such as ~=5, or the word digits",
    Scale = "use a number above 0, such as 10, or the word auto",
    Difficulty = "use easy, medium, hard, expert or 1 to 10, or a range such as easy..hard",
    Search = "after a solver come a heuristic, a weight or both, as in astar:manhattan:1.5",
    Number = "the numbers are g, h or f",
    Subject = "use the name of a solver or a generator, such as astar or wilson",
    Direction = "a direction is north, north-east, east and so on, or N, NE, E and so on",
    Link = "a link is X,Y:X,Y or X,Y:X,Y:COST with a cost from 0, such as 3,5:20,1:4",
    Seconds = "use a number of seconds above 0, such as 10 or 0.5",
    Level = "use easy, medium, hard, expert or 1 to 10",
    Length = "a length is a number with in, mm, cm or pt, such as 0.5in or 12mm",
    Paper = "a paper is a4, a5, letter, or WxH in inches or with a unit, such as 6x9 or 148x210mm",
    Area = "a crop is two opposite corners as X,Y,X,Y, such as 10,20,300,400",
    Stroke = "a stroke is wall or floor, any width, and its points, such as wall=10,20,30,20 or floor:9=10,20",
    RoomSize = "use MIN..MAX or N, in tiles, such as 4..9",
}

const NAMED_LEVELS: [(&str, u8); 4] = [("easy", 2), ("medium", 5), ("hard", 8), ("expert", 10)];

/// A level of difficulty, such as `4` or `easy`.
pub fn difficulty(text: &str) -> Result<u8> {
    match NAMED_LEVELS.into_iter().find(|&(name, _)| name == text) {
        Some((_, level)) => Ok(level),
        None => Ok(text.parse().map_err(|_| BadValue::Level)?),
    }
}

/// A position, such as `3,5` or `(3,5)`, or `3,5,1` for one on floor 1.
pub fn position(text: &str) -> Result<Position> {
    let numbers = text.trim_matches(['(', ')']).split(',').map(|number| number.trim().parse().ok());
    match numbers.collect::<Option<Vec<u32>>>().as_deref() {
        Some(&[x, y, ref floor @ ..]) if floor.len() < 2 => {
            Ok(Position { at: Point::new(x, y), floor: floor.first().copied() })
        }
        _ => Err(BadValue::Position.into()),
    }
}

/// Numbers that are each pair an X and a Y.
fn points(text: &str) -> Option<Vec<Point>> {
    let numbers =
        text.split([',', ' ', '(', ')']).filter(|number| !number.is_empty()).map(|number| number.parse().ok());
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    let (pairs, []) = numbers.as_chunks() else { return None };
    Some(pairs.iter().map(|&[x, y]| Point::new(x, y)).collect())
}

/// Two opposite corners, such as `10,20,300,400`.
pub fn area(text: &str) -> Result<Area> {
    match points(text).as_deref() {
        Some(&[corner, opposite]) => Ok(Area::new(corner, opposite)),
        _ => Err(BadValue::Area.into()),
    }
}

/// `wall` or `floor`, any width, and the points, such as `wall=10,20,30,20` or `floor:9=10,20`.
pub fn stroke(text: &str) -> Result<Stroke> {
    let (kind, numbers) = text.split_once('=').ok_or(BadValue::Stroke)?;
    let (kind, width) = kind.split_once(':').map_or((kind, None), |(kind, width)| (kind, Some(width)));
    let stroke = match (kind.trim(), points(numbers).filter(|points| !points.is_empty())) {
        ("wall", Some(points)) => Stroke::wall(points),
        ("floor", Some(points)) => Stroke::floor(points),
        _ => return Err(BadValue::Stroke.into()),
    };
    match width.map(|width| width.trim().parse()) {
        None => Ok(stroke),
        Some(Ok(pixels @ 1..)) => Ok(stroke.width(pixels)),
        Some(_) => Err(BadValue::Stroke.into()),
    }
}

/// A factor for costs, such as `10`, or the word `auto`.
pub fn scale(text: &str) -> Result<CostScale> {
    if text == "auto" {
        return Ok(CostScale::Auto);
    }
    Ok(CostScale::By(text.parse().map_err(|_| BadValue::Scale)?))
}

/// A link, such as `3,5:20,1`, or `3,5:20,1:4` for one that costs 4.
pub fn link(text: &str) -> Result<Link> {
    let (from, to, cost) = match text.split(':').collect::<Vec<_>>()[..] {
        [from, to] => (from, to, "1"),
        [from, to, cost] => (from, to, cost),
        _ => return Err(BadValue::Link.into()),
    };
    match (position(from), position(to), cost.trim().parse()) {
        (Ok(from), Ok(to), Ok(cost @ 0.0..f64::INFINITY)) => Ok(Link { from, to, cost }),
        _ => Err(BadValue::Link.into()),
    }
}

/// The sizes of rooms, such as `4..9` with both its ends, or `5`.
pub fn room_size(text: &str) -> Result<RangeInclusive<u32>> {
    let (least, greatest) = text.split_once("..").unwrap_or((text, text));
    let number = |text: &str| text.parse().map_err(|_| BadValue::RoomSize);
    Ok(number(least)?..=number(greatest)?)
}

/// A number of seconds, such as `10` or `0.5`.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    Ok(Duration::try_from_secs_f64(seconds.ok_or(BadValue::Seconds)?).unwrap_or(Duration::MAX))
}

/// A size, such as `30x20`, or `25` for a square.
pub fn size(text: &str) -> Result<Size> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let number = |text: &str| text.parse::<u128>().map_err(|_| BadValue::Size);
    match (u32::try_from(number(width)?), u32::try_from(number(height)?)) {
        (Ok(width), Ok(height)) => Ok(Size::new(width, height)),
        _ => Err(BadValue::HugeSize.into()),
    }
}

/// An order of the straight directions, such as `EWSN`.
pub fn order(text: &str) -> Result<[Direction; 4]> {
    let mut directions = Vec::new();
    for letter in text.chars() {
        let index = "NESW".find(letter.to_ascii_uppercase()).ok_or(BadValue::Order)?;
        directions.push(Direction::STRAIGHT[index]);
    }
    directions.try_into().map_err(|_| BadValue::Order.into())
}

/// A compass direction, such as `north-east` or `NE`.
pub fn direction(text: &str) -> Result<Direction> {
    let given = text.to_ascii_lowercase().replace(['-', '_', ' '], "");
    let is_given = |direction: &Direction| {
        let name = direction.to_string();
        given == name.replace('-', "") || given == name.split('-').map(|word| &word[..1]).collect::<String>()
    };
    Ok(Direction::ALL.into_iter().find(is_given).ok_or(BadValue::Direction)?)
}

/// A cost, such as `~=5`, or the word `digits`.
pub fn cost_rule(text: &str) -> Result<CostRule> {
    if text == "digits" {
        return Ok(CostRule::Digits);
    }
    let mut symbols = text.chars();
    let symbol = symbols.next().ok_or(BadValue::Cost)?;
    let cost = symbols.as_str().strip_prefix('=').and_then(|cost| cost.parse().ok()).ok_or(BadValue::Cost)?;
    Ok(CostRule::Symbol(symbol, cost))
}
