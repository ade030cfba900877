//! Crowds as a strategy game uses them: orders, speeds, an index, a budget, and edits that must be noticed.

use std::collections::BTreeSet;

use mazewright::*;
use proptest::prelude::*;

use crate::model::{self, Model, pick, walk};
use crate::oracle::{add_terrain, any_moves, config, open_tile};

const EIGHT: Moves = Moves::Eight(Corners::Never);

/// The steps until all have arrived.
fn steps_to_arrive(crowd: &mut Crowd, map: &impl Map, most: usize) -> usize {
    let steps = (0..most).find(|_| crowd.has_arrived() || crowd.step(map).is_err());
    assert!(
        crowd.has_arrived(),
        "{:?} have not arrived",
        crowd.agents().filter(|agent| !crowd.is_at_goal(agent.0)).collect::<Vec<_>>()
    );
    steps.unwrap_or(most)
}

/// Fills an area with idle agents of these sizes by turns, as far as they fit.
fn muster(crowd: &mut Crowd, grid: &Grid, area: Area, sizes: &[u32], count: usize) -> Vec<Agent> {
    let mut agents = Vec::new();
    for at in area.points() {
        let size = sizes[agents.len() % sizes.len()];
        if agents.len() < count {
            agents.extend(crowd.add_unit(grid, at, at, size, None));
        }
    }
    assert_eq!(agents.len(), count);
    agents
}

fn farthest_from(crowd: &Crowd, agents: &[Agent], goal: (u32, u32)) -> f64 {
    let gap = |at: Point| f64::from(at.x.abs_diff(goal.0)).hypot(at.y.abs_diff(goal.1).into());
    agents.iter().map(|&agent| gap(crowd.position(agent).unwrap())).fold(0.0, f64::max)
}

#[cfg(feature = "serde")]
fn reloaded<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T, as_text: bool) -> T {
    match as_text {
        true => serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        false => postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    }
}

