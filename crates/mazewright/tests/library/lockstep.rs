//! Maps of many cells under every rule: the index is exact, and its routes depend on the map alone.

use mazewright::*;
use proptest::prelude::*;

use crate::model::{Model, Unit, dijkstra, pick, walk};
use crate::oracle::{config, key};

fn tiles(searcher: &mut Searcher, map: &impl Map, query: Query<'_>) -> Option<Vec<Point>> {
    searcher.find(map, query).unwrap().route().map(|route| route.points().to_vec())
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn indexes_with_other_histories_give_the_same_cheapest_routes(seed: u64) {
        let mut rng = Random::new(seed, 0);
        let mut model = Model::of_size(70 + rng.below(30), 60 + rng.below(40), &mut rng);
        let unit = if rng.coin() { Unit::plain() } else { Unit::random(&model, &mut rng) };
        let (moving, mut searcher) = (unit.moving(model.moves), Searcher::new());
        let [mut asked, mut idle] = [(); 2].map(|()| {
            let mut index = Index::from(model.grid.clone());
            index.add_unit(&moving).unwrap();
            index
        });
        for round in 0..4 {
            let moveset = model.moveset(&unit);
            let places: Vec<Point> = moveset.keys().copied().collect();
            prop_assume!(!places.is_empty());
            if round == 2 {
                idle = serde_json::from_str(&serde_json::to_string(&idle).unwrap()).unwrap();
            }
            let start = pick(&places, &mut rng);
            let costs = dijkstra(&moveset, [(start, 0)]);
            for goal in (0..8).map(|_| pick(&places, &mut rng)) {
                let query = Query::new(start, goal).unit(&moving);
                let route = tiles(&mut searcher, &asked, query);
                let about = format!("round {round}, {start} to {goal}, {} by {}", model.moves, asked.method_for(&moving));
                assert_eq!(route.as_ref().map(|route| walk(&moveset, route).unwrap()), costs.get(&goal).copied(), "{about}");
                let answer = query.solve(&model.grid).unwrap();
                let (follows_the_rule, searched) = (answer.solver() == Solver::AStar, answer.into_route());
                assert_eq!(searched.as_ref().map(|route| key(route.cost())), costs.get(&goal).copied(), "{about}");
                if follows_the_rule {
                    assert_eq!(route.as_deref(), searched.as_ref().map(Route::points), "{about}");
                }
                if round >= 2 {
                    assert_eq!(route, tiles(&mut Searcher::new(), &idle, query), "{about}");
                }
            }
            // The same edits are made on each grid, so that an index repairs itself.
            let edit = |model: &mut Model| {
                let mut edits = Random::new(seed, 1 + round);
                (0..10).for_each(|_| model.edit(&mut edits));
            };
            for index in [&mut asked, &mut idle] {
                let mut twin = model.clone();
                std::mem::swap(&mut twin.grid, index.grid_mut());
                edit(&mut twin);
                std::mem::swap(&mut twin.grid, index.grid_mut());
            }
            edit(&mut model);
        }
    }
}

#[test]
fn plain_ground_gives_the_same_tiles_after_a_load_before_and_after_edits() {
    for moves in [Moves::Four, Moves::Eight(Corners::Always)] {
        let (mut rng, mut searcher) = (Random::new(7, 0), Searcher::new());
        let grid = Grid::from_fn(150, 150, |_| rng.below(10) > 0).unwrap();
        // The tables of hub labels would not fit.
        let mut index = Index::with_budget(grid, moves, IndexBudget::default().bytes(3 << 20)).unwrap();
        for _ in 0..3 {
            assert_eq!(index.method(), IndexMethod::Overlay);
            let loaded: Index = serde_json::from_str(&serde_json::to_string(&index).unwrap()).unwrap();
            let open: Vec<Point> = index.grid().open_tiles().collect();
            for _ in 0..40 {
                let query = Query::new(pick(&open, &mut rng), pick(&open, &mut rng)).moves(moves);
                let cost = searcher.find(&index, query).unwrap().route().map(Route::cost);
                assert_eq!(cost, query.solver(Solver::Dijkstra).solve(index.grid()).unwrap().route().map(Route::cost));
                let route = tiles(&mut searcher, &index, query);
                assert_eq!(route, tiles(&mut Searcher::new(), &loaded, query));
                assert!(route.is_none_or(|route| query.check(index.grid(), &route).unwrap().is_shortest()));
                index.grid_mut().set_opacity(pick(&open, &mut rng), Opacity::Opaque).unwrap();
            }
            (0..30).for_each(|_| index.grid_mut().set_open(pick(&open, &mut rng), false).unwrap());
        }
    }
}
