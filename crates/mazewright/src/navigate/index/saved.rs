//! An index as it is saved: its map, and for each unit what it takes to build tables that give the same routes.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Index;
use super::budget::IndexBudget;
use super::built::{Built, Method};
use super::unit_tables::UnitTables;
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::base::saved::{Version, damaged};
use crate::map::unit::{Body, Unit};
use crate::navigate::search::Map;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Index")]
struct Saved<M> {
    version: Version,
    map: M,
    budget: SavedBudget,
    units: Vec<SavedUnit>,
}

#[derive(Serialize, Deserialize)]
struct SavedUnit {
    moves: Moves,
    unit: Body,
    method: String,
    budget: SavedBudget,
}

#[derive(Serialize, Deserialize)]
struct SavedBudget {
    bytes: Option<u64>,
    work: Option<u64>,
    threads: u32,
    spent: u64,
}

impl SavedBudget {
    fn of(IndexBudget { bytes, work, threads, spent }: IndexBudget) -> Self {
        // JavaScript's numbers hold no more.
        let held = |number: u64| number.min(1 << 53);
        Self {
            bytes: bytes.map(|bytes| held(bytes as u64)),
            work: work.map(held),
            threads: threads as u32,
            spent: spent as u64,
        }
    }

    fn load(self) -> IndexBudget {
        let size = |bytes: u64| usize::try_from(bytes).unwrap_or(usize::MAX);
        IndexBudget {
            bytes: self.bytes.map(size),
            work: self.work,
            threads: self.threads as usize,
            spent: size(self.spent),
        }
    }
}

impl<M: Map + Serialize> Serialize for Index<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let all = self.current().map_err(serde::ser::Error::custom)?.map_or(&[][..], |(_, all)| all);
        let save = |tables: &UnitTables| {
            let method = match tables.built.method {
                Method::Search => "search",
                _ if tables.built.is_edited => "overlay",
                _ => "chosen",
            };
            let Unit { moves, body: unit } = tables.unit.clone();
            SavedUnit { moves, unit, method: method.into(), budget: SavedBudget::of(tables.chosen_in) }
        };
        let (budget, units) = (SavedBudget::of(self.budget), all.iter().map(save).collect());
        Saved { version: Version, map: &self.map, budget, units }.serialize(serializer)
    }
}

impl<'de, M: Map + Deserialize<'de>> Deserialize<'de> for Index<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        load(Saved::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

fn load<M: Map>(saved: Saved<M>) -> Result<Index<M>> {
    let mut index = Index { budget: saved.budget.load(), ..Index::from(saved.map) };
    let mut all = Vec::new();
    for SavedUnit { moves, unit: body, method, budget } in saved.units {
        body.check_size()?;
        let build = match method.as_str() {
            "chosen" => Built::new,
            "overlay" => Built::edited,
            "search" => |grid: &_, _, _| Ok(Built::search(grid)),
            _ => return Err(damaged("index has a method that is not known")),
        };
        index.units.push(Unit { moves, body: body.clone() });
        all.push(UnitTables::built_by(index.map.tiles()?, Unit { moves, body }, budget.load(), build)?);
    }
    // It may have been edited since its methods were chosen, so `rebuild` must choose them again.
    Ok(Index { tables: all.into(), built_on: Default::default(), ..index })
}
