//! The options of a search, a field, a range or a view. The TypeScript lets each call pass only its own.

use std::collections::BTreeMap;

use mazewright::{Level, Moves, Point, Profile};
use mazewright_app::Movement;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{from_json, named};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Rules {
    moves: Option<String>,
    corners: Option<String>,
    profile: Option<Kinds>,
    unit_size: Option<u32>,
    pub(crate) avoid: Vec<Point>,
    pub(crate) algorithm: Option<String>,
    pub(crate) within: u32,
    pub(crate) in_sight: Option<u32>,
    pub(crate) nearest: bool,
    pub(crate) fewest_turns: bool,
    pub(crate) budget: Option<u64>,
    pub(crate) order: Option<String>,
    pub(crate) waypoints: bool,
    pub(crate) smooth: bool,
    pub(crate) limit: Option<u64>,
    pub(crate) source_costs: Option<Vec<u32>>,
    pub(crate) stop_at: Vec<Point>,
    pub(crate) flee: bool,
    pub(crate) radius: Option<u32>,
    pub(crate) facing: Option<String>,
    pub(crate) degrees: Option<u32>,
    pub(crate) max_bytes: Option<u32>,
    pub(crate) seconds: Option<f64>,
    pub(crate) seed: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Kinds {
    costs: BTreeMap<u8, u8>,
    through: BTreeMap<u8, u8>,
}

impl Rules {
    pub(crate) fn of(json: &str) -> Result<Self> {
        if json.is_empty() { Ok(Self::default()) } else { from_json(json) }
    }

    pub(crate) fn movement(&self) -> Result<Movement> {
        Ok(Movement { moves: named(&self.moves)?, corners: named(&self.corners)? })
    }

    pub(crate) fn moves_on(&self, level: &Level) -> Result<Moves> {
        Ok(self.movement()?.on(level))
    }

    pub(crate) fn unit_size(&self) -> u32 {
        self.unit_size.unwrap_or(1)
    }

    pub(crate) fn profile(&self) -> Option<Profile> {
        let kinds = self.profile.as_ref()?;
        let mut profile = Profile::new();
        for (&kind, &cost) in &kinds.costs {
            profile = profile.cost(kind, cost);
        }
        for (&kind, &cost) in &kinds.through {
            profile = profile.through(kind, cost);
        }
        Some(profile)
    }
}
