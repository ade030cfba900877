use std::collections::BTreeSet;

use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

/// Steps a crowd, and panics if anyone jumps, collides, swaps or crosses.
pub(crate) fn safe_step(crowd: &mut Crowd, grid: &Grid, moves: Moves) -> Vec<Point> {
    let positions = |crowd: &Crowd| crowd.agents().map(|(_, at)| at).collect::<Vec<_>>();
    let before = positions(crowd);
    crowd.step(grid).unwrap();
    let after = positions(crowd);
    assert_eq!(after.iter().collect::<BTreeSet<_>>().len(), after.len(), "two on a tile");
    let mut midpoints = BTreeSet::new();
    for (&from, &to) in before.iter().zip(&after).filter(|(from, to)| from != to) {
        Walker::new(grid, moves).walk(&[from, to]);
        assert!(midpoints.insert((from.x + to.x, from.y + to.y)), "through each other at {from}");
    }
    after
}

fn shuffled_tiles(grid: &Grid, rng: &mut Random) -> Vec<Point> {
    let mut tiles: Vec<Point> = grid.open_tiles().collect();
    rng.shuffle(&mut tiles);
    tiles
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn no_step_ever_collides(mut grid in grids(), moves in any_moves(), percent in 1..=100_usize, seed: u64) {
        let (mut rng, mut crowd) = (Random::new(seed, 0), Crowd::new(moves));
        let (starts, goals) = (shuffled_tiles(&grid, &mut rng), [(); 9].map(|()| any_tile(&grid, &mut rng)));
        let starts = starts.iter().take(1 + starts.len() * percent / 100);
        let agents: Vec<Agent> = starts.map(|&at| crowd.add(&grid, at, goals[rng.below(9) as usize]).unwrap()).collect();
        for _ in 0..20 {
            let some = agents[rng.below(agents.len() as u32) as usize];
            let held_at = crowd.position(some);
            crowd.set_held(some, true);
            safe_step(&mut crowd, &grid, moves);
            prop_assert_eq!(crowd.position(some), held_at);
            crowd.set_held(some, false);
            match rng.below(6) {
                0 => edit(&mut grid, &mut rng),
                1 => crowd.set_goal(some, any_tile(&grid, &mut rng)),
                2 => crowd.remove(some),
                _ => {}
            }
        }
    }

    #[test]
    fn everyone_arrives_among_pillars(count in 1..30_usize, seed: u64) {
        let grid = Grid::from_fn(13, 9, |at| at.x % 4 == 0 || at.y % 2 == 0).unwrap();
        let (mut rng, mut crowd) = (Random::new(seed, 0), Crowd::new(Moves::Four));
        let (starts, goals) = (shuffled_tiles(&grid, &mut rng), shuffled_tiles(&grid, &mut rng));
        for (&start, &goal) in starts.iter().zip(&goals).take(count) {
            crowd.add(&grid, start, goal).unwrap();
        }
        let mut waiting: BTreeSet<usize> = (0..count).collect();
        for _ in 0..1000 {
            let positions = safe_step(&mut crowd, &grid, Moves::Four);
            waiting.retain(|&agent| positions[agent] != goals[agent]);
            if waiting.is_empty() {
                return Ok(());
            }
        }
        prop_assert!(false, "{waiting:?} never arrived");
    }
}

/// A number that depends on every move of some crowds, with edits, held agents and changes of goal.
fn trace_of(new_crowd: fn(Moves) -> Crowd) -> u64 {
    let mut trace: u64 = 0;
    for seed in 0..40 {
        let mut rng = Random::new(seed, 0);
        let mut grid = Grid::from_fn(90, 50, |_| rng.below(4) > 0).unwrap();
        let tile = |rng: &mut Random| Point::new(rng.below(90), rng.below(50));
        (0..seed % 3 * 900).for_each(|_| grid.set_cost(tile(&mut rng), 1 + rng.below(255) as u8).unwrap());
        let mut crowd = new_crowd(if seed % 2 == 0 { Moves::Four } else { Moves::Eight(Corners::One) });
        let goals = [(); 6].map(|()| tile(&mut rng));
        let agents: Vec<Agent> =
            (0..400).filter_map(|index| crowd.add(&grid, tile(&mut rng), goals[index % 6]).ok()).collect();
        for tick in 0..30 {
            let (agent, at) = (agents[rng.below(agents.len() as u32) as usize], tile(&mut rng));
            crowd.set_held(agent, true);
            crowd.set_goal(agents[tick], at);
            grid.set_open(at, tick % 5 > 0 && grid.is_open(at)).unwrap();
            crowd.step(&grid).unwrap();
            trace = crowd
                .agents()
                .fold(trace, |trace, (_, at)| trace.wrapping_mul(31).wrapping_add((at.x * 64 + at.y).into()));
        }
    }
    trace
}

/// The number is the first release's.
#[test]
fn a_classic_crowd_moves_as_it_always_has() {
    assert_eq!(trace_of(Crowd::classic), 15_032_944_351_856_950_039);
}

#[test]
fn two_agents_pass_at_the_only_junction() {
    let grid = Grid::from_fn(9, 2, |at| at.y == 0 || at.x == 2).unwrap();
    let mut crowd = Crowd::new(Moves::Four);
    crowd.add(&grid, (0, 0), (8, 0)).unwrap();
    crowd.add(&grid, (8, 0), (0, 0)).unwrap();
    (0..40).for_each(|_| drop(safe_step(&mut crowd, &grid, Moves::Four)));
    assert!(crowd.has_arrived());
}

#[test]
fn a_very_long_queue_is_pushed_without_recursion() {
    let (grid, mut crowd) = (Grid::new(100_001, 1).unwrap(), Crowd::new(Moves::Four));
    for x in 0..100_000 {
        crowd.add(&grid, (x, 0), (100_000, 0)).unwrap();
    }
    crowd.step(&grid).unwrap();
    assert!(crowd.agents().zip(1..).all(|((_, at), x)| at.x == x));
}

#[test]
fn a_patrol_goes_round_and_plans_again_when_a_door_shuts() {
    let mut grid = Grid::from_fn(3, 3, |at| at != Point::new(1, 1)).unwrap();
    let mut patrol = Patrol::circuit(&[(0, 0), (2, 0), (2, 2), (0, 2)].map(Point::from), Moves::Four).unwrap();
    let mut at = Point::default();
    let mut walk = |grid: &Grid, steps| {
        (0..steps).for_each(|_| at = patrol.next(grid, at).unwrap());
        at
    };
    assert_eq!([2, 2, 2, 2].map(|steps| walk(&grid, steps)), [(2, 0), (2, 2), (0, 2), (0, 0)].map(Point::from));
    grid.set_open((1, 0), false).unwrap();
    assert_eq!(walk(&grid, 6), Point::new(2, 0));
}
