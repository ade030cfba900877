//! Options that are declared once, and that the program, Python and JavaScript all take from that declaration.
//!
//! A front end finds the [`Kind`] of each option that it was given, turns its own form of that into a [`Value`], and
//! hands it to [`Options::set`]. Names are in snake case, which each front end spells in its own way.

use std::ops::RangeInclusive;
use std::time::Duration;

use mazewright::{
    Algorithm, Area, Corners, Direction, Ends, Ink, InputFormat, Moves, OutputFormat, Point, Profile, Shape, Stroke,
    Style,
};

use crate::error::Result;
use crate::generate::DifficultyLevel;
use crate::parse;
use crate::read::{CostRule, CostScale};
use crate::search::Search;
use crate::values::DiagonalPrice;

/// What an option takes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// True or false.
    Flag,
    /// A whole number from 0 to this.
    Number(u64),
    /// A list of whole numbers of 32 bits.
    Numbers,
    /// Any number.
    Real,
    /// The least and the greatest of some whole numbers.
    Range,
    /// A list of positions.
    Positions,
    /// A unit's own costs.
    Profile,
    /// A text. The function lists the usual ones, if there are few.
    Text(fn() -> Vec<&'static str>),
    /// A list of such texts. A table counts as its `key=value`s.
    Texts(fn() -> Vec<&'static str>),
}

/// A value of each [`Kind`].
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "they are the kinds")]
pub enum Value {
    Flag(bool),
    Number(u64),
    Numbers(Vec<u32>),
    Real(f64),
    Range(RangeInclusive<u32>),
    Positions(Vec<Point>),
    Profile(Profile),
    Text(String),
    Texts(Vec<String>),
}

/// One option.
#[derive(Clone, Copy, Debug)]
pub struct Declared {
    /// Its name.
    pub name: &'static str,
    /// What it does, as the program's help says it.
    pub help: &'static str,
    /// How the program shows its flag, such as `-a --algorithm` or `--layer NAME`. It is empty if the name says all.
    pub usage: &'static str,
    /// What it takes.
    pub kind: Kind,
}

/// A set of options, each with its default. A pair of sets is one too.
pub trait Options: Default {
    /// Every option, in order.
    fn declared() -> Vec<Declared>;

    /// What an option takes, or `None` if there is none of that name.
    fn kind_of(name: &str) -> Option<Kind>;

    /// Sets an option.
    ///
    /// # Errors
    /// If it is a text that means nothing.
    ///
    /// # Panics
    /// If the value is not of the option's [kind](Self::kind_of).
    fn set(&mut self, name: &str, value: Value) -> Result<()>;
}

impl<A: Options, B: Options> Options for (A, B) {
    fn declared() -> Vec<Declared> {
        [A::declared(), B::declared()].concat()
    }

    fn kind_of(name: &str) -> Option<Kind> {
        A::kind_of(name).or_else(|| B::kind_of(name))
    }

    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        if A::kind_of(name).is_some() { self.0.set(name, value) } else { self.1.set(name, value) }
    }
}

