//! The options that each call takes, for the TypeScript to check them by.

use mazewright_app::crowd::AgentOptions;
use mazewright_app::options::{Declared, Kind, Options};
use mazewright_app::route::{PatrolOptions, RouteOptions};
use mazewright_app::sight::{LineOptions, SightOptions, ViewOptions};
use mazewright_app::solve::TurnOptions;
use mazewright_app::spread::{FieldOptions, FlowOptions, RangeOptions};
use mazewright_app::tiles::IndexOptions;
use mazewright_app::{Movement, UnitOptions};
use wasm_bindgen::prelude::*;

/// Each option of a set, as its name, a space and its kind. The sets have the names of their types in TypeScript.
#[wasm_bindgen]
pub fn declared(set: &str) -> Vec<String> {
    let options = match set {
        "Agent" => AgentOptions::declared(),
        "Field" => FieldOptions::declared(),
        "Flow" => FlowOptions::declared(),
        "Index" => IndexOptions::declared(),
        "Line" => LineOptions::declared(),
        "Move" => Movement::declared(),
        "Patrol" => PatrolOptions::declared(),
        "Range" => RangeOptions::declared(),
        "Region" => UnitOptions::declared(),
        "Route" => <(RouteOptions, TurnOptions)>::declared(),
        "Sight" => SightOptions::declared(),
        "View" => ViewOptions::declared(),
        _ => Vec::new(),
    };
    options.into_iter().map(|Declared { name, kind, .. }| format!("{name} {}", name_of(kind))).collect()
}

fn name_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Flag => "flag",
        Kind::Number(u64::MAX) => "largeCount",
        Kind::Number(_) => "count",
        Kind::Numbers => "counts",
        Kind::Positions => "positions",
        Kind::Profile => "profile",
        Kind::Real => "real",
        Kind::Range | Kind::Text(_) | Kind::Texts(_) => "text",
    }
}
