//! Crowds on maps large enough for routes of their own, with held agents, large ones, budgets and edits.

use std::collections::BTreeSet;

use mazewright::*;
use proptest::prelude::*;

use crate::crowds::safe_step;
use crate::model::{Model, Unit, pick, walk};
use crate::oracle::{Walker, add_terrain, any_moves, any_tile, config, edit, key, level, open_tile};

/// Steps until all have arrived or someone is stuck, and returns the number of steps.
fn run(crowd: &mut Crowd, grid: &Grid) -> usize {
    let is_over = |crowd: &Crowd| crowd.has_arrived() || crowd.stuck(200).next().is_some();
    (0..20_000).find(|_| is_over(crowd) || crowd.step(grid).is_err()).expect("it ends one way or the other")
}

/// Too large for every goal to get a table.
fn large_map(rng: &mut Random) -> Grid {
    let walls = pick(&[0, 10, 25], rng);
    let mut grid = Grid::from_fn(80, 60, |_| rng.below(100) >= walls).unwrap();
    if rng.coin() {
        add_terrain(&mut grid, rng);
    }
    grid
}

/// The same small map, in the corner of one with walls for the rest.
fn small_and_large(rows: &str) -> [Grid; 2] {
    let small = level(rows).to_grid().unwrap();
    [Grid::from_fn(90, 90, |at| small.is_open(at)).unwrap(), small]
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_lone_agent_takes_a_cheapest_route_whatever_the_budget(seed: u64, moves in any_moves(), budget in 1..400_u64) {
        let mut rng = Random::new(seed, 0);
        let (grid, mut crowd) = (large_map(&mut rng), Crowd::new(moves));
        let (start, goal, walker) = (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng), Walker::new(&grid, moves));
        let agent = crowd.add(&grid, start, goal).unwrap();
        let mut trail = vec![start];
        while !crowd.has_arrived() && crowd.stuck(3).next().is_none() {
            crowd.step_within(&grid, budget).unwrap();
            trail.extend(crowd.position(agent));
        }
        trail.dedup();
        prop_assert_eq!(crowd.has_arrived().then(|| walker.walk(&trail)), walker.dijkstra(start).get(&goal).copied());
    }

    #[test]
    fn everyone_gets_round_new_walls_and_sleepers(seed: u64, moves in any_moves(), shares_goals: bool) {
        let mut rng = Random::new(seed, 0);
        let (mut grid, mut crowd) = (large_map(&mut rng), Crowd::new(moves));
        let mut tiles: Vec<Point> = grid.open_tiles().collect();
        rng.shuffle(&mut tiles);
        let (sleepers, walkers) = (&tiles[..150], &tiles[150..170]);
        for &at in sleepers {
            let sleeper = crowd.add(&grid, at, at).unwrap();
            crowd.set_held(sleeper, true);
        }
        let goal_of = |index: usize| tiles[200 + if shares_goals { 0 } else { index }];
        let mut walking: Vec<Agent> = (0..20).map(|index| crowd.add(&grid, walkers[index], goal_of(index)).unwrap()).collect();
        for tick in 0..3000 {
            if tick < 40 {
                edit(&mut grid, &mut rng);
            }
            if tick % 50 == 0 { drop(safe_step(&mut crowd, &grid, moves)) } else { crowd.step(&grid).unwrap() }
            for agent in walking.extract_if(.., |agent| crowd.position(*agent) == crowd.goal(*agent)).collect::<Vec<_>>() {
                crowd.remove(agent);
            }
            if walking.iter().all(|agent| crowd.stuck(100).any(|stuck| stuck == *agent)) {
                break;
            }
        }
        for agent in walking {
            let query = Query::new(crowd.position(agent).unwrap(), crowd.goal(agent).unwrap()).moves(moves);
            let answer = query.avoid(sleepers).solve(&grid);
            prop_assert!(answer.is_err() || answer.unwrap().route().is_none(), "{query:?}");
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_repaired_table_leads_by_a_cheapest_route(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let mut model = Model::random(&mut rng);
        let (mut crowd, goal, unit) = (Crowd::new(model.moves), model.any_tile(&mut rng), Unit::random(&model, &mut rng));
        let mut walker = None;
        for _ in 0..12 {
            let start = model.any_tile(&mut rng);
            if let Ok(agent) = crowd.add_unit(&model.grid, start, goal, unit.size, unit.profile.as_ref()) {
                // The agent that was there has kept the table alive until now.
                crowd.step(&model.grid).unwrap();
                walker.replace(agent).into_iter().for_each(|old| crowd.remove(old));
                let mut trail = vec![crowd.position(agent).unwrap()];
                while !crowd.has_arrived() && crowd.stuck(4).next().is_none() {
                    crowd.step(&model.grid).unwrap();
                    trail.extend(crowd.position(agent));
                }
                trail.dedup();
                let best = unit.asks(Query::new(trail[0], goal), model.moves).solve(&model.grid).ok().and_then(Answer::into_route);
                let walked = walk(&model.moveset(&unit), &trail).filter(|_| crowd.has_arrived());
                prop_assert_eq!(walked, best.map(|route| key(route.cost())), "{:?} {:?}", trail, model);
            }
            model.edit(&mut rng);
        }
    }

    #[test]
    fn units_of_every_size_and_profile_never_overlap(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let model = Model::random(&mut rng);
        let units = [Unit::plain(), Unit::random(&model, &mut rng), Unit::random(&model, &mut rng)];
        let movesets = units.each_ref().map(|unit| model.moveset(unit));
        let (mut crowd, mut agents) = (Crowd::new(model.moves), Vec::new());
        for kind in (0..20).map(|index| index % 3) {
            let (start, goal, unit) = (model.any_tile(&mut rng), model.any_tile(&mut rng), &units[kind]);
            agents.extend(crowd.add_unit(&model.grid, start, goal, unit.size, unit.profile.as_ref()).map(|agent| (agent, kind)));
        }
        for _ in 0..if agents.is_empty() { 0 } else { 30 } {
            let (some, _) = pick(&agents, &mut rng);
            crowd.set_held(some, rng.below(3) == 0);
            let at = model.any_tile(&mut rng);
            prop_assert!(crowd.place(&model.grid, some, at).is_err() || crowd.position(some) == Some(at));
            let before = crowd.clone();
            crowd.step(&model.grid).unwrap();
            let mut covered = BTreeSet::new();
            for &(agent, kind) in &agents {
                let (from, to) = (before.position(agent).unwrap(), crowd.position(agent).unwrap());
                prop_assert!(from == to || walk(&movesets[kind], &[from, to]).is_some());
                prop_assert!(model.under(to, units[kind].size).unwrap().into_iter().all(|tile| covered.insert(tile)));
            }
        }
    }
}

#[test]
fn an_agent_walks_round_one_that_is_held_by_a_short_way_or_a_long_one() {
    let long_way = format!("S.G/{}...", ".#./".repeat(80));
    for (rows, most_steps) in [("S.G/...", 4), (&long_way, 175)] {
        for grid in small_and_large(rows) {
            let mut crowd = Crowd::new(Moves::Four);
            crowd.add(&grid, (0, 0), (2, 0)).unwrap();
            let sleeper = crowd.add(&grid, (1, 0), (1, 0)).unwrap();
            crowd.set_held(sleeper, true);
            assert!(run(&mut crowd, &grid) <= most_steps && crowd.has_arrived());
        }
    }
}

#[test]
fn a_crowd_that_cannot_finish_says_who_is_stuck() {
    for (rows, trips) in
        [("S../.#./..G", [((0, 2), (1, 2)), ((2, 1), (0, 2))]), ("S.G", [((0, 0), (2, 0)), ((2, 0), (0, 0))])]
    {
        for grid in small_and_large(rows) {
            let mut crowd = Crowd::new(Moves::Four);
            let agents = trips.map(|(start, goal)| crowd.add(&grid, start, goal).unwrap());
            assert!(run(&mut crowd, &grid) < 220 && !crowd.has_arrived());
            assert!(crowd.stuck(200).all(|agent| crowd.position(agent) != crowd.goal(agent)));
            crowd.remove(agents[1]);
            crowd.set_goal(agents[0], (0, 0));
            assert!(run(&mut crowd, &grid) < 5 && crowd.has_arrived());
        }
    }
}

#[test]
fn agents_with_routes_pass_at_the_only_junction_and_see_a_door_open() {
    let mut grid = Grid::from_fn(90, 90, |at| at.y == 0 && at.x != 60 || (at.x, at.y) == (2, 1)).unwrap();
    let mut crowd = Crowd::new(Moves::Four);
    crowd.add(&grid, (0, 0), (40, 0)).unwrap();
    crowd.add(&grid, (40, 0), (0, 0)).unwrap();
    let shut_in = crowd.add(&grid, (80, 0), (50, 0)).unwrap();
    (0..400).for_each(|_| crowd.step(&grid).unwrap());
    assert!(crowd.stuck(100).eq([shut_in]));
    grid.set_open((60, 0), true).unwrap();
    (0..30).for_each(|_| crowd.step(&grid).unwrap());
    assert!(crowd.has_arrived());
}

#[test]
fn large_agents_get_through_each_other_and_through_small_ones() {
    for (size, moves) in
        [(20, Moves::Four), (90, Moves::Four), (20, Moves::Eight(Corners::Never)), (90, Moves::King(Corners::Never))]
    {
        let (grid, mut crowd) = (Grid::new(size, size).unwrap(), Crowd::new(moves));
        crowd.add_unit(&grid, (1, 8), (16, 8), 3, None).unwrap();
        crowd.add_unit(&grid, (16, 8), (1, 8), 2, None).unwrap();
        for y in 0..20 {
            crowd.add(&grid, (9, y), (9, y)).unwrap();
        }
        assert!(run(&mut crowd, &grid) < 80 && crowd.has_arrived(), "{size} {moves} {crowd:?}");
    }
}

#[test]
fn a_budget_spreads_the_guiding_over_steps() {
    let mut rng = Random::new(1, 0);
    let mut grid = Grid::new(100, 100).unwrap();
    add_terrain(&mut grid, &mut rng);
    let mut crowd = Crowd::new(Moves::Four);
    let agents: Vec<Agent> =
        (0..20).map(|y| crowd.add(&grid, (0, 5 * y), any_tile(&grid, &mut rng)).unwrap()).collect();
    let starts: Vec<_> = crowd.agents().collect();
    let mut moved = Vec::new();
    while !crowd.has_arrived() && crowd.stuck(50).next().is_none() {
        crowd.step_within(&grid, 2000).unwrap();
        moved.push(crowd.agents().filter(|agent| !starts.contains(agent)).count());
    }
    assert!(moved[0] < 5 && moved[moved.len() - 1] == agents.len() && crowd.has_arrived());
}