#[cfg(not(feature = "serde"))]
fn reloaded<T: Clone>(value: &T, _: bool) -> T {
    value.clone()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn all_keep_apart_through_edits_and_a_loaded_crowd_agrees_at_every_step(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let (width, height) = pick(&[(12, 9), (40, 24), (90, 50)], &mut rng);
        let mut model = Model::of_size(width, height, &mut rng);
        let units = [model::Unit::plain(), model::Unit::random(&model, &mut rng), model::Unit::random(&model, &mut rng)];
        let moves = model.moves;
        let indexed = |grid: &Grid, count: usize| {
            let mut index = Index::from(grid.clone());
            units[..count].iter().for_each(|unit| index.add_unit(&unit.moving(moves)).unwrap());
            index
        };
        let (mut steady, mut agents) = (Crowd::new(model.moves), Vec::new());
        for kind in (0..width * 2).map(|number| number as usize % 3) {
            let (start, goal) = (model.any_tile(&mut rng), model.any_tile(&mut rng));
            if let Ok(agent) = steady.add_as(&model.grid, start, goal, &units[kind].moving(model.moves)) {
                let ground = f64::from(model.grid.cost(start).unwrap_or(1));
                if let Some(speed) = pick(&[None, None, Some(1.0), Some(0.7), Some(0.3)], &mut rng) {
                    steady.set_speed(agent, speed * ground).unwrap();
                }
                agents.push((agent, kind));
            }
        }
        let (kinds_indexed, budget) = (rng.below(4) as usize, pick(&[u64::MAX, u64::MAX, 20_000, 1500], &mut rng));
        let (mut index, mut stopped) = (indexed(&model.grid, kinds_indexed), steady.clone());
        let mut movesets = units.each_ref().map(|unit| model.moveset(unit));
        for tick in 0..if agents.is_empty() { 0 } else { 60 } {
            if rng.below(12) == 0 {
                (0..8).for_each(|_| model.edit(&mut rng));
                movesets = units.each_ref().map(|unit| model.moveset(unit));
                *index.grid_mut() = model.grid.clone();
            }
            let group: Vec<Agent> = agents.iter().map(|agent| agent.0).filter(|_| rng.coin()).collect();
            let (goal, some, what) = (model.any_tile(&mut rng), pick(&agents, &mut rng).0, rng.below(16));
            for crowd in [&mut steady, &mut stopped] {
                match what {
                    _ if tick % 25 == 2 => crowd.order(&index, &group, goal).unwrap(),
                    0 | 1 => crowd.set_held(some, what == 0),
                    2 => crowd.set_goal(some, goal),
                    3 => crowd.remove(some),
                    _ => {}
                }
            }
            let before: Vec<_> = agents.iter().map(|agent| steady.position(agent.0)).collect();
            steady.step_within(&index, budget).unwrap();
            if rng.below(4) == 0 {
                stopped = reloaded(&stopped, rng.coin());
                stopped.route(&index, some).unwrap();
                stopped.step_within(&reloaded(&index, false), budget).unwrap();
            } else {
                stopped.step_within(&index, budget).unwrap();
            }
            let mut covered = BTreeSet::new();
            for (&(agent, kind), from) in agents.iter().zip(before) {
                prop_assert_eq!(stopped.exact_position(agent), steady.exact_position(agent), "at step {}", tick);
                let Some((from, to)) = from.zip(steady.position(agent)) else { continue };
                let walks_out = !movesets[kind].contains_key(&from) && movesets[kind].contains_key(&to);
                prop_assert!(from == to || walks_out || walk(&movesets[kind], &[from, to]).is_some(), "{from} to {to}");
                prop_assert!(model.under(to, units[kind].size).into_iter().flatten().all(|tile| covered.insert(tile)), "two on {to}");
            }
            prop_assert!(stopped.stuck(3).eq(steady.stuck(3)));
        }
    }

    #[test]
    fn armies_that_cross_all_arrive(seed: u64, moves in any_moves(), has_speeds: bool) {
        let mut rng = Random::new(seed, 0);
        // A river with one ford, and rocks that leave room for the largest.
        let ford = 3 + rng.below(6);
        let mut grid = Grid::from_fn(90, 48, |at| (!(43..47).contains(&at.x) || (20..20 + ford).contains(&at.y)) && (at.x % 9 > 0 || at.y % 9 > 0)).unwrap();
        if rng.coin() {
            Area::new((0, 22), (89, 47)).points().for_each(|at| grid.set_cost(at, 3).unwrap());
        }
        let mut crowd = Crowd::new(moves);
        let west = muster(&mut crowd, &grid, Area::new((2, 8), (20, 40)), &[1, 2, 1, 1, 3, 1], 40);
        let east = muster(&mut crowd, &grid, Area::new((66, 8), (86, 40)), &[1, 1, 2], 40);
        for &agent in west.iter().chain(&east).filter(|_| has_speeds) {
            crowd.set_speed(agent, pick(&[1.0, 0.8, 0.5], &mut rng)).unwrap();
        }
        let goals = [(70 + rng.below(10), 14 + rng.below(20)), (10 + rng.below(10), 14 + rng.below(20))];
        crowd.order(&grid, &west, goals[0]).unwrap();
        crowd.order(&grid, &east, goals[1]).unwrap();
        steps_to_arrive(&mut crowd, &grid, 6000);
        prop_assert!(farthest_from(&crowd, &west, goals[0]) < 30.0 && farthest_from(&crowd, &east, goals[1]) < 30.0);
    }
}

/// Arrival is not certain where groups have gathered in dead ends.
#[test]
fn groups_all_but_always_get_past_each_other_in_a_maze() {
    let all_arrive = |&seed: &u64| {
        let grid =
            Generator::new(Algorithm::Wilson, 20, 12).seed(seed).braid(0.3).generate().unwrap().to_grid().unwrap();
        let (mut crowd, mut rng) = (Crowd::new(Moves::Four), Random::new(seed, 0));
        let agents: Vec<Agent> =
            (0..24).map(|_| open_tile(&grid, &mut rng)).filter_map(|at| crowd.add(&grid, at, at).ok()).collect();
        agents.chunks(8).for_each(|group| crowd.order(&grid, group, open_tile(&grid, &mut rng)).unwrap());
        let is_over = |crowd: &Crowd| crowd.has_arrived() || crowd.stuck(500).next().is_some();
        assert!((0..20_000).any(|_| crowd.step(&grid).is_ok() && is_over(&crowd)));
        crowd.has_arrived()
    };
    assert!((0..100).filter(all_arrive).count() >= 96);
}

