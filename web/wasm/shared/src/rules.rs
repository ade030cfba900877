//! The options of a search, a field, a range or a view. The TypeScript has checked them, and lets each call pass only
//! its own.

use mazewright::{Level, Moves, Point, Profile};
use mazewright_app::Movement;
use wasm_bindgen::prelude::*;

use crate::refusal::Result;
use crate::values::{named, points};

/// Declares how to read each property. Reading them is quicker than passing JSON, and takes less code.
macro_rules! properties {
    ($($name:ident as $key:ident: $type:ty,)+) => {
        #[wasm_bindgen]
        extern "C" {
            pub type Rules;
            $(
                #[wasm_bindgen(method, getter, js_name = $key)]
                pub fn $name(this: &Rules) -> $type;
            )+
        }
    };
}

// A flag that is left out reads as false. A list of pairs comes flat.
properties! {
    moves as moves: Option<String>,
    corners as corners: Option<String>,
    kind_costs as profile: Option<Vec<u32>>,
    given_unit_size as unitSize: Option<u32>,
    avoid as avoid: Option<Vec<u32>>,
    algorithm as algorithm: Option<String>,
    within as within: Option<u32>,
    in_sight as inSight: Option<u32>,
    nearest as nearest: bool,
    fewest_turns as fewestTurns: bool,
    budget as budget: Option<f64>,
    order as order: Option<String>,
    waypoints as waypoints: bool,
    smooth as smooth: bool,
    given_limit as limit: Option<f64>,
    source_costs as sourceCosts: Option<Vec<u32>>,
    stop_at as stopAt: Option<Vec<u32>>,
    flee as flee: bool,
    radius as radius: Option<u32>,
    facing as facing: Option<String>,
    degrees as degrees: Option<u32>,
    max_bytes as maxBytes: Option<u32>,
}

impl Rules {
    pub fn movement(&self) -> Result<Movement> {
        Ok(Movement { moves: named(&self.moves())?, corners: named(&self.corners())? })
    }

    pub fn moves_on(&self, level: &Level) -> Result<Moves> {
        Ok(self.movement()?.on(level))
    }

    pub fn unit_size(&self) -> u32 {
        self.given_unit_size().unwrap_or(1)
    }

    pub fn limit(&self) -> u64 {
        self.given_limit().map_or(u64::MAX, |limit| limit as u64)
    }

    pub fn avoided(&self) -> Vec<Point> {
        points(&self.avoid().unwrap_or_default())
    }

    pub fn stops(&self) -> Vec<Point> {
        points(&self.stop_at().unwrap_or_default())
    }

    pub fn profile(&self) -> Option<Profile> {
        let kind_costs = self.kind_costs()?;
        let mut profile = Profile::new();
        for &[is_wall, kind, cost] in kind_costs.as_chunks().0 {
            let (kind, cost) = (kind as u8, cost as u8);
            profile = if is_wall == 1 { profile.through(kind, cost) } else { profile.cost(kind, cost) };
        }
        Some(profile)
    }
}
