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
            other => Err(D::Error::custom(format!(
                "this was saved in version {other} of its form, and this release reads version {}: upgrade Mazewright",
                Self::NUMBER
            ))),
        }
    }
}

/// `fault` completes "the saved …".
pub(crate) fn damaged(fault: &str) -> Error {
    Error::malformed(format!("the saved {fault}")).with_fix("the save is damaged: load another")
}

saved_as!(Point, (u32, u32), |at| (at.x, at.y), |at| Ok(at.into()));
saved_as!(Area, (Point, Point), |area| (area.low, area.high), |(low, high)| Ok(Area::new(low, high)));
saved_as!(Cost, (u64, u64), |cost| (cost.straight(), cost.diagonal()), |parts| Ok(Cost::new(parts.0, parts.1)));
saved_as!(Moves, String, Moves::to_string, |name| name.parse());
saved_as!(Stagger, String, Stagger::to_string, |name| name.parse());
saved_as!(Direction, String, Direction::to_string, |name| direction_called(&name));
saved_as!(Random, SavedRandom, SavedRandom::of, SavedRandom::load);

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
