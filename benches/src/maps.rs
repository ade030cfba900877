//! The maps: seven from Nathan Sturtevant's Moving AI benchmark sets, and made-up ones with terrain.

use std::path::Path;

use mazewright::{Corners, Grid, Level, Moves, Point, Query, Random, Reader, Trip, Trips};

use crate::landscape::landscape;

pub const EIGHT: Moves = Moves::Eight(Corners::Never);

const NAMES: [&str; 7] =
    ["brc202d", "maze512-1-0", "maze512-8-0", "random512-10-0", "16room_000", "Berlin_0_512", "Aftershock"];
const TERRAIN_NAMES: [&str; 2] = ["terrain512", "terrain1024"];
const YARD_NAMES: [&str; 2] = ["random-32-32-20", "warehouse-10-20-10-2-1"];
const QUERIES: usize = 200;

pub struct Corpus {
    pub maps: Vec<Map>,
    terrains: Vec<Terrain>,
    /// Maps for many agents, each with its start and goal.
    pub yards: Vec<Terrain>,
}

pub struct Map {
    pub name: &'static str,
    pub grid: Grid,
    pub all_trips: Vec<Trip>,
    /// Evenly spaced through the scenario.
    pub trips: Vec<Trip>,
}

#[derive(Clone)]
pub struct Terrain {
    pub name: String,
    pub grid: Grid,
    pub trips: Vec<(Point, Point)>,
}

impl Corpus {
    pub fn load(folder: &Path) -> Result<Self, String> {
        let read = |file: String| {
            std::fs::read(folder.join(&file)).map_err(|error| format!("{file} in {}: {error}", folder.display()))
        };
        let trips = |file: String| Ok::<_, String>(Trips::read(&read(file)?).map_err(|error| error.to_string())?.trips);
        let mut corpus = Self { maps: Vec::new(), terrains: Vec::new(), yards: Vec::new() };
        for name in NAMES {
            let level = Level::open(folder.join(format!("movingai/{name}.map")));
            let grid = level.and_then(|level| level.to_grid()).map_err(|error| error.to_string())?;
            let all_trips = trips(format!("movingai/{name}.map.scen"))?;
            let trips =
                (0..QUERIES).filter_map(|index| all_trips.get(index * all_trips.len() / QUERIES).copied()).collect();
            corpus.maps.push(Map { name, grid, all_trips, trips });
        }
        for name in TERRAIN_NAMES {
            let reading = Reader::new().digit_costs(true).read(&read(format!("terrain/{name}.txt"))?);
            let grid = reading.and_then(|reading| reading.level().to_grid()).map_err(|error| error.to_string())?;
            let trips = trips(format!("terrain/{name}-8.csv"))?.iter().map(|trip| (trip.start, trip.goal)).collect();
            corpus.terrains.push(Terrain { name: name.into(), grid, trips });
        }
        for name in YARD_NAMES {
            let level = Level::open(folder.join(format!("mapf/{name}.map")));
            let grid = level.and_then(|level| level.to_grid()).map_err(|error| error.to_string())?;
            let trips =
                trips(format!("mapf/{name}-random-1.scen"))?.iter().map(|trip| (trip.start, trip.goal)).collect();
            corpus.yards.push(Terrain { name: name.into(), grid, trips });
        }
        Ok(corpus)
    }

    /// The corpus's maps with terrain, and a larger one that is made the same way.
    pub fn terrains(&self) -> impl Iterator<Item = Terrain> {
        let made = std::iter::once_with(|| {
            let grid = landscape(2048);
            Terrain { name: "made 2048".into(), trips: joined_trips(&grid, 60), grid }
        });
        self.terrains.iter().cloned().chain(made)
    }
}

/// Open tiles at random, the same on every run.
pub fn random_trips(grid: &Grid) -> impl Iterator<Item = (Point, Point)> {
    let mut random = Random::new(1, 0);
    let tiles = std::iter::repeat_with(move || Point::new(random.below(grid.width()), random.below(grid.height())));
    let mut open = tiles.filter(|&at| grid.is_open(at));
    std::iter::from_fn(move || open.next().zip(open.next()))
}

/// So many of those that have a route.
pub fn joined_trips(grid: &Grid, count: usize) -> Vec<(Point, Point)> {
    let is_joined = |&(start, goal): &(Point, Point)| {
        Query::new(start, goal).budget(0).solve(grid).is_ok_and(|answer| answer.can_resume())
    };
    random_trips(grid).filter(is_joined).take(count).collect()
}
