use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

pub(crate) fn check(index: &Index, moves: Moves, rng: &mut Random, searcher: &mut Searcher) {
    let grid = index.grid();
    let walker = Walker::new(grid, moves);
    for _ in 0..3 {
        let start = open_tile(grid, rng);
        let costs = walker.dijkstra(start);
        for goal in (0..12).map(|_| open_tile(grid, rng)).chain([start]) {
            let (best, context) = (costs.get(&goal).copied(), format!("{index:?} from {start} to {goal}"));
            assert_eq!(index.distance(searcher, start, goal).unwrap().map(key), best, "{context}");
            let next = index.next(searcher, start, goal).unwrap();
            let waypoints = index.waypoints(searcher, start, goal).unwrap();
            let route = index.find(searcher, start, goal).unwrap().route();
            assert_eq!(waypoints, route.map(|route| (route.cost(), route.waypoints())), "{context}");
            assert_eq!(route.map(|route| walker.walk(route.points())), best, "{context}");
            assert_eq!(
                route.map(|route| (route.points()[0], route.points()[route.steps()])),
                best.map(|_| (start, goal))
            );
            assert_eq!(next, route.and_then(|route| route.points().get(1).copied()), "{context}");
        }
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn the_index_agrees_with_dijkstra_through_edits(grid in grids(), moves in any_moves(), seed: u64) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        let mut index = Index::new(grid, moves).unwrap();
        check(&index, moves, &mut rng, &mut searcher);
        edit(index.grid_mut(), &mut rng);
        check(&index, moves, &mut rng, &mut searcher);
        index.rebuild().unwrap();
        check(&index, moves, &mut rng, &mut searcher);
    }
}

#[test]
fn each_method_is_chosen_where_it_suits_and_is_exact() {
    for (seed, moves) in (0..6).zip(ALL_MOVES[..2].iter().copied().cycle()) {
        let mut rng = Random::new(seed, 0);
        let level = |algorithm| Generator::new(algorithm, 70, 50).seed(seed).generate().unwrap().to_grid().unwrap();
        let noise = Grid::from_fn(70, 70, |_| rng.below(100) >= 10 + 5 * seed as u32).unwrap();
        let mut hilly = noise.clone();
        add_terrain(&mut hilly, &mut rng);
        let roomy = IndexBudget::default();
        for (grid, budget, method) in [
            (level(Algorithm::Wilson), roomy, IndexMethod::Tree),
            (level(Algorithm::Caves), roomy, IndexMethod::HubLabels),
            (noise.clone(), roomy, IndexMethod::HubLabels),
            (hilly, roomy, IndexMethod::Overlay),
            (noise.clone(), roomy.bytes(1000), IndexMethod::Search),
            (noise, roomy.work(1000), IndexMethod::Search),
        ] {
            let index = Index::with_budget(grid, moves, budget).unwrap();
            assert_eq!(index.method(), method);
            assert_eq!(index.fallback_reason().is_some(), method == IndexMethod::Search);

            check(&index, moves, &mut rng, &mut Searcher::new());
        }
    }
}

#[test]
fn batches_keep_their_order_at_any_thread_count() {
    let grid = Generator::new(Algorithm::Caves, 60, 60).generate().unwrap().to_grid().unwrap();
    let mut rng = Random::new(5, 0);
    let trips: Vec<_> = (0..700).map(|_| (any_tile(&grid, &mut rng), open_tile(&grid, &mut rng))).collect();
    let cost = |answer: Result<&Answer>| answer.ok().map(|answer| answer.route().map(Route::cost));
    let expected: Vec<_> =
        trips.iter().map(|&(start, goal)| cost(Searcher::new().find(&grid, Query::new(start, goal)))).collect();
    assert!(expected.contains(&None));
    for (&method, threads) in BatchMethod::ALL.iter().zip([0, 1, 2, 5]) {
        assert_eq!(
            Batch::new(grid.clone(), Moves::Four, method, &trips).unwrap().run(threads, cost).unwrap(),
            expected
        );
    }
    assert!(Batch::new(grid, Moves::Four, BatchMethod::Auto, &trips[..5]).unwrap().index().is_none());
}

#[test]
fn maps_and_indexes_can_be_shared_between_threads() {
    let index = Index::new(Grid::new(9, 9).unwrap(), Moves::Four).unwrap();
    let ask = || index.distance(&mut Searcher::new(), (0, 0), (8, 8)).unwrap();
    assert_eq!(std::thread::scope(|scope| scope.spawn(ask).join().unwrap()), Some(Cost::new(16, 0)));
}

#[test]
fn open_ground_is_exact_with_its_links_stored() {
    for (seed, moves) in (0..6).zip(ALL_MOVES[..2].iter().copied().cycle()) {
        let mut rng = Random::new(seed, 0);
        let blocks: Vec<Point> = (0..14).map(|_| Point::new(rng.below(170), rng.below(150))).collect();
        let is_in = |at: Point, block: &Point| at.x.abs_diff(block.x) + at.y.abs_diff(block.y) / 2 < block.x % 7;
        let grid = Grid::from_fn(170, 150, |at| !blocks.iter().any(|block| is_in(at, block))).unwrap();
        let index = Index::new(grid, moves).unwrap();
        assert!(index.method() == IndexMethod::HubLabels && index.bytes() > 16 * 170 * 150, "{index:?}");
        check(&index, moves, &mut rng, &mut Searcher::new());
    }
}

#[test]
fn a_batch_on_terrain_builds_an_overlay() {
    let (mut grid, mut rng) = (Grid::new(100, 100).unwrap(), Random::new(6, 0));
    add_terrain(&mut grid, &mut rng);
    let trips: Vec<_> = (0..100).map(|_| (any_tile(&grid, &mut rng), any_tile(&grid, &mut rng))).collect();
    let batch = Batch::new(grid, Moves::Four, BatchMethod::Auto, &trips).unwrap();
    assert_eq!(batch.index().map(Index::method), Some(IndexMethod::Overlay));
}
