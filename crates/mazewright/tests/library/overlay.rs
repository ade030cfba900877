//! The index on maps of many cells, through edits.

use mazewright::*;
use proptest::prelude::*;

use crate::index::check;
use crate::oracle::*;

/// Opens, closes or prices a patch of up to 6x6 tiles, or a long line.
fn build_on(grid: &mut Grid, rng: &mut Random) {
    let corner = any_tile(grid, rng);
    let (width, height) = match rng.below(6) {
        0 => (1, 60),
        1 => (60, 1),
        _ => (1 + rng.below(6), 1 + rng.below(6)),
    };
    let cost = [0, 0, 1, 1, 4, 255][rng.below(6) as usize];
    for y in corner.y..grid.height().min(corner.y + height) {
        for x in corner.x..grid.width().min(corner.x + width) {
            grid.set_open((x, y), cost > 0).unwrap();
            grid.set_cost((x, y), cost.max(1)).unwrap();
        }
    }
    grid.set_open((0, 0), true).unwrap();
}

/// Compares many queries with the textbook's solver, which the other tests check against the oracle.
fn check_quickly(index: &Index, moves: Moves, rng: &mut Random, searcher: &mut Searcher) {
    for _ in 0..4 {
        let (start, goal) = (any_tile(index.grid(), rng), any_tile(index.grid(), rng));
        let Ok(expected) = Query::new(start, goal).moves(moves).solver(Solver::Dijkstra).solve(index.grid()) else {
            continue;
        };
        assert_eq!(
            index.find(searcher, start, goal).unwrap().route().map(Route::cost),
            expected.route().map(Route::cost)
        );
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_overlay_agrees_with_dijkstra_through_edits(
        mut grid in grids_of((100..200_u32, 70..130_u32)), moves in any_moves(), seed: u64,
    ) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        if rng.below(4) > 0 {
            add_terrain(&mut grid, &mut rng);
        }
        let mut index = Index::new(grid, moves).unwrap();
        for _ in 0..30 {
            check_quickly(&index, moves, &mut rng, &mut searcher);
            (0..=rng.below(2)).for_each(|_| build_on(index.grid_mut(), &mut rng));
        }
        check(&index, moves, &mut rng, &mut searcher);
        prop_assert!(index.method() != IndexMethod::Search);
    }

    #[test]
    fn thin_maps_have_thin_cells(grid in grids_of((200..900_u32, 1..4_u32)), moves in any_moves(), seed: u64) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        let mut index = Index::new(grid, moves).unwrap();
        for _ in 0..4 {
            build_on(index.grid_mut(), &mut rng);
            check(&index, moves, &mut rng, &mut searcher);
        }
    }
}

/// A corridor three tiles wide that winds down the map, at costs from `least` to 255.
fn switchbacks(least: u32, rng: &mut Random) -> Grid {
    let is_wall = |x: u32, y: u32| y % 4 == 3 && if y % 8 == 3 { x < 157 } else { x > 2 };
    let tiles = (0..99).flat_map(|y| (0..160).map(move |x| (x, y)));
    let costs: Vec<u8> =
        tiles.map(|(x, y)| if is_wall(x, y) { 0 } else { (least + rng.below(256 - least)) as u8 }).collect();
    Grid::from_costs(160, 99, &costs).unwrap()
}

#[test]
fn routes_too_dear_for_narrow_keys_are_exact() {
    for moves in ALL_MOVES[1..].iter().copied() {
        let (mut rng, mut searcher) = (Random::new(1, 0), Searcher::new());
        let index = Index::new(switchbacks(200, &mut rng), moves).unwrap();
        let best = Walker::new(index.grid(), moves).dijkstra(Point::new(0, 0))[&Point::new(0, 98)];
        assert!(best / STRAIGHT * 33_461 > u64::from(u32::MAX));
        let answer = index.find(&mut searcher, (0, 0), (0, 98)).unwrap();
        assert_eq!((answer.solver(), key(answer.route().unwrap().cost())), (Solver::Auto, best));
        let searched = Query::new((0, 0), (0, 98)).moves(moves).solve(index.grid()).unwrap();
        assert_eq!(key(searched.route().unwrap().cost()), best);
        check(&index, moves, &mut rng, &mut searcher);
    }
}

#[test]
fn an_index_that_grows_too_dear_for_its_keys_widens_them() {
    let (mut rng, mut searcher, moves) = (Random::new(2, 0), Searcher::new(), ALL_MOVES[1]);
    let dear = switchbacks(200, &mut rng);
    let mut cheap = Grid::from_fn(160, 99, |at| dear.is_open(at)).unwrap();
    cheap.set_cost((0, 0), 2).unwrap();
    let mut index = Index::new(cheap, moves).unwrap();
    for (count, at) in dear.open_tiles().enumerate() {
        index.grid_mut().set_cost(at, dear.cost(at).unwrap()).unwrap();
        if count % 300 == 0 {
            check_quickly(&index, moves, &mut rng, &mut searcher);
        }
    }
    check(&index, moves, &mut rng, &mut searcher);
    assert_eq!(index.find(&mut searcher, (0, 0), (0, 98)).unwrap().solver(), Solver::Auto);
}

#[test]
fn an_index_follows_more_edits_than_the_journal_holds_and_a_whole_new_grid() {
    let (mut rng, mut searcher, moves) = (Random::new(3, 0), Searcher::new(), ALL_MOVES[1]);
    let mut index = Index::new(Grid::new(90, 90).unwrap(), moves).unwrap();
    for _ in 0..2 {
        add_terrain(index.grid_mut(), &mut rng);
        check(&index, moves, &mut rng, &mut searcher);
    }
    // Two clones share their history up to the split, and no further.
    let mut other = index.grid().clone();
    build_on(&mut other, &mut rng);
    build_on(index.grid_mut(), &mut rng);
    check(&index, moves, &mut rng, &mut searcher);
    for grid in [other, switchbacks(1, &mut rng)] {
        *index.grid_mut() = grid;
        check(&index, moves, &mut rng, &mut searcher);
    }
    assert_eq!(index.method(), IndexMethod::Overlay);
}

#[test]
fn threads_share_an_index_between_edits() {
    let (mut rng, moves) = (Random::new(4, 0), ALL_MOVES[1]);
    let mut index = Index::new(Grid::new(260, 200).unwrap(), moves).unwrap();
    for round in 0..10 {
        build_on(index.grid_mut(), &mut rng);
        std::thread::scope(|scope| {
            for thread in 0..3 {
                let index = &index;
                scope.spawn(move || check_quickly(index, moves, &mut Random::new(round, thread), &mut Searcher::new()));
            }
        });
    }
    assert_eq!(index.method(), IndexMethod::Overlay);
}

#[test]
fn an_index_is_the_same_on_any_number_of_threads() {
    let mut rng = Random::new(5, 0);
    let mut grid = Grid::from_fn(300, 200, |_| rng.below(8) > 0).unwrap();
    add_terrain(&mut grid, &mut rng);
    let trips: Vec<_> = (0..20).map(|_| (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng))).collect();
    let [one, three] = [1, 3].map(|threads| {
        let index = Index::with_budget(grid.clone(), Moves::Four, IndexBudget::default().threads(threads)).unwrap();
        let route = |&(start, goal): &_| index.find(&mut Searcher::new(), start, goal).unwrap().route().cloned();
        trips.iter().map(route).collect::<Vec<_>>()
    });
    assert_eq!(one, three);
}
