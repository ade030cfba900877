//! Crowds with many goals, and plans.

use std::time::Instant;

use mazewright::{Agent, Area, Crowd, Grid, Moves, Planner, Point, Random, Status};

use crate::maps::{Corpus, EIGHT, joined_trips, random_trips};
use crate::measure::{figure, heading, once, row, time};
use crate::memory::peak;

const AGENTS: usize = 2000;
const MOST_TICKS: usize = 8000;
const BUDGET: u64 = 100_000;

pub fn many_goals(corpus: &Corpus) {
    heading(
        "2,000 agents with 2,000 goals on terrain1024, and a 4x4 building every 60 ticks",
        &[
            "moves, budget",
            "ticks",
            "median ms",
            "99th percentile",
            "worst",
            "arrived",
            "peak MB",
            "three-tile order µs",
        ],
    );
    let terrain = corpus.terrains().nth(1).expect("the corpus has two maps with terrain");
    for (moves, budget) in [(EIGHT, None), (Moves::Four, None), (EIGHT, Some(BUDGET)), (Moves::Four, Some(BUDGET))] {
        let (megabytes, (mut ticks, arrived)) = peak(|| run(terrain.grid.clone(), moves, budget.unwrap_or(u64::MAX)));
        ticks.sort_by(f64::total_cmp);
        let mut cells = vec![ticks.len().to_string()];
        cells.extend([50, 99, 100].map(|percent| figure(1e3 * ticks[(ticks.len() - 1) * percent / 100])));
        cells.extend([arrived.to_string(), figure(megabytes), figure(1e6 * short_order(&terrain.grid, moves))]);
        row(&format!("{moves}, {}", budget.map_or("none".into(), |budget| budget.to_string())), &cells);
    }
}

/// The seconds of each tick, and how many agents end on their goals.
fn run(mut grid: Grid, moves: Moves, budget: u64) -> (Vec<f64>, usize) {
    let (mut crowd, mut random, mut goals) = (Crowd::new(moves), Random::new(5, 0), Vec::new());
    for (start, goal) in joined_trips(&grid, 2 * AGENTS) {
        if goals.len() < AGENTS && !goals.contains(&goal) && crowd.add(&grid, start, goal).is_ok() {
            goals.push(goal);
        }
    }
    let mut ticks = Vec::new();
    while !crowd.has_arrived() && ticks.len() < MOST_TICKS {
        if ticks.len() % 60 == 59 {
            // Beside some agent, so that it is in the way far more often than a random one would be.
            let agents: Vec<(Agent, Point)> = crowd.agents().collect();
            let near = agents[random.below(AGENTS as u32) as usize].1;
            let site = Area::new((near.x + 2, near.y.saturating_sub(1)), (near.x + 5, near.y.saturating_sub(1) + 3));
            let is_clear = !agents.iter().map(|agent| &agent.1).chain(&goals).any(|&at| site.contains(at));
            for at in site.points().filter(|at| is_clear && at.x < 1024 && at.y < 1024) {
                grid.set_open(at, false).expect("it is on the map");
            }
        }
        ticks.push(once(|| crowd.step_within(&grid, budget).expect("everyone is on the map")).0);
    }
    (ticks, crowd.agents().filter(|&(agent, at)| crowd.goal(agent) == Some(at)).count())
}

/// The seconds to give a lone agent a goal three tiles off, and take its first step.
fn short_order(grid: &Grid, moves: Moves) -> f64 {
    let is_clear = |start: &Point| (0..4).all(|across| grid.is_open((start.x + across, start.y)));
    let starts: Vec<Point> = random_trips(grid).map(|trip| trip.0).filter(is_clear).take(200).collect();
    let mut crowd = Crowd::new(moves);
    let agent = crowd.add(grid, starts[0], starts[0]).expect("the start is open");
    let (seconds, ()) = time(|| {
        for &start in &starts {
            crowd.place(grid, agent, start).expect("the start is open");
            crowd.set_goal(agent, (start.x + 3, start.y));
            crowd.step(grid).expect("the agent is on the map");
            assert_ne!(crowd.position(agent), Some(start));
        }
    });
    seconds / starts.len() as f64
}

pub fn plans(corpus: &Corpus) {
    heading(
        "Plans on the multi-agent benchmark",
        &["map, agents", "first plan s", "its cost over the lower bound", "after 5 s", "million of budget a second"],
    );
    for map in &corpus.yards {
        for count in [100, map.trips.len()] {
            let began = Instant::now();
            let mut planner = Planner::new(&map.grid, Moves::Four, &map.trips[..count], 0).expect("the ends are open");
            let excess = |planner: &Planner<'_>| {
                let cost = planner.plan().expect("there is a plan").sum_of_costs();
                format!("{:.3}", cost as f64 / planner.lower_bound().expect("everyone has a route") as f64)
            };
            let (mut cells, mut spent) = (Vec::new(), 0);
            while !planner.is_finished() && (cells.is_empty() || began.elapsed().as_secs_f64() < 5.0) {
                spent += 10_000;
                if planner.work(10_000).expect("there is memory") == Status::Found && cells.is_empty() {
                    cells = vec![figure(began.elapsed().as_secs_f64()), excess(&planner)];
                }
            }
            cells.extend([excess(&planner), figure(f64::from(spent) / 1e6 / began.elapsed().as_secs_f64())]);
            row(&format!("{}, {count}", map.name), &cells);
        }
    }
}
