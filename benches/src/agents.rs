//! Fields, chasing and sight.

use bracket_pathfinding::prelude::{FieldOfViewAlg, Point as BracketPoint};
use grid_search_cardinal::distance_map::{DistanceMap, PopulateContext};
use mazewright::{Crowd, Field, Moves, Point, Query, Random, Sight};

use crate::maps::Corpus;
use crate::measure::{figure, heading, once, ratio, row, time};
use crate::peers::{Tiles, coord};

const SOURCES: usize = 20;
const AGENTS: usize = 10_000;
const TICKS: usize = 200;
const RADIUS: u32 = 16;

pub fn fields(Corpus { maps, .. }: &Corpus) {
    heading("A full 4-way field, beside `grid_search_cardinal`'s", &["map", "peer µs", "ours µs", "ratio"]);
    for map in maps {
        let tiles = Tiles::new(&map.grid);
        let sources = map.trips.iter().step_by(map.trips.len() / SOURCES).map(|trip| trip.goal);
        let mut their_field = DistanceMap::new(tiles.size);
        let mut context = PopulateContext::default();
        let mut field = Field::new(Moves::Four);
        let mut populate = |their_field: &mut DistanceMap, source: Point| {
            context.add(coord(source));
            context.populate_approach(&tiles, u32::MAX, their_field);
        };
        let (theirs, ()) = time(|| sources.clone().for_each(|source| populate(&mut their_field, source)));
        let (ours, _) = time(|| sources.clone().filter(|&source| field.toward(&map.grid, &[source]).is_ok()).count());
        for source in sources {
            populate(&mut their_field, source);
            let distances = field.toward(&map.grid, &[source]).expect("the source is open");
            assert!(
                map.grid
                    .open_tiles()
                    .all(|at| distances.cost(at).map(|cost| cost.straight() as u32) == their_field.distance(coord(at)))
            );
        }
        row(
            map.name,
            &[figure(theirs * 1e6 / SOURCES as f64), figure(ours * 1e6 / SOURCES as f64), ratio(theirs / ours)],
        );
    }
}

/// The target walks the scenario's longest route, so the field is worked out again on every tick.
pub fn chase(Corpus { maps, .. }: &Corpus) {
    heading(
        "10,000 agents chasing one moving target",
        &["map", "following a field, ms a tick", "as a crowd, ms a tick"],
    );
    for map in maps {
        let trip = map.trips[map.trips.len() - 1];
        let answer = Query::new(trip.start, trip.goal).solve(&map.grid).expect("the ends are open");
        let targets = &answer.route().expect("the query has a route").points()[..TICKS];
        let mut starts: Vec<Point> = map.grid.open_tiles().collect();
        Random::new(1, 0).shuffle(&mut starts);
        starts.truncate(AGENTS);

        let mut field = Field::new(Moves::Four);
        let (following, moved) = time(|| {
            let mut agents = starts.clone();
            for &target in targets {
                let distances = field.toward(&map.grid, &[target]).expect("the target is open");
                agents.iter_mut().for_each(|agent| *agent = distances.next(*agent).unwrap_or(*agent));
            }
            agents
        });
        assert!(moved != starts && moved.iter().all(|&at| map.grid.is_open(at)));

        let mut crowd = Crowd::new(Moves::Four);
        let agents: Vec<_> =
            starts.iter().map(|&start| crowd.add(&map.grid, start, targets[0]).expect("the starts differ")).collect();
        let (crowded, ()) = once(|| {
            for &target in targets {
                agents.iter().for_each(|&agent| crowd.set_goal(agent, target));
                crowd.step(&map.grid).expect("everyone is on the map");
            }
        });
        assert_eq!(crowd.agents().map(|(_, at)| at).collect::<std::collections::HashSet<_>>().len(), AGENTS);
        row(map.name, &[following, crowded].map(|seconds| figure(seconds * 1e3 / TICKS as f64)));
    }
}

/// The two crates draw the edge of the circle differently, so the check is that they see nearly as many tiles.
pub fn sight(Corpus { maps, .. }: &Corpus) {
    heading(
        "Field of view at radius 16, beside the faster of `bracket-pathfinding`'s two",
        &["map", "peer µs", "ours µs", "ratio"],
    );
    for map in maps {
        let tiles = Tiles::new(&map.grid);
        let mut sight = Sight::new();
        let viewers = map.trips.iter().map(|trip| trip.start);
        let [recursive, symmetric] = [FieldOfViewAlg::RecursiveShadowcasting, FieldOfViewAlg::SymmetricShadowcasting]
            .map(|method| {
                time(|| {
                    viewers
                        .clone()
                        .map(|at| method.field_of_view_set(BracketPoint::new(at.x, at.y), RADIUS as i32, &tiles).len())
                        .sum::<usize>()
                })
            });
        let (ours, seen) = time(|| {
            viewers
                .clone()
                .map(|at| sight.look(&map.grid, at, RADIUS).map_or(0, |view| view.tiles().len()))
                .sum::<usize>()
        });
        assert!(
            seen.abs_diff(symmetric.1) * 5 < seen,
            "{}: {seen} tiles seen, and the peer sees {}",
            map.name,
            symmetric.1
        );
        let theirs = recursive.0.min(symmetric.0);
        let each = 1e6 / map.trips.len() as f64;
        row(map.name, &[figure(theirs * each), figure(ours * each), ratio(theirs / ours)]);
    }
}
