//! Other people's files, in the folder that `MAZEWRIGHT_CORPUS` names.

#[cfg(feature = "pictures")]
mod real_pictures;

use std::path::PathBuf;

use mazewright::*;

use crate::any_angle::{length, shortest};
use crate::crowds::safe_step;
use crate::plans::{check, moveset_of};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MAZEWRIGHT_CORPUS").expect("MAZEWRIGHT_CORPUS names the corpus")).join(path)
}

#[test]
#[ignore = "needs the corpus"]
fn the_multi_agent_benchmark_is_planned_whole_and_a_hundred_agents_cheaply() {
    for (name, bound) in [("random-32-32-20", 2253), ("warehouse-10-20-10-2-1", 8991)] {
        let grid = Level::open(corpus(&format!("mapf/{name}.map"))).unwrap().to_grid().unwrap();
        let rows = Trips::read(&std::fs::read(corpus(&format!("mapf/{name}-random-1.scen"))).unwrap()).unwrap().trips;
        for count in [100, rows.len()] {
            let trips: Vec<_> = rows[..count].iter().map(|row| (row.start, row.goal)).collect();
            let mut planner = Planner::new(&grid, Moves::Four, &trips, 0).unwrap();
            assert_eq!(planner.work(8_000_000).unwrap(), Status::Found);
            let plan = planner.plan().unwrap();
            check(&plan, &moveset_of(&grid, Moves::Four), false, &trips);
            assert!(count > 100 || planner.lower_bound() == Some(bound) && plan.sum_of_costs() * 5 <= bound * 6);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn four_hundred_agents_cross_the_warehouse() {
    let grid = Level::open(corpus("movingai/warehouse-10-20-10-2-1.map")).unwrap().to_grid().unwrap();
    let trips =
        Trips::read(&std::fs::read(corpus("movingai/warehouse-10-20-10-2-1-even-1.scen")).unwrap()).unwrap().trips;
    let mut crowd = Crowd::new(Moves::Four);
    for trip in &trips[..400] {
        crowd.add(&grid, trip.start, trip.goal).unwrap();
    }
    let steps = (1..2000).find(|_| {
        safe_step(&mut crowd, &grid, Moves::Four);
        crowd.has_arrived()
    });
    println!("all on their goals after {steps:?} steps");
    assert!(steps.is_some());
}

#[cfg(feature = "tiled")]
#[test]
#[ignore = "needs the corpus"]
fn tiled_maps_open_with_their_counts() {
    for (file, blocker, walls) in [
        ("conference.tmj", "collisions", Some(128)),
        ("perspective_walls.tmx", "Walls", Some(77)),
        ("tuxemon-town.tmx", "collides", None),
        ("tile-costs.json", "ge_collide", None),
        ("tuxemon-tunnel_below.tmx", "Collisions", Some(552)),
        ("maze.tmx", "id 2", Some(292)),
    ] {
        let reading =
            Reader::new().folder(corpus("tiled")).read(&std::fs::read(corpus("tiled").join(file)).unwrap()).unwrap();
        let grid = reading.level().grid().unwrap();
        let found = (grid.width() * grid.height()) as usize - grid.open_tiles().count();
        assert!(
            reading.walls().contains(blocker) && walls.map_or(found > 0, |walls| walls == found),
            "{file}: {found} by {}",
            reading.walls()
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn routes_at_any_angle_are_within_half_a_percent_of_the_shortest() {
    for name in ["brc202d", "maze512-1-0", "maze512-8-0", "random512-10-0", "16room_000", "Berlin_0_512", "Aftershock"]
    {
        let grid = Level::open(corpus(&format!("movingai/{name}.map"))).unwrap().to_grid().unwrap();
        let trips = Trips::read(&std::fs::read(corpus(&format!("movingai/{name}.map.scen"))).unwrap()).unwrap().trips;
        let routes = trips.iter().step_by(7).filter_map(|trip| {
            Query::new(trip.start, trip.goal).moves(Moves::Eight(Corners::Never)).solve(&grid).ok()?.into_route()
        });
        // The graph has every tile that could help, so longer routes would take hours.
        let sample: Vec<Route> = routes.filter(|route| (40..130).contains(&route.steps())).take(25).collect();
        let excess = |route: &Route| {
            let turns = route.smoothed(&grid);
            length(&turns) / shortest(&grid, turns[0], turns[turns.len() - 1], length(&turns)) - 1.0
        };
        let excesses: Vec<f64> = sample.iter().map(excess).collect();
        let (mean, worst) =
            (excesses.iter().sum::<f64>() / sample.len() as f64, excesses.iter().copied().fold(0.0, f64::max));
        println!(
            "{name}: {} routes, {:.3}% longer on average and {:.2}% at worst",
            sample.len(),
            100.0 * mean,
            100.0 * worst
        );
        assert!((-1e-9..0.005).contains(&mean));
    }
}
