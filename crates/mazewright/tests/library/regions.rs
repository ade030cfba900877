//! Questions about how a map hangs together, and ends that a game has covered.

use std::collections::{BTreeMap, BTreeSet};

use mazewright::*;
use proptest::prelude::*;

use crate::model::{self, Model, Moveset, dijkstra, pick, reversed};
use crate::oracle::config;

/// With every move both ways.
fn two_way(moveset: &Moveset) -> Moveset {
    let mut both = moveset.clone();
    reversed(moveset).into_iter().for_each(|(at, moves)| both.entry(at).or_default().extend(moves));
    both
}

fn reached(moveset: &Moveset, from: Point) -> BTreeMap<Point, u64> {
    dijkstra(moveset, moveset.contains_key(&from).then_some((from, 0)))
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn answers_agree_with_a_flood_through_edits(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let (mut model, mut searcher) = (Model::random(&mut rng), Searcher::new());
        let mut unit = model::Unit::random(&model, &mut rng);
        for _ in 0..4 {
            (0..3).for_each(|_| model.edit(&mut rng));
            unit.avoided.clear();
            let (moveset, start) = (model.moveset(&unit), model.any_tile(&mut rng));
            if !moveset.contains_key(&start) {
                prop_assert_eq!(searcher.region(&model.grid, start, &unit.moving(model.moves)).unwrap(), None);
                continue;
            }
            let (onward, joined) = (reached(&moveset, start), reached(&two_way(&moveset), start));
            let region = searcher.region(&model.grid, start, &unit.moving(model.moves)).unwrap();
            prop_assert!(model.has_water() || region.is_some_and(|region| region.size == joined.len() as u64));
            for goal in [(); 3].map(|()| model.any_tile(&mut rng)) {
                let query = unit.asks(Query::new(start, goal), model.moves);
                prop_assert_eq!(searcher.connected(&model.grid, query).unwrap(), onward.contains_key(&goal));
                let other = searcher.region(&model.grid, goal, &unit.moving(model.moves)).unwrap();
                prop_assert!(model.has_water() || (other == region) == joined.contains_key(&goal));
            }
            // So many that the later ones are answered with no search.
            let goal = pick(&onward.keys().copied().collect::<Vec<_>>(), &mut rng);
            for _ in 0..10 {
                let tiles: Vec<Point> = (0..1 + rng.below(4)).map(|_| model.any_tile(&mut rng)).collect();
                let answer = searcher.would_block(&model.grid, &tiles, unit.asks(Query::new(start, goal), model.moves)).unwrap();
                let shut = model::Unit { avoided: tiles.clone(), ..unit.clone() };
                prop_assert_eq!(answer, !reached(&model.moveset(&shut), start).contains_key(&goal), "{:?} {} {}", tiles, start, goal);
            }
        }
    }

    #[test]
    fn a_chokepoint_is_a_position_without_which_its_region_falls_apart(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let mut model = Model::of_size(1 + rng.below(9), 1 + rng.below(7), &mut rng);
        (0..rng.below(8)).for_each(|_| model.edit(&mut rng));
        prop_assume!(model.points().into_iter().all(|at| model.grid.one_way(at).is_none()));
        let unit = model::Unit { size: 1, ..model::Unit::random(&model, &mut rng) };
        let whole = two_way(&model.moveset(&unit));
        let parts_its_region = |&at: &Point| {
            let rest = two_way(&model.moveset(&model::Unit { avoided: vec![at], ..unit.clone() }));
            let others: Vec<Point> = reached(&whole, at).into_keys().filter(|&other| other != at).collect();
            others.first().is_some_and(|&first| reached(&rest, first).len() < others.len())
        };
        let found = Searcher::new().chokepoints(&model.grid, &unit.moving(model.moves)).unwrap();
        prop_assert_eq!(found.into_iter().collect::<BTreeSet<_>>(), whole.keys().copied().filter(parts_its_region).collect());
    }
}

#[test]
fn a_covered_goal_or_none_has_no_route() {
    let grid = Grid::from_fn(40, 3, |at| !(20..23).contains(&at.x) || at.y == 2).unwrap();
    let (index, covered, goals) =
        (Index::new(grid.clone(), Moves::Four).unwrap(), Point::new(21, 0), [Point::new(21, 0), Point::new(30, 0)]);
    for &solver in Solver::ALL {
        for query in [
            Query::new((0, 0), covered),
            Query::to_any((0, 0), &[]),
            Query::to_any((0, 0), &[]).nearest(true),
            Query::to_area((0, 0), Area::new((20, 0), (22, 1))),
        ] {
            assert!(query.solver(solver).solve(&index).unwrap().route().is_none(), "{solver}");
        }
        assert_eq!(
            Query::to_any((0, 0), &goals).solver(solver).solve(&grid).unwrap().goal(),
            Some(goals[1]),
            "{solver}"
        );
    }
    let level = Level::from(grid).with_ends(Some(Point::new(0, 0)), [covered]);
    assert_eq!(level.query().unwrap().solve(&level).unwrap_err().kind(), ErrorKind::Blocked);
}

#[test]
fn a_unit_walks_out_of_a_door_that_it_may_not_use() {
    let mut grid = Grid::from_fn(9, 4, |at| at.x != 4 || at.y < 2).unwrap();
    (0..2).for_each(|y| grid.set_kind((4, y), 1).unwrap());
    let (cow, mut searcher) = (Unit::new(Moves::Four).profile(Profile::new().block(1)), Searcher::new());
    let mut index = Index::from(grid);
    index.add_unit(&cow).unwrap();
    for unit in [cow.clone(), cow.size(2)] {
        let mut steps = |start: (u32, u32), goal: (u32, u32)| {
            let route = searcher.find(&index, Query::new(start, goal).unit(&unit)).unwrap().route().cloned();
            assert!(route.as_ref().is_none_or(|route| route.points()[0] == start.into()));
            route.map(|route| route.steps())
        };
        assert_eq!([steps((4, 0), (7, 2)), steps((0, 0), (7, 2)), steps((4, 0), (0, 0))], [Some(5), None, Some(4)]);
        assert!(searcher.connected(&index, Query::new((4, 0), (7, 2)).unit(&unit)).unwrap());
        assert!(!searcher.connected(&index, Query::new((0, 0), (7, 2)).unit(&unit)).unwrap());
        assert!(searcher.reach(&index, RangeQuery::new((4, 0), 1).unit(&unit)).unwrap().tiles().count() > 1);
    }
    assert_eq!(Query::new((4, 3), (0, 0)).solve(&index).unwrap_err().kind(), ErrorKind::Blocked);
}