/// Declares a struct of options: first any `..sets` that it takes in whole, and then its own, with their help,
/// their defaults and any `=> "usage"`. After a `;` come the fields that each front end fills in its own way.
macro_rules! options {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $(..$set:ident: $set_type:ty,)*
            $($(#[doc = $help:literal])+ $option:ident: $type:ty = $default:expr $(=> $usage:literal)?,)*
            $(; $($(#[doc = $about:literal])+ $field:ident: $field_type:ty = $initial:expr,)*)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $(#[doc = concat!("The options of its ", stringify!($set), ".")] pub $set: $set_type,)*
            $($(#[doc = $help])+ pub $option: $type,)*
            $($($(#[doc = $about])+ pub $field: $field_type,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($set: Default::default(),)* $($option: $default,)* $($($field: $initial,)*)? }
            }
        }

        const _: () = {
            use $crate::options::{Declared, Kind, Value};

            impl $crate::options::Options for $name {
                fn declared() -> Vec<Declared> {
                    let own = vec![$(Declared {
                        name: stringify!($option),
                        help: concat!($($help),+).trim_start().trim_end_matches('.'),
                        usage: concat!($($usage)?),
                        kind: <$type as $crate::options::OptionType>::KIND,
                    }),*];
                    [$(<$set_type>::declared(),)* own].concat()
                }

                fn kind_of(name: &str) -> Option<Kind> {
                    match name {
                        $(stringify!($option) => Some(<$type as $crate::options::OptionType>::KIND),)*
                        _ => None$(.or_else(|| <$set_type>::kind_of(name)))*,
                    }
                }

                fn set(&mut self, name: &str, value: Value) -> $crate::error::Result<()> {
                    match name {
                        $(stringify!($option) => self.$option = $crate::options::OptionType::of(value)?,)*
                        $(_ if <$set_type>::kind_of(name).is_some() => self.$set.set(name, value)?,)*
                        _ => panic!("there is no option {name}"),
                    }
                    Ok(())
                }
            }
        };
    };
}

pub(crate) use options;

/// A type that an option can have.
pub(crate) trait OptionType: Sized {
    const KIND: Kind;

    fn of(value: Value) -> Result<Self>;
}

impl<T: OptionType> OptionType for Option<T> {
    const KIND: Kind = T::KIND;

    fn of(value: Value) -> Result<Self> {
        T::of(value).map(Some)
    }
}

macro_rules! option_types {
    ($($type:ty: $kind:expr, $value:pat => $converted:expr;)+) => {$(
        impl OptionType for $type {
            const KIND: Kind = $kind;

            fn of(value: Value) -> Result<Self> {
                let $value = value else { panic!("{value:?} is not of the kind {:?}", Self::KIND) };
                Ok($converted)
            }
        }
    )+};
}

/// The same for the library's named values.
macro_rules! named_types {
    ($($type:ty),+) => {
        option_types! {
            $($type: Kind::Text(|| <$type>::ALL.iter().map(|value| value.name()).collect()), Value::Text(text) => text.parse()?;)+
        }
    };
}

named_types!(Algorithm, Corners, Ends, Ink, InputFormat, OutputFormat, Shape);

fn names_of_moves() -> Vec<&'static str> {
    vec!["4", "8", "king", "hex", "hex-even-rows", "hex-odd-columns", "hex-even-columns"]
}

option_types! {
    bool: Kind::Flag, Value::Flag(flag) => flag;
    u32: Kind::Number(u32::MAX as u64), Value::Number(number) => number as u32;
    u64: Kind::Number(u64::MAX), Value::Number(number) => number;
    Vec<u32>: Kind::Numbers, Value::Numbers(numbers) => numbers;
    Vec<Point>: Kind::Positions, Value::Positions(positions) => positions;
    Profile: Kind::Profile, Value::Profile(profile) => profile;
    Moves: Kind::Text(names_of_moves), Value::Text(text) => text.parse()?;
    Search: Kind::Text(|| Search::names().collect()), Value::Text(text) => text.parse()?;
    Direction: Kind::Text(Vec::new), Value::Text(text) => parse::direction(&text)?;
    [Direction; 4]: Kind::Text(Vec::new), Value::Text(text) => parse::order(&text)?;
    f64: Kind::Real, Value::Real(number) => number;
    RangeInclusive<u32>: Kind::Range, Value::Range(range) => range;
    String: Kind::Text(Vec::new), Value::Text(text) => text;
    Vec<String>: Kind::Texts(Vec::new), Value::Texts(texts) => texts;
    Vec<CostRule>: Kind::Texts(Vec::new), Value::Texts(texts) => texts.iter().map(|text| parse::cost_rule(text)).collect::<Result<_>>()?;
    Area: Kind::Text(Vec::new), Value::Text(text) => parse::area(&text)?;
    Vec<Stroke>: Kind::Texts(Vec::new), Value::Texts(texts) => texts.iter().map(|text| parse::stroke(text)).collect::<Result<_>>()?;
    Style: Kind::Text(Vec::new), Value::Text(text) => text.parse()?;
    Duration: Kind::Text(Vec::new), Value::Text(text) => parse::seconds(&text)?;
    DifficultyLevel: Kind::Text(Vec::new), Value::Text(text) => DifficultyLevel(parse::difficulty(&text)?);
    DiagonalPrice: Kind::Real, Value::Real(price) => DiagonalPrice(Moves::Eight(Corners::Never).diagonal(price)?);
    CostScale: Kind::Text(Vec::new), Value::Text(text) => parse::scale(&text)?;
}

#[cfg(feature = "pdf")]
const _: () = {
    use crate::book::{Bleed, Difficulty, Length, Shapes, Trim};

    named_types!(mazewright::Printer);
    option_types! {
        Bleed: Kind::Text(Vec::new), Value::Text(text) => text.parse()?;
        Difficulty: Kind::Text(Vec::new), Value::Text(text) => text.parse()?;
        Length: Kind::Text(Vec::new), Value::Text(text) => text.parse()?;
        Trim: Kind::Text(Vec::new), Value::Text(text) => text.parse()?;
        Vec<Shapes>: Kind::Texts(|| Shapes::names().collect()), Value::Texts(texts) => texts.iter().flat_map(|text| text.split(',')).map(|name| name.trim().parse()).collect::<Result<_>>()?;
    }
};
