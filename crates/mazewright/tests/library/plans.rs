//! Plans, walked by a checker of their own, and compared with a search of every joint state.

use std::collections::{BTreeSet, VecDeque};

use mazewright::*;

use crate::model::{Model, Moveset, Unit, dijkstra, pick};
use crate::oracle::{DIAGONAL, STRAIGHT, Walker, level};

type Trips = Vec<(Point, Point)>;

pub(crate) fn moveset_of(grid: &Grid, moves: Moves) -> Moveset {
    let walker = Walker::new(grid, moves);
    grid.open_tiles().map(|at| (at, walker.steps(at))).collect()
}

/// What a move costs in a plan, where a diagonal is no dearer and a free link takes a tick.
fn price(cost: u64) -> u64 {
    if cost.is_multiple_of(STRAIGHT) { (cost / STRAIGHT).max(1) } else { cost.div_ceil(DIAGONAL) }
}

/// Whether all agents can make these moves at once.
fn is_legal(moveset: &Moveset, has_diagonals: bool, from: &[Point], to: &[Point]) -> bool {
    let steps: BTreeSet<(Point, Point)> =
        from.iter().copied().zip(to.iter().copied()).filter(|(a, b)| a != b).collect();
    let is_clear = |&(a, b): &(Point, Point)| {
        let (left, right) = (Point::new(a.x, b.y), Point::new(b.x, a.y));
        let is_diagonal = has_diagonals && a.x.abs_diff(b.x) == 1 && a.y.abs_diff(b.y) == 1;
        let crosses = is_diagonal && (steps.contains(&(left, right)) || steps.contains(&(right, left)));
        moveset[&a].iter().any(|&(next, _)| next == b) && !steps.contains(&(b, a)) && !crosses
    };
    to.iter().collect::<BTreeSet<_>>().len() == to.len() && steps.iter().all(is_clear)
}

/// Panics unless the plan takes everyone from start to goal by legal moves, at the cost that it says.
pub(crate) fn check(plan: &Plan, moveset: &Moveset, has_diagonals: bool, trips: &Trips) {
    let ticks: Vec<Vec<Point>> = (0..=plan.makespan()).map(|tick| plan.positions(tick).collect()).collect();
    let (starts, goals): (Vec<Point>, Vec<Point>) = trips.iter().copied().unzip();
    assert_eq!((&ticks[0], &ticks[plan.makespan()]), (&starts, &goals));
    for pair in ticks.windows(2) {
        assert!(is_legal(moveset, has_diagonals, &pair[0], &pair[1]), "{pair:?}");
    }
    let cost = |agent: usize| {
        let arrival = ticks.iter().rposition(|tick| tick[agent] != goals[agent]).map_or(0, |last| last + 1);
        let of_tick = |pair: &[Vec<Point>]| {
            let moves = moveset[&pair[0][agent]].iter().filter(|step| step.0 == pair[1][agent]);
            moves.map(|step| price(step.1)).min().unwrap_or(1)
        };
        ticks[..=arrival].windows(2).map(of_tick).sum::<u64>()
    };
    assert_eq!(plan.sum_of_costs(), (0..trips.len()).map(cost).sum::<u64>());
}

fn has_a_plan(moveset: &Moveset, has_diagonals: bool, trips: &Trips) -> bool {
    let (starts, goals): (Vec<Point>, Vec<Point>) = trips.iter().copied().unzip();
    let (mut seen, mut queue) = (BTreeSet::from([starts.clone()]), VecDeque::from([starts]));
    while let Some(from) = queue.pop_front() {
        let mut joint_moves: Vec<Vec<Point>> = vec![Vec::new()];
        for &at in &from {
            let options = || moveset[&at].iter().map(|step| step.0).chain([at]);
            joint_moves =
                joint_moves.iter().flat_map(|some| options().map(move |to| [&some[..], &[to]].concat())).collect();
        }
        for to in joint_moves {
            if !seen.contains(&to) && is_legal(moveset, has_diagonals, &from, &to) {
                seen.insert(to.clone());
                queue.push_back(to);
            }
        }
    }
    seen.contains(&goals)
}

fn random_trips(
    starts: impl Iterator<Item = Point>,
    goals: impl Iterator<Item = Point>,
    count: usize,
    rng: &mut Random,
) -> Trips {
    let (mut starts, mut goals): (Vec<Point>, Vec<Point>) = (starts.collect(), goals.collect());
    rng.shuffle(&mut starts);
    rng.shuffle(&mut goals);
    starts.into_iter().zip(goals).take(count).collect()
}