#[test]
fn an_agent_notices_a_door_that_opens_and_lava_that_is_poured() {
    for (has_index, is_ordered, budget) in
        [(false, false, u64::MAX), (true, false, 5000), (false, true, 20_000), (true, true, u64::MAX)]
    {
        let send = |grid: Grid, start: (u32, u32), goal: (u32, u32)| {
            let index = if has_index { Index::new(grid, Moves::Four).unwrap() } else { grid.into() };
            let mut crowd = Crowd::new(Moves::Four);
            let agent = crowd.add(&index, start, goal).unwrap();
            crowd.order(&index, &[agent][..usize::from(is_ordered)], goal).unwrap();
            crowd.step(&index).unwrap();
            (index, crowd, agent)
        };
        let walk = |index: &Index, crowd: &mut Crowd, agent| {
            let mut cost = 0;
            while !crowd.has_arrived() && cost < 5000 {
                crowd.step_within(index, budget).unwrap();
                cost += index.grid().cost(crowd.position(agent).unwrap()).unwrap();
            }
            cost
        };
        let (mut index, mut crowd, agent) =
            send(Grid::from_fn(80, 80, |at| at.x != 40 || at.y > 69).unwrap(), (38, 1), (42, 1));
        index.grid_mut().set_open((40, 1), true).unwrap();
        assert!(walk(&index, &mut crowd, agent) <= 6);

        let (mut index, mut crowd, agent) = send(Grid::new(80, 80).unwrap(), (10, 40), (70, 40));
        Area::new((40, 10), (49, 70)).points().for_each(|at| index.grid_mut().set_cost(at, 255).unwrap());
        assert!((121..=123).contains(&walk(&index, &mut crowd, agent)));

        let (mut index, mut crowd, agent) =
            send(Grid::from_fn(200, 30, |at| at.y != 2 || at.x < 5 || at.x > 194).unwrap(), (5, 1), (194, 1));
        (0..2).for_each(|y| index.grid_mut().set_open((180, y), false).unwrap());
        assert!(walk(&index, &mut crowd, agent) <= 200, "it walked up to the gate");
    }
}

#[test]
fn a_speed_is_the_same_in_every_direction_and_dear_ground_takes_longer() {
    let mut grid = Grid::new(60, 60).unwrap();
    Area::new((0, 58), (59, 59)).points().for_each(|at| grid.set_cost(at, 3).unwrap());
    grid.set_steps(Moves::Four, |from, to| ((from.y == 57) != (to.y == 57) && from.y.max(to.y) == 58).then_some(0))
        .unwrap();
    for (start, goal, speed, steps) in [
        ((0, 0), (50, 0), 1.0, 50),
        ((0, 0), (50, 50), 1.0, 71),
        ((0, 0), (50, 0), 0.4, 125),
        ((0, 59), (50, 59), 0.5, 300),
    ] {
        let mut crowd = Crowd::new(EIGHT);
        let agent = crowd.add(&grid, start, goal).unwrap();
        crowd.set_speed(agent, speed).unwrap();
        let mut drawn = vec![crowd.exact_position(agent).unwrap()];
        while !crowd.has_arrived() {
            crowd.step(&grid).unwrap();
            drawn.extend(crowd.exact_position(agent));
        }
        assert_eq!(drawn.len() - 1, steps);
        let stride = speed / f64::from(grid.cost(start).unwrap());
        let is_even =
            |pair: &[(f64, f64)]| ((pair[1].0 - pair[0].0).hypot(pair[1].1 - pair[0].1) - stride).abs() < 1e-6;
        assert!(drawn[..steps].windows(2).all(is_even), "{drawn:?}");
    }
    assert!([0.0, -1.0, f64::NAN, f64::INFINITY].iter().all(|&speed| {
        let mut crowd = Crowd::new(EIGHT);
        crowd.add(&grid, (0, 0), (0, 0)).and_then(|agent| crowd.set_speed(agent, speed)).is_err()
    }));
}

#[test]
fn a_fast_agent_passes_a_slow_one_and_is_never_drawn_on_it() {
    for (side, is_ordered) in [(50, false), (120, false), (120, true)] {
        let (grid, mut crowd) = (Grid::new(side, 60).unwrap(), Crowd::new(EIGHT));
        let [cart, scout] = [(3, 0.25, 49), (0, 1.0, 45)].map(|(x, speed, goal)| {
            let agent = crowd.add(&grid, (x, 30), (goal, 30)).unwrap();
            crowd.set_speed(agent, speed).unwrap();
            crowd.order(&grid, &[agent][..usize::from(is_ordered)], (goal, 30)).unwrap();
            agent
        });
        for _ in 0..80 {
            crowd.step(&grid).unwrap();
            let [one, other] = [cart, scout].map(|agent| crowd.exact_position(agent).unwrap());
            assert!((one.0 - other.0).hypot(one.1 - other.1) > 0.7);
        }
        assert!(crowd.is_at_goal(scout) && !crowd.is_at_goal(cart), "{side} {is_ordered} {crowd:?}");
    }
}

