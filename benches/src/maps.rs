//! The seven maps, from Nathan Sturtevant's Moving AI benchmark sets.

use std::path::Path;

use mazewright::{Grid, Level, Trip, Trips};

const NAMES: [&str; 7] =
    ["brc202d", "maze512-1-0", "maze512-8-0", "random512-10-0", "16room_000", "Berlin_0_512", "Aftershock"];
const QUERIES: usize = 200;

pub struct Map {
    pub name: &'static str,
    pub grid: Grid,
    pub all_trips: Vec<Trip>,
    /// Evenly spaced through the scenario.
    pub trips: Vec<Trip>,
}

pub fn load(folder: &Path) -> Result<Vec<Map>, String> {
    let load = |name: &'static str| -> mazewright::Result<Map> {
        let grid = Level::open(folder.join(format!("{name}.map")))?.to_grid()?;
        let all_trips = Trips::read(&std::fs::read(folder.join(format!("{name}.map.scen")))?)?.trips;
        let trips =
            (0..QUERIES).filter_map(|index| all_trips.get(index * all_trips.len() / QUERIES).copied()).collect();
        Ok(Map { name, grid, all_trips, trips })
    };
    NAMES
        .into_iter()
        .map(|name| load(name).map_err(|error| format!("{name} in {}: {error}", folder.display())))
        .collect()
}