#[test]
fn tiny_instances_agree_with_a_search_of_every_joint_state() {
    let mut outcomes = [0; 3];
    for seed in 0..600 {
        let mut rng = Random::new(seed, 0);
        let (width, height) = pick(&[(5, 1), (3, 2), (4, 2), (3, 3)], &mut rng);
        let mut grid = Grid::from_fn(width, height, |at| at.x + at.y == 0 || rng.below(6) > 0).unwrap();
        let moves =
            pick(&[Moves::Four, Moves::Four, Moves::King(Corners::Always), Moves::Hex(Stagger::OddRows)], &mut rng);
        if rng.below(4) == 0 {
            grid.set_one_way((1, 0), Some(Direction::East)).unwrap();
        }
        let steps = |at| grid.neighbours(at, moves).map(|(_, next)| (next, 1)).collect();
        let moveset: Moveset = grid.open_tiles().map(|at| (at, steps(at))).collect();
        let count = 2 + rng.below(if moves == Moves::Four { 3 } else { 2 }) as usize;
        let trips = random_trips(grid.open_tiles(), grid.open_tiles(), count, &mut rng);
        let has_diagonals = matches!(moves, Moves::King(_));

        let mut planner = Planner::new(&grid, moves, &trips, seed).unwrap();
        let status = planner.work(u64::MAX).unwrap();
        let wanted = if has_a_plan(&moveset, has_diagonals, &trips) { Status::Found } else { Status::Unreachable };
        assert_eq!(status, wanted, "{moves} {trips:?} {grid:?}");
        planner.plan().inspect(|plan| check(plan, &moveset, has_diagonals, &trips));
        outcomes[usize::from(status == Status::Found) + usize::from(planner.lower_bound().is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 50), "no route, no way past, and found: {outcomes:?}");
}

#[test]
fn plans_are_legal_on_every_geometry_and_only_get_cheaper() {
    let mut checked = 0;
    for seed in 0..150 {
        let mut rng = Random::new(seed, 0);
        let model = Model::random(&mut rng);
        let moveset = model.with_usual_diagonals().moveset(&Unit::plain());
        let steps: Moveset = moveset
            .iter()
            .map(|(&at, moves)| (at, moves.iter().map(|step| (step.0, price(step.1))).collect()))
            .collect();
        let mut trips = random_trips(moveset.keys().copied(), moveset.keys().copied(), 12, &mut rng);
        trips.retain(|(start, goal)| dijkstra(&steps, [(*start, 0)]).contains_key(goal));
        let bound: u64 = trips.iter().map(|(start, goal)| dijkstra(&steps, [(*start, 0)])[goal]).sum();
        // A link between two tiles that touch at a corner is no diagonal step.
        let has_diagonals = matches!(model.moves, Moves::Eight(_) | Moves::King(_)) && !model.has_links();
        let (mut planner, mut cost) = (Planner::new(&model.grid, model.moves, &trips, seed).unwrap(), u64::MAX);
        for _ in 0..4 {
            let status = planner.work(8000).unwrap();
            assert_eq!(planner.plan().is_some(), status == Status::Found);
            // Random agents can block each other for ever. The count below makes sure that few do.
            let Some(plan) = planner.plan() else {
                assert_eq!(cost, u64::MAX, "a plan was lost");
                continue;
            };
            check(&plan, &moveset, has_diagonals, &trips);
            assert_eq!(planner.lower_bound(), Some(bound));
            assert!((bound..=cost).contains(&plan.sum_of_costs()));
            cost = plan.sum_of_costs();
            checked += 1;
        }
    }
    assert!(checked > 400, "{checked}");
}

fn first_plan(grid: &Grid, trips: &Trips) -> Plan {
    let mut planner = Planner::new(grid, Moves::Four, trips, 0).unwrap();
    assert!((0..300).any(|_| planner.work(100_000).unwrap() == Status::Found));
    planner.plan().unwrap()
}

#[test]
fn two_hundred_agents_arrive_among_pillars_and_in_dead_end_aisles() {
    let pillars = Grid::from_fn(45, 22, |at| at.x % 11 == 0 || at.y % 3 == 0).unwrap();
    let aisles = Grid::from_fn(61, 23, |at| (10..13).contains(&at.y) || at.x % 2 == 0).unwrap();
    let (mut rough, mut rng) = (aisles.clone(), Random::new(0, 0));
    aisles.open_tiles().for_each(|at| rough.set_cost(at, pick(&[1, 1, 3, 9], &mut rng)).unwrap());
    for (grid, lane) in [(pillars, 0..0), (aisles, 10..13), (rough, 10..13)] {
        let moveset = moveset_of(&grid, Moves::Four);
        for seed in 0..4 {
            let goals = grid.open_tiles().filter(|at| !lane.contains(&at.y));
            let trips = random_trips(grid.open_tiles(), goals, 200, &mut Random::new(seed, 0));
            check(&first_plan(&grid, &trips), &moveset, false, &trips);
        }
    }
}

#[test]
fn the_same_budget_gives_the_same_plan_and_too_little_gives_up() {
    let level = Generator::new(Algorithm::Kruskal, 8, 8).shape(Shape::Hex).braid(1.0).generate().unwrap();
    let maze = level.maze().unwrap();
    let trips = random_trips(maze.cells(), maze.cells(), 20, &mut Random::new(1, 0));
    let after = |budget| {
        let mut planner = Planner::new(maze, Moves::Four, &trips, 7).unwrap();
        (planner.work(budget).unwrap(), planner.plan())
    };
    assert_eq!(after(100), (Status::GaveUp, None));
    assert_eq!(after(300_000), after(300_000));
    let moveset = maze.cells().map(|at| (at, maze.passages(at).map(|(_, next)| (next, 1)).collect())).collect();
    check(&after(300_000).1.unwrap(), &moveset, false, &trips);
}

#[test]
fn bad_ends_are_refused_with_their_agents() {
    let grid = level("S.#/..G").to_grid().unwrap();
    let refusal = |trips: [((u32, u32), (u32, u32)); 2]| {
        let trips = trips.map(|(start, goal)| (Point::from(start), Point::from(goal)));
        Planner::new(&grid, Moves::Four, &trips, 0).unwrap_err().cause().to_owned()
    };
    assert_eq!(refusal([((0, 0), (1, 0)), ((0, 0), (1, 1))]), "agents 0 and 1 both have the start (0,0)");
    assert_eq!(refusal([((0, 0), (1, 1)), ((1, 0), (1, 1))]), "agents 0 and 1 both have the goal (1,1)");
    assert_eq!(refusal([((0, 0), (1, 1)), ((1, 0), (2, 0))]), "agent 1's goal (2,0) is inside a wall");

    let vast = Grid::new(2000, 2000).unwrap();
    let many: Trips = (0..200).map(|x| (Point::new(x, 0), Point::new(x, 1))).collect();
    assert_eq!(Planner::new(&vast, Moves::Four, &many, 0).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn agents_go_round_dear_ground_and_dear_links_or_wait_for_the_road() {
    type Tile = (u32, u32);
    let cheapest = |grid: &Grid, trips: &[(Tile, Tile)]| {
        let trips: Trips = trips.iter().map(|&(start, goal)| (start.into(), goal.into())).collect();
        let mut planner = Planner::new(grid, Moves::Four, &trips, 0).unwrap();
        assert_eq!(planner.work(u64::MAX).unwrap(), Status::Found);
        planner.plan().map(|plan| (plan.makespan(), plan.sum_of_costs())).unwrap()
    };
    let mut grid = level("S..G/.##./....").to_grid().unwrap();
    grid.add_link((0, 0), (3, 0), 50).unwrap();
    assert_eq!(cheapest(&grid, &[((0, 0), (3, 0))]), (3, 3));
    grid.set_cost((1, 0), 9).unwrap();
    grid.set_cost((2, 0), 9).unwrap();
    assert_eq!(cheapest(&grid, &[((0, 0), (3, 0))]), (7, 7));

    // Two roads cross in a swamp, and one agent waits a tick.
    let mut swamp = Grid::new(3, 3).unwrap();
    for corner in [(0, 0), (2, 0), (0, 2), (2, 2)] {
        swamp.set_cost(corner, 9).unwrap();
    }
    assert_eq!(cheapest(&swamp, &[((0, 1), (2, 1)), ((1, 0), (1, 2))]), (3, 5));
}