#[test]
fn a_group_gathers_round_its_goal_and_then_stands_still() {
    let mut grid = Grid::new(220, 90).unwrap();
    grid.open_tiles()
        .collect::<Vec<_>>()
        .into_iter()
        .filter(|at| at.y != 45)
        .for_each(|at| grid.set_cost(at, 4).unwrap());
    let building = Area::new((168, 43), (172, 47));
    for (sizes, is_ordered, has_building) in
        [(&[1][..], true, false), (&[1, 2, 3], true, true), (&[3], true, false), (&[3], false, false)]
    {
        building.points().for_each(|at| grid.set_open(at, !has_building).unwrap());
        let mut crowd = Crowd::new(EIGHT);
        let army = muster(&mut crowd, &grid, Area::new((0, 20), (40, 70)), sizes, 90);
        match is_ordered {
            true => crowd.order(&grid, &army, (170, 45)).unwrap(),
            false => army.iter().for_each(|&agent| crowd.set_goal(agent, (170, 45))),
        }
        (0..2500).for_each(|_| crowd.step(&grid).unwrap());
        let tiles: u32 = sizes.iter().cycle().take(90).map(|size| size * size).sum();
        let (radius, farthest) =
            ((f64::from(tiles) / std::f64::consts::PI).sqrt(), farthest_from(&crowd, &army, (170, 45)));
        assert!(farthest < 1.7 * radius + 2.0, "{sizes:?} {is_ordered}: {farthest} for {radius}");
        assert_eq!(crowd.has_arrived(), is_ordered);
        let before: Vec<_> = crowd.agents().collect();
        assert!(
            (0..50).all(|_| crowd.step(&grid).is_ok() && crowd.agents().eq(before.iter().copied())),
            "{sizes:?} {is_ordered}"
        );
    }
}

#[test]
fn units_in_the_middle_of_a_gathered_group_get_out() {
    let (grid, mut crowd) = (Grid::new(120, 70).unwrap(), Crowd::new(EIGHT));
    let army = muster(&mut crowd, &grid, Area::new((20, 20), (44, 50)), &[3, 1, 2, 1], 120);
    crowd.order(&grid, &army, (32, 32)).unwrap();
    steps_to_arrive(&mut crowd, &grid, 2000);
    let picked: Vec<Agent> = army.iter().copied().step_by(7).collect();
    crowd.order(&grid, &picked, (100, 32)).unwrap();
    steps_to_arrive(&mut crowd, &grid, 2000);
    assert!(farthest_from(&crowd, &picked, (100, 32)) < 12.0);
}

#[test]
fn large_agents_that_are_taken_off_at_their_goal_all_get_there() {
    let (grid, mut crowd) = (Grid::new(100, 60).unwrap(), Crowd::new(Moves::Four));
    let creeps = muster(&mut crowd, &grid, Area::new((0, 20), (20, 40)), &[2], 30);
    creeps.iter().for_each(|&agent| crowd.set_goal(agent, (80, 30)));
    for tick in 0..3000 {
        crowd.step(&grid).unwrap();
        let at_exit = crowd.agents().find(|&(_, at)| at == Point::new(80, 30));
        at_exit.into_iter().filter(|_| tick % 10 == 0).for_each(|(agent, _)| crowd.remove(agent));
    }
    assert_eq!(crowd.agents().count(), 0);
}

