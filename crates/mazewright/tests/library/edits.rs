//! What is derived from a grid repairs only what an edit touched, and is right all the same.

use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

fn flip(grid: &mut Grid, at: Point) {
    grid.set_open(at, !grid.is_open(at)).unwrap();
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn regions_are_kept_up_across_blocks(side in 60..150_u32, walls in 35..62_u32, moves in any_moves(), seed: u64) {
        let mut rng = Random::new(seed, 0);
        let mut grid = Grid::from_fn(side, 200 - side, |_| rng.below(100) >= walls).unwrap();
        let mut searcher = Searcher::new();
        for _ in 0..4 {
            let start = open_tile(&grid, &mut rng);
            let region = Walker::new(&grid, moves).dijkstra(start);
            for goal in grid.open_tiles().skip(rng.below(7) as usize).step_by(7) {
                let answer = searcher.find(&grid, Query::new(start, goal).moves(moves).budget(0)).unwrap();
                prop_assert_eq!(answer.status() == Status::Unreachable, !region.contains_key(&goal));
            }
            for _ in 0..40 {
                // Half of the edits are on the lines where blocks meet.
                let at = any_tile(&grid, &mut rng);
                let on_line = Point::new((63 + rng.below(2)).min(side - 1), at.y);
                flip(&mut grid, if rng.coin() { at } else { on_line });
            }
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_search_over_many_frames_is_right_for_the_last(mut grid in grids(), moves in any_moves(), seed: u64) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        if rng.coin() {
            add_terrain(&mut grid, &mut rng);
        }
        let (start, goal) = (open_tile(&grid, &mut rng), any_tile(&grid, &mut rng));
        let solver = [Solver::Auto, Solver::Auto, Solver::AStar, Solver::Dijkstra][rng.below(4) as usize];
        let query = Query::new(start, goal).moves(moves).nearest(true).within(rng.below(3)).unit_size(1 + rng.below(4) / 3);
        let mut answer = searcher.find(&grid, query.solver(solver).budget(2)).cloned();
        for frame in 0.. {
            if !answer.as_ref().is_ok_and(Answer::can_resume) {
                break;
            }
            let so_far = searcher.route_so_far(&grid).unwrap().unwrap();
            prop_assert!(so_far.points()[0] == start && so_far.holds(&grid, 0));
            prop_assert_eq!(Walker::new(&grid, moves).walk(so_far.points()), key(so_far.cost()));
            let at = any_tile(&grid, &mut rng);
            match rng.below(3) {
                _ if frame > 12 || at == start => {}
                0 => grid.set_cost(at, [1, 2, 200][rng.below(3) as usize]).unwrap(),
                _ => flip(&mut grid, at),
            }
            answer = searcher.resume(&grid, 3 + frame * frame).cloned();
        }
        let summary = |answer: Result<Answer>| answer.map(|answer| (answer.status(), answer.route().map(Route::cost)));
        if let Some(route) = answer.as_ref().ok().and_then(Answer::route) {
            prop_assert_eq!(Walker::new(&grid, moves).walk(route.points()), key(route.cost()));
        }
        prop_assert_eq!(summary(answer), summary(query.solver(Solver::Dijkstra).solve(&grid)));
    }

    #[test]
    fn a_route_is_rechecked_frame_after_frame(mut grid in grids(), moves in any_moves(), size in 1..3_u32, seed: u64) {
        let mut rng = Random::new(seed, 0);
        let query = Query::new(open_tile(&grid, &mut rng), open_tile(&grid, &mut rng)).moves(moves).unit_size(size);
        let Some(route) = query.nearest(true).solve(&grid).ok().and_then(Answer::into_route) else { return Ok(()) };
        for _ in 0..12 {
            let near = route.points()[rng.below(route.points().len() as u32) as usize];
            let at = Point::new((near.x + rng.below(6)).saturating_sub(2), (near.y + rng.below(6)).saturating_sub(2));
            let _off_the_map = grid.set_open(at, rng.coin());
            let taken = rng.below(route.steps() as u32) as usize;
            let (walker, rest) = (Walker::new(&grid, moves).sized(size), &route.points()[taken..]);
            let is_legal = rest.windows(2).all(|step| walker.steps(step[0]).iter().any(|&(to, _)| to == step[1]));
            prop_assert_eq!(route.holds(&grid, taken), is_legal && walker.fits(rest[0].x.into(), rest[0].y.into()));
        }
    }

    #[test]
    fn the_nearest_of_many_goals_is_found(grid in grids(), moves in any_moves(), seed: u64) {
        let mut rng = Random::new(seed, 0);
        let start = open_tile(&grid, &mut rng);
        let costs = Walker::new(&grid, moves).dijkstra(start);
        let goals: Vec<Point> = (0..60).map(|_| any_tile(&grid, &mut rng)).filter(|at| !costs.contains_key(at)).collect();
        let gap = |at: Point| goals.iter().map(|&goal| open_walk(at, goal, moves)).min();
        for solver in [Solver::Auto, Solver::Dijkstra].into_iter().filter(|_| !goals.is_empty()) {
            let answer = Query::to_any(start, &goals).moves(moves).solver(solver).nearest(true).solve(&grid).unwrap();
            let route = answer.route().unwrap();
            let end = route.points()[route.steps()];
            prop_assert_eq!(Some((gap(end), key(route.cost()))), costs.iter().map(|(&at, &cost)| (gap(at), cost)).min());
            prop_assert_eq!(gap(end), Some(open_walk(end, answer.goal().unwrap(), moves)));
        }
    }
}

/// Two rooms side by side. The right one can be reached only through the bottom row.
fn two_rooms(has_terrain: bool) -> Grid {
    let mut rng = Random::new(1, 0);
    let mut grid = Grid::from_fn(120, 60, |at| at.x != 60 && (at.x % 3 != 1 || at.y % 3 != 1) || at.y == 59).unwrap();
    if has_terrain {
        add_terrain(&mut grid, &mut rng);
    }
    grid
}

#[test]
fn a_far_edit_does_not_restart_a_paused_search_and_a_near_one_does() {
    let cases = [(false, Solver::Auto), (true, Solver::Auto), (true, Solver::AStar), (false, Solver::Bfs)];
    for ((has_terrain, solver), moves) in cases.into_iter().flat_map(|case| ALL_MOVES.map(|moves| (case, moves))) {
        let (mut grid, mut searcher) = (two_rooms(has_terrain), Searcher::new());
        searcher.find(&grid, Query::new((0, 0), (119, 0)).moves(moves).solver(solver).budget(20)).unwrap();
        grid.set_open((110, 30), false).unwrap();
        grid.set_cost((111, 30), 77).unwrap();
        assert_eq!(searcher.resume(&grid, 5).unwrap().expanded(), 25, "{solver} by {moves}");
        grid.set_open((1, 1), true).unwrap();
        assert_eq!(searcher.resume(&grid, 5).unwrap().expanded(), 5, "{solver} by {moves}");
    }
}

#[test]
fn an_unreachable_goal_takes_no_search_and_a_wall_no_more_than_the_walk() {
    for has_terrain in [false, true] {
        let (mut grid, mut searcher) = (two_rooms(has_terrain), Searcher::new());
        let across = Query::new((0, 0), (119, 0));
        assert_eq!(searcher.find(&grid, across).unwrap().status(), Status::Found);
        grid.set_open((60, 59), false).unwrap();
        let answer = searcher.find(&grid, across).unwrap();
        assert_eq!((answer.status(), answer.expanded()), (Status::Unreachable, 0));

        let walk = searcher.find(&grid, Query::new((50, 30), (59, 30))).unwrap().expanded();
        let click = searcher.find(&grid, Query::new((50, 30), (60, 30)).nearest(true)).unwrap();
        assert_eq!((click.status(), click.expanded()), (Status::Partial, walk));
    }
}

#[test]
fn a_few_dear_tiles_keep_jump_point_search_unless_they_are_in_the_way() {
    let mut grid = Grid::new(40, 40).unwrap();
    grid.set_cost((20, 0), 9).unwrap();
    let summary = |y| {
        let answer = Query::new((0, y), (39, y)).solve(&grid).unwrap();
        (answer.solver(), answer.route().unwrap().cost().straight())
    };
    assert_eq!([summary(5), summary(0)], [(Solver::Jps, 39), (Solver::AStar, 41)]);
}

#[test]
fn the_route_so_far_comes_ever_closer() {
    for (has_terrain, solver) in
        [(false, Solver::Auto), (true, Solver::Auto), (true, Solver::Dijkstra), (false, Solver::Bfs)]
    {
        let (grid, goal, mut searcher) = (two_rooms(has_terrain), Point::new(119, 0), Searcher::new());
        searcher.find(&grid, Query::new((0, 0), goal).solver(solver).budget(0)).unwrap();
        let mut gaps = Vec::new();
        while let Some(route) = searcher.route_so_far(&grid).unwrap() {
            gaps.push(open_walk(route.points()[route.steps()], goal, Moves::Four) / STRAIGHT);
            searcher.resume(&grid, 20).unwrap();
        }
        assert!(gaps.is_sorted_by(|earlier, later| earlier >= later), "{gaps:?}");
        assert!(gaps[0] == 119 && gaps[gaps.len() - 1] < 64, "{gaps:?}");
    }
}
