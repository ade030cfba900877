//! How the small values are saved, and the version that the larger ones carry. `docs/formats.md` has the forms.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::area::Area;
use super::cost::Cost;
use super::error::{Error, Result};
use super::geometry::{Direction, Point};
use super::moves::Moves;
use super::names::list;
use super::rng::Random;
use super::stagger::Stagger;

/// Saves a type as another, which keeps its own fields free to change. Loading can refuse what makes no sense.
macro_rules! saved_as {
    ($type:ty, $form:ty, $save:expr, $load:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                let save: fn(&$type) -> $form = $save;
                serde::Serialize::serialize(&save(self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let load: fn($form) -> $crate::base::error::Result<$type> = $load;
                load(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use saved_as;

/// Declares a saved form to which a later version has added fields.
///
/// A binary format knows a field only by its place, so one of the first fields must say whether the later ones follow.
/// Where fields have names, a later one that is empty is left out.
macro_rules! grown_form {
    (
        $visibility:vis struct $name:ident as $title:literal {
            $($(#[$first_meta:meta])* $first:ident: $first_type:ty,)+
        } then if $($marker:ident).+ > $before:literal {
            $($(#[$later_meta:meta])* $later:ident: $later_type:ty,)+
        }
    ) => {
        // A key that is misspelt would drop a rule in silence, so it is refused.
        #[derive(Clone, Default, serde::Deserialize)]
        #[serde(remote = "Self", default, deny_unknown_fields)]
        $visibility struct $name {
            $($(#[$first_meta])* $first: $first_type,)+
            $($(#[$later_meta])* $later: $later_type,)+
        }

        const _: () = {
            use serde::de::{self, value::MapAccessDeserializer};
            use serde::ser::SerializeStruct;

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                    let has_all = !serializer.is_human_readable() && self.$($marker).+ > $before;
                    let is_written = [$(has_all || self.$later != <$later_type>::default()),+];
                    let count = [$(stringify!($first)),+].len() + is_written.iter().filter(|&&is| is).count();
                    let (mut fields, mut is_written) = (serializer.serialize_struct($title, count)?, is_written.iter());
                    $(fields.serialize_field(stringify!($first), &self.$first)?;)+
                    $(if is_written.next() == Some(&true) {
                        fields.serialize_field(stringify!($later), &self.$later)?;
                    })+
                    fields.end()
                }
            }

            struct Fields;

            impl<'de> de::Visitor<'de> for Fields {
                type Value = $name;

                fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.write_str(concat!("struct ", $title))
                }

                fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> std::result::Result<$name, A::Error> {
                    $name::deserialize(MapAccessDeserializer::new(map))
                }

                fn visit_seq<A: de::SeqAccess<'de>>(self, mut fields: A) -> std::result::Result<$name, A::Error> {
                    let missing = <A::Error as de::Error>::missing_field;
                    let mut form = $name::default();
                    $(form.$first = fields.next_element()?.ok_or_else(|| missing(stringify!($first)))?;)+
                    if form.$($marker).+ > $before {
                        $(form.$later = fields.next_element()?.ok_or_else(|| missing(stringify!($later)))?;)+
                    }
                    Ok(form)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                    deserializer.deserialize_struct($title, &[$(stringify!($first),)+ $(stringify!($later)),+], Fields)
                }
            }
        };
    };
}

pub(crate) use grown_form;

/// The first field of a saved form.
pub(crate) struct Version;

impl Version {
    const NUMBER: u32 = 1;
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_u32(Self::NUMBER)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            Self::NUMBER => Ok(Self),
            other => Err(D::Error::custom(newer(other, Self::NUMBER))),
        }
    }
}

pub(crate) fn newer(version: u32, newest: u32) -> Error {
    Error::malformed(format!(
        "this was saved in version {version} of its form, and this release reads up to version {newest}: upgrade Mazewright"
    ))
}

/// `fault` completes "the saved …".
pub(crate) fn damaged(fault: &str) -> Error {
    Error::malformed(format!("the saved {fault}")).with_fix("the save is damaged: load another")
}

saved_as!(Point, (u32, u32), |at| (at.x, at.y), |at| Ok(at.into()));
saved_as!(Area, (Point, Point), |area| (area.low, area.high), |(low, high)| Ok(Area::new(low, high)));
saved_as!(Cost, (u64, u64), save_cost, |parts| Ok(load_cost(parts)));
saved_as!(Moves, String, Moves::to_string, |name| name.parse());
saved_as!(Stagger, String, Stagger::to_string, |name| name.parse());
saved_as!(Direction, String, Direction::to_string, |name| direction_called(&name));
saved_as!(Random, SavedRandom, SavedRandom::of, SavedRandom::load);

/// The second part of a cost holds its hundredths from this bit up, which no route's diagonals reach.
const HUNDREDTHS_BIT: u32 = 46;

fn save_cost(cost: &Cost) -> (u64, u64) {
    (cost.straight(), cost.diagonal() | u64::from(cost.hundredths) << HUNDREDTHS_BIT)
}

fn load_cost((straight, rest): (u64, u64)) -> Cost {
    let hundredths = Some(rest >> HUNDREDTHS_BIT).filter(|&hundredths| hundredths < 100).unwrap_or(0);
    Cost::new(straight, rest - (hundredths << HUNDREDTHS_BIT)).plus_hundredths(hundredths)
}

fn direction_called(name: &str) -> Result<Direction> {
    Direction::ALL.into_iter().find(|known| known.to_string() == name).ok_or_else(|| {
        Error::invalid(format!("there is no direction called {name:?}"))
            .with_fix(format!("choose one of {}", list(Direction::ALL)))
    })
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Random")]
struct SavedRandom {
    version: Version,
    /// In small numbers, since JavaScript and TOML cannot hold 64 bits.
    state: [u32; 8],
}

impl SavedRandom {
    fn of(random: &Random) -> Self {
        let bytes = random.state();
        Self { version: Version, state: std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index])) }
    }

    fn load(self) -> Result<Random> {
        if self.state == [0; 8] {
            return Err(damaged("random numbers have a state of all zeros"));
        }
        Ok(Random::with_state(std::array::from_fn(|index| self.state[index / 4].to_le_bytes()[index % 4])))
    }
}