#[test]
fn an_order_is_followed_at_once_whatever_the_budget_and_its_routes_are_near_the_cheapest() {
    let mut rng = Random::new(1, 0);
    let mut grid = Grid::from_fn(300, 200, |_| rng.below(20) > 0).unwrap();
    add_terrain(&mut grid, &mut rng);
    let (index, mut crowd, goal) =
        (Index::new(grid.clone(), EIGHT).unwrap(), Crowd::new(EIGHT), open_tile(&grid, &mut rng));
    let army: Vec<Agent> =
        (0..300).map(|_| open_tile(&grid, &mut rng)).filter_map(|at| crowd.add(&index, at, at).ok()).collect();
    let starts: Vec<_> = crowd.agents().collect();
    crowd.order(&index, &army, goal).unwrap();
    (0..3).for_each(|_| crowd.step_within(&index, 5000).unwrap());
    assert!(crowd.agents().zip(&starts).filter(|(now, then)| now == *then).count() < 15);
    assert!(
        army.iter().filter(|&&agent| crowd.route(&index, agent).unwrap().len() == 1).count() > 200,
        "the budget was not kept"
    );

    (0..10).for_each(|_| crowd.step(&index).unwrap());
    let (mut planned, mut cheapest, mut field) = (0.0, 0.0, Field::new(EIGHT));
    let distances = field.toward(&grid, &[goal]).unwrap();
    for agent in army {
        let route = crowd.route(&index, agent).unwrap();
        let cost =
            |step: &[Point]| grid.step_cost(step[0], step[0].direction_to(step[1]).unwrap(), EIGHT).unwrap().to_f64();
        assert!(route.last() == Some(&goal) || crowd.is_at_goal(agent));
        planned += route.windows(2).map(cost).sum::<f64>();
        cheapest += distances.cost(route[0]).unwrap().to_f64();
    }
    assert!(planned < 1.1 * cheapest, "{planned} for {cheapest}");
}

#[test]
fn a_group_takes_stairs_and_crosses_a_joined_edge() {
    let mut grid = Grid::from_fn(60, 80, |at| at.x != 30).unwrap();
    grid.set_floors(2).unwrap();
    grid.set_wrap(Wrap::X);
    grid.add_link((50, 30), (50, 70), 2).unwrap();
    let mut crowd = Crowd::new(EIGHT);
    let army = muster(&mut crowd, &grid, Area::new((10, 5), (25, 20)), &[1, 1, 2], 30);
    crowd.order(&grid, &army, (15, 55)).unwrap();
    steps_to_arrive(&mut crowd, &grid, 1000);
    assert!(farthest_from(&crowd, &army, (15, 55)) < 10.0);
}

#[test]
fn the_place_of_an_agent_that_is_removed_is_free_at_once() {
    let (grid, mut crowd) = (Grid::new(9, 9).unwrap(), Crowd::new(Moves::Four));
    let agents = muster(&mut crowd, &grid, Area::new((0, 0), (8, 8)), &[2], 16);
    crowd.remove(agents[5]);
    assert!(crowd.add(&grid, (1, 3), (0, 0)).is_err() && crowd.position(agents[5]).is_none());
    let newcomer = crowd.add(&grid, (3, 3), (3, 3)).unwrap();
    crowd.place(&grid, newcomer, (2, 2)).unwrap();
    assert!(crowd.add(&grid, (2, 2), (0, 0)).is_err() && crowd.add(&grid, (3, 3), (3, 3)).is_ok());
    assert_eq!(crowd.agents().count(), 17);
}

/// The number is that of the release which first saved crowds. Theirs go on as they did until the map is edited.
#[test]
fn agents_with_no_order_and_no_speed_move_as_they_always_have() {
    let mut trace: u64 = 0;
    for seed in 0..12 {
        let mut rng = Random::new(seed, 0);
        let grid = Grid::from_fn(90, 30 + 30 * (seed as u32 % 2), |_| rng.below(12) > 0).unwrap();
        let tile = |rng: &mut Random| Point::new(rng.below(grid.width()), rng.below(grid.height()));
        let (mut crowd, rally) = (Crowd::new(if seed % 4 < 2 { Moves::Four } else { EIGHT }), tile(&mut rng));
        for number in 0..300 {
            let (start, goal) = (tile(&mut rng), if number % 3 == 0 { rally } else { tile(&mut rng) });
            crowd.add_unit(&grid, start, goal, if number % 15 == 1 { 2 } else { 1 }, None).ok();
        }
        for _ in 0..80 {
            crowd.step(&grid).unwrap();
            trace = crowd
                .agents()
                .fold(trace, |trace, (_, at)| trace.wrapping_mul(31).wrapping_add((at.x * 64 + at.y).into()));
        }
    }
    assert_eq!(trace, 13_228_655_232_647_780_865);
}
