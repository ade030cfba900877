//! Routes at any angle, against a visibility graph over the centres of all tiles.

use std::collections::BTreeMap;

use mazewright::*;
use proptest::prelude::*;

use crate::oracle::{add_terrain, any_moves, config, level, open_tile};

pub(crate) fn length(turns: &[Point]) -> f64 {
    turns
        .windows(2)
        .map(|line| f64::from(line[0].x.abs_diff(line[1].x)).hypot(line[0].y.abs_diff(line[1].y).into()))
        .sum()
}

/// The tiles whose squares a line touches, found column by column from the line's equation.
fn touched(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (from, to) = if from.x <= to.x { (from, to) } else { (to, from) };
    let (across, down) = (i64::from(to.x - from.x), i64::from(to.y) - i64::from(from.y));
    (0..=across).flat_map(move |column| {
        // Heights are in halves of a tile, times `across`.
        let ends = [(2 * column - 1).max(0) * down, (2 * column + 1).min(2 * across) * down];
        let rows = match across {
            0 => down.min(0)..=down.max(0),
            _ => {
                -(across - ends[0].min(ends[1])).div_euclid(2 * across)
                    ..=(ends[0].max(ends[1]) + across).div_euclid(2 * across)
            }
        };
        rows.map(move |row| Point::new(from.x + column as u32, (i64::from(from.y) + row) as u32))
    })
}

/// The least length between two centres, given that of some walk between them.
pub(crate) fn shortest(grid: &Grid, start: Point, goal: Point, bound: f64) -> f64 {
    let may_help = |&at: &Point| length(&[start, at, goal]) <= bound + 1e-6;
    let mut open: Vec<(Point, f64, f64)> = grid
        .open_tiles()
        .filter(may_help)
        .map(|at| (at, if at == start { 0.0 } else { f64::MAX }, length(&[at, goal])))
        .collect();
    loop {
        let nearest = (0..open.len())
            .min_by(|&one, &other| (open[one].1 + open[one].2).total_cmp(&(open[other].1 + open[other].2)));
        let (from, so_far, _) = open.swap_remove(nearest.unwrap());
        if from == goal || so_far == f64::MAX {
            return so_far;
        }
        for (to, known, rest) in &mut open {
            let offer = so_far + length(&[from, *to]);
            if offer < *known - 1e-9 && offer + *rest <= bound + 1e-6 && touched(from, *to).all(|at| grid.is_open(at)) {
                *known = offer;
            }
        }
    }
}

#[test]
fn smoothed_routes_are_all_but_the_shortest() {
    let (mut excesses, mut rng) = (Vec::new(), Random::new(1, 0));
    for case in 0..200 {
        let (block, percent) = [(1, 10), (2, 25), (3, 30), (5, 20)][case % 4];
        let mut walls = BTreeMap::new();
        let grid = Grid::from_fn(40, 30, |at| {
            *walls.entry((at.x / block, at.y / block)).or_insert_with(|| rng.below(100) >= percent)
        })
        .unwrap();
        let (start, goal) = (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng));
        let moves = [Moves::Four, Moves::Eight(Corners::Never)][case / 4 % 2];
        let Some(route) =
            Query::new(start, goal).moves(moves).solve(&grid).unwrap().into_route().filter(|_| start != goal)
        else {
            continue;
        };
        let turns = route.smoothed(&grid);
        assert!(
            turns.len() == 2 || touched(start, goal).any(|at| !grid.is_open(at)),
            "a goal in plain sight is one line"
        );
        excesses.push(length(&turns) / shortest(&grid, start, goal, length(&turns)) - 1.0);
    }
    assert!(excesses.len() > 150 && excesses.iter().all(|excess| (-1e-9..0.1).contains(excess)), "{excesses:?}");
    assert!(excesses.iter().sum::<f64>() < 0.004 * excesses.len() as f64);
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn lines_keep_to_where_the_unit_can_go_and_cost_no_more_than_the_route(seed: u64, moves in any_moves(), size in 1..3_u32) {
        let mut rng = Random::new(seed, 0);
        let mut grid = Grid::from_fn(30, 20, |_| rng.below(14) > 0).unwrap();
        if rng.coin() {
            add_terrain(&mut grid, &mut rng);
        }
        for _ in 0..rng.below(40) {
            grid.set_fence(Point::new(rng.below(29), rng.below(19)), [Direction::East, Direction::South][rng.below(2) as usize], Moves::Four, true).unwrap();
        }
        let query = |from, to| Query::new(from, to).moves(moves).unit_size(size);
        let answer = query(open_tile(&grid, &mut rng), open_tile(&grid, &mut rng)).nearest(true).solve(&grid);
        prop_assume!(answer.is_ok());
        let route = answer.unwrap().into_route().unwrap();
        let turns = route.smoothed(&grid);
        prop_assert_eq!((turns.first(), turns.last()), (route.points().first(), route.points().last()));
        let mut cost = 0.0;
        for line in turns.windows(2) {
            let along = |share: f64| [(line[0].x, line[1].x), (line[0].y, line[1].y)].map(|(from, to)| (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u32);
            let mut tiles: Vec<Point> = (0..=997).map(|step| along(f64::from(step) / 997.0)).map(|[x, y]| Point::new(x, y)).collect();
            tiles.dedup();
            // A line pays for each stretch as a step does, by the tile that it enters.
            let weights = tiles.windows(2).map(|step| f64::from(grid.cost(step[1]).unwrap()) * length(step));
            cost += weights.sum::<f64>() * length(line) / length(&tiles);
            for step in tiles.windows(2) {
                let is_own = route.points().windows(2).any(|own| own == step);
                let fine = query(step[0], step[1]).moves(Moves::Eight(Corners::Never)).solver(Solver::Bfs).solve(&grid);
                prop_assert!(is_own || fine.unwrap().route().is_some_and(|route| route.steps() == 1), "{step:?} of {line:?}");
            }
        }
        let own: f64 = route.points().windows(2).map(|step| f64::from(grid.cost(step[1]).unwrap()) * length(step)).sum();
        prop_assert!(cost <= own + 1e-6, "{cost} for {own}");
    }
}

#[test]
fn a_goal_in_plain_sight_is_one_line() {
    let level = level("S.#..\n#....\n....G");
    let answer = level.query().unwrap().moves(Moves::Eight(Corners::Never)).solve(&level).unwrap();
    assert_eq!(answer.route().unwrap().smoothed(level.grid().unwrap()), [(0, 0), (4, 2)].map(Point::from));
}
