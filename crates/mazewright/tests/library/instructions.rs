//! The tuned loops on each set of instructions.

use std::process::Command;

use mazewright::{
    Corners, Field, Grid, Index, IndexBudget, IndexMethod, Moves, Point, Query, Random, Searcher, Solver,
};

/// A process chooses its instructions once, so the test below is run again in one for each.
#[test]
fn every_set_of_instructions_is_exact() {
    for name in ["sse2", "avx2"] {
        let mut test = Command::new(std::env::current_exe().unwrap());
        let output = test.arg("the_chosen_instructions_are_exact").env("MAZEWRIGHT_SIMD", name).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && report.contains("1 passed"), "{name}: {report}");
    }
}

#[test]
fn the_chosen_instructions_are_exact() {
    // The dear map needs wide keys.
    for (moves, least) in [
        (Moves::Four, 1),
        (Moves::Eight(Corners::Never), 1),
        (Moves::Eight(Corners::One), 230),
        (Moves::Eight(Corners::Always), 1),
    ] {
        let (mut rng, mut searcher) = (Random::new(1, 0), Searcher::new());
        let costs: Vec<u8> =
            (0..240 * 45).map(|_| if rng.below(8) == 0 { 0 } else { (least + rng.below(25)) as u8 }).collect();
        let grid = Grid::from_costs(240, 45, &costs).unwrap();
        let mut index = Index::with_budget(grid, moves, IndexBudget::default().threads(1)).unwrap();
        for _ in 0..5 {
            let (start, goal) =
                (Point::new(rng.below(9), rng.below(45)), Point::new(239 - rng.below(9), rng.below(45)));
            for at in [start, goal, Point::new(rng.below(240), rng.below(45))] {
                index.grid_mut().set_open(at, true).unwrap();
            }
            let query = Query::new(start, goal).moves(moves);
            let best = query.solver(Solver::Dijkstra).solve(index.grid()).unwrap().route().unwrap().cost();
            let by_index = index.find(&mut searcher, start, goal).unwrap().route().unwrap();
            assert!(query.check(index.grid(), by_index.points()).unwrap().is_shortest());
            assert_eq!((index.method(), by_index.cost()), (IndexMethod::Overlay, best));
            assert_eq!(Field::new(moves).toward(index.grid(), &[goal]).unwrap().cost(start), Some(best));
        }
    }
}
