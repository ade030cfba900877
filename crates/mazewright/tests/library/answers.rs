//! What an answer says of itself, in whose units, and how a fault is reported.

use mazewright::Direction::*;
use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

fn route_of(level: &Level) -> Route {
    level.query().unwrap().solve(level).unwrap().into_route().unwrap()
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn waypoints_are_the_real_turns(shape in prop::sample::select(Shape::ALL), seed: u64) {
        let level = Generator::new(Algorithm::Wilson, 9, 9).shape(shape).seed(seed).generate().unwrap();
        let route = route_of(&level);
        let heading = |from: Point, to: Point| {
            let (side, _) = level.maze().unwrap().passages(from).find(|&(_, next)| next == to).unwrap();
            if shape == Shape::Circle && to.y > from.y { South } else { side }
        };
        let is_turn = |three: &&[Point]| heading(three[0], three[1]) != heading(three[1], three[2]);
        let turns: Vec<Point> = route.points().windows(3).filter(is_turn).map(|three| three[1]).collect();
        prop_assert_eq!(route.waypoints(), [&[level.start().unwrap()], &turns[..], level.goals()].concat());
    }

    #[test]
    fn a_route_through_cells_is_converted_for_their_grid(seed: u64) {
        let level = Generator::new(Algorithm::Wilson, 6, 5).seed(seed).generate().unwrap();
        let route = route_of(&level);
        let mut grid = level.to_grid().unwrap();
        let tiles = route.to_tiles().unwrap();
        prop_assert_eq!(&tiles, &route_of(&level.to_tiles().unwrap()));
        prop_assert!(tiles.points().iter().filter_map(|&at| level.position(at)).eq(route.points().iter().copied()));
        prop_assert_eq!(route.smoothed(&grid), tiles.smoothed(&grid));
        prop_assert!(route.holds(&grid, 0));
        grid.set_open(tiles.points()[3], false).unwrap();
        prop_assert_eq!([1, 2].map(|taken| route.holds(&grid, taken)), [false, true]);
    }

    #[test]
    fn an_impasse_describes_the_starts_region(grid in grids(), moves in any_moves(), nearest: bool, seed: u64) {
        let mut rng = Random::new(seed, 0);
        let (start, goal) = (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng));
        let region = Walker::new(&grid, moves).dijkstra(start);
        let mut searcher = Searcher::new();
        for &solver in Solver::ALL.iter().filter(|&&solver| solver != Solver::WallFollower) {
            searcher.find(&grid, Query::new(start, goal).moves(moves).solver(solver).nearest(nearest)).unwrap();
            let impasse = searcher.explain(&grid).unwrap();
            prop_assert_eq!(impasse.is_none(), region.contains_key(&goal));
            let Some(impasse) = impasse else { continue };
            prop_assert_eq!((impasse.region, impasse.goal), (region.len() as u64, goal), "{}", solver);
            prop_assert!(region.contains_key(&impasse.closest));
            let least = region.keys().map(|&at| open_walk(at, goal, moves)).min();
            prop_assert_eq!(Some(open_walk(impasse.closest, goal, moves)), least);
        }
    }

    #[test]
    fn costs_go_to_a_slice_and_back(mut grid in grids(), moves in any_moves(), seed: u64) {
        let mut rng = Random::new(seed, 0);
        if rng.coin() {
            add_terrain(&mut grid, &mut rng);
        }
        let tiles = || (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
        let costs = grid.to_costs().unwrap();
        prop_assert!(tiles().map(|at| grid.cost(at).unwrap_or(0)).eq(costs.iter().map(|&cost| u16::from(cost))));

        let (mut field, mut written) = (Field::new(moves), vec![0.0; costs.len()]);
        let distances = field.toward(&grid, &[open_tile(&grid, &mut rng)]).unwrap();
        distances.write_costs(&mut written).unwrap();
        prop_assert!(tiles().map(|at| distances.cost(at).map_or(f64::INFINITY, Cost::to_f64)).eq(written));

        let copy = Grid::from_costs(grid.width(), grid.height(), &costs).unwrap();
        prop_assert!(tiles().all(|at| copy.cost(at) == grid.cost(at)));
    }

    #[test]
    fn neighbours_are_the_legal_steps(grid in grids(), moves in any_moves(), seed: u64) {
        let at = open_tile(&grid, &mut Random::new(seed, 0));
        let mut expected: Vec<_> =
            Walker::new(&grid, moves).steps(at).iter().map(|&(to, _)| (at.direction_to(to).unwrap(), to)).collect();
        expected.sort();
        prop_assert_eq!(grid.neighbours(at, moves).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_route_through_other_cells_has_no_tiles() {
    let route = route_of(&Generator::new(Algorithm::Wilson, 4, 4).shape(Shape::Hex).generate().unwrap());
    let grid = Grid::new(9, 9).unwrap();
    assert!(route.to_tiles().unwrap_err().cause().contains("hex maze"));
    assert_eq!((route.holds(&grid, 0), route.smoothed(&grid)), (false, route.waypoints()));
}

#[test]
fn the_resume_loop_ends_when_the_wall_follower_comes_round() {
    let level = level("S..../.###./.#G#./.#.#./.....");
    let mut searcher = Searcher::new();
    let first = searcher.find(&level, level.query().unwrap().solver(Solver::WallFollower).budget(5)).unwrap();
    assert!(first.can_resume());
    assert!((0..9).any(|_| !searcher.resume(&level, 5).unwrap().can_resume()));
    assert_eq!(searcher.resume(&level, 5).unwrap().status(), Status::GaveUp);
}

#[test]
fn nearest_to_a_wall_is_explained() {
    let level = level("S...#./....#.");
    let mut searcher = Searcher::new();
    assert!(searcher.explain(&level).is_err());
    let answer = searcher.find(&level, Query::new((0, 0), (4, 0)).nearest(true)).unwrap();
    assert_eq!((answer.status(), answer.route().unwrap().steps()), (Status::Partial, 3));
    let impasse = searcher.explain(&level).unwrap().unwrap();
    assert_eq!((impasse.region, impasse.closest, impasse.goal), (8, Point::new(3, 0), Point::new(4, 0)));
}

#[test]
fn a_maze_is_explained_in_cells_by_every_solver() {
    let mut maze = Maze::new(Shape::Square, 4, 1).unwrap();
    maze.set_passage((0, 0), East, true).unwrap();
    let mut searcher = Searcher::new();
    for (solver, nearest) in [Solver::Bfs, Solver::Jps].into_iter().flat_map(|solver| [(solver, false), (solver, true)])
    {
        searcher.find(&maze, Query::new((0, 0), (3, 0)).solver(solver).nearest(nearest)).unwrap();
        let impasse = searcher.explain(&maze).unwrap().unwrap();
        assert_eq!((impasse.region, impasse.closest, impasse.goal), (2, Point::new(1, 0), Point::new(3, 0)));
    }
}

#[test]
fn nearest_is_measured_in_the_moves_own_terms() {
    let grid = Grid::from_costs(4, 3, &[0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1]).unwrap();
    let ends = [Moves::Four, Moves::Eight(Corners::Never)].map(|moves| {
        let answer = Query::new((3, 2), (0, 0)).moves(moves).nearest(true).solve(&grid).unwrap();
        answer.into_route().unwrap().into_points().pop().unwrap()
    });
    assert_eq!(ends, [Point::new(3, 0), Point::new(2, 2)]);
}

#[test]
fn the_answer_names_the_goal_that_is_within_reach() {
    // The goal at (0,2) is the nearer to the route's end, but behind a wall.
    let level = level("S..../####./.....");
    let goals = [Point::new(0, 2), Point::new(4, 0)];
    let answer = Query::to_any((0, 0), &goals).within(4).solve(&level).unwrap();
    assert_eq!((answer.route().unwrap().steps(), answer.goal()), (0, Some(goals[1])));
}

#[test]
fn any_tile_of_a_large_unit_counts_as_within_reach() {
    let grid = Grid::from_fn(7, 2, |at| at.x != 3).unwrap();
    for (start, end) in [((0, 0), (1, 0)), ((5, 0), (4, 0))] {
        let answer = Query::new(start, (3, 0)).unit_size(2).within(1).solve(&grid).unwrap();
        assert_eq!((answer.status(), answer.route().unwrap().points()[1]), (Status::Found, end.into()));
    }
}

#[test]
fn even_costs_are_no_terrain() {
    let twos = Grid::from_costs(3, 2, &[2, 0, 2, 2, 2, 2]).unwrap();
    let mut dear_wall = Grid::from_costs(3, 2, &[1, 9, 1, 1, 1, 1]).unwrap();
    dear_wall.set_open((1, 0), false).unwrap();
    for (grid, cost) in [(twos, Cost::new(8, 0)), (dear_wall.clone(), Cost::new(4, 0))] {
        for solver in [Solver::Auto, Solver::Jps] {
            let answer = Query::new((0, 0), (2, 0)).solver(solver).solve(&grid).unwrap();
            assert_eq!((answer.solver(), answer.route().unwrap().cost()), (Solver::Jps, cost));
        }
        assert_eq!(Field::new(Moves::Four).toward(&grid, &[Point::new(2, 0)]).unwrap().cost((0, 0)), Some(cost));
        let index = Index::new(grid, Moves::Four).unwrap();
        assert_eq!(index.method(), IndexMethod::Tree);
        assert_eq!(index.distance(&mut Searcher::new(), (0, 0), (2, 0)).unwrap(), Some(cost));
    }
    dear_wall.set_open((1, 0), true).unwrap();
    assert!(Query::new((0, 0), (2, 0)).solver(Solver::Jps).solve(&dear_wall).is_err());
}

#[test]
fn a_cost_too_great_to_compare_exactly_is_refused() {
    let mut costs = vec![255; 7_300_000];
    costs[0] = 1;
    let grid = Grid::from_costs(costs.len() as u32, 1, &costs).unwrap();
    let (last, moves) = (Point::new(grid.width() - 1, 0), Moves::Eight(Corners::Never));
    assert_eq!(Query::new((0, 0), last).moves(moves).solve(&grid).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(Field::new(moves).toward(&grid, &[last]).unwrap_err().kind(), ErrorKind::TooLarge);
    let four_way = Query::new((0, 0), last).solve(&grid).unwrap();
    assert_eq!(four_way.route().unwrap().cost(), Cost::new(255 * u64::from(last.x), 0));
}

#[cfg(feature = "json")]
#[test]
fn a_closed_tile_keeps_its_cost_in_json() {
    let mut level = level("S9G");
    level.grid_mut().unwrap().set_open((1, 0), false).unwrap();
    let mut loaded: Level = text_of(&level, OutputFormat::Json).parse().unwrap();
    loaded.grid_mut().unwrap().set_open((1, 0), true).unwrap();
    assert_eq!(loaded.grid().unwrap().cost((1, 0)), Some(9));
}

#[cfg(feature = "pdf")]
#[test]
fn a_booklet_with_a_thin_mask_advises_only_its_own_settings() {
    let cross = Grid::from_fn(400, 400, |at| at.x.abs_diff(at.y) < 3 || (at.x + at.y).abs_diff(399) < 3).unwrap();
    assert_eq!(
        Book::of(vec![Section::new(1).outlines(&[cross.into()])]).write(Vec::new()).unwrap_err().options(),
        [Setting::Mask]
    );
}

#[test]
fn a_maze_is_built_and_edited_in_code() {
    let mut level =
        Level::from(Maze::new(Shape::Square, 2, 1).unwrap()).with_ends(Some((0, 0).into()), [(1, 0).into()]);
    let (mut searcher, across) = (Searcher::new(), Query::new((0, 0), (1, 0)).solver(Solver::Jps));
    assert_eq!(searcher.find(&level, across).unwrap().status(), Status::Unreachable);
    let maze = level.maze_mut().unwrap();
    maze.set_passage((1, 0), West, true).unwrap();
    maze.set_passage((0, 0), North, true).unwrap();
    assert!(maze.set_passage((0, 0), NorthEast, true).unwrap_err().fix().unwrap().contains("north, east"));
    assert_eq!(maze.set_passage((2, 0), West, true).unwrap_err().kind(), ErrorKind::OffMap);
    assert_eq!(searcher.find(&level, across).unwrap().status(), Status::Found);
    assert_eq!(text_of(&level, OutputFormat::Text), "# ###\n#S G#\n#####\n");
}

#[test]
fn moves_are_named_parsed_and_set() {
    for moves in ALL_MOVES {
        assert_eq!(moves.to_string().parse(), Ok(moves));
    }
    assert_eq!("6".parse::<Moves>().unwrap_err().options(), [Setting::Moves]);
    assert_eq!(route_of(&level("S./.G").with_moves("8".parse().unwrap())).steps(), 1);
}

#[test]
fn an_error_can_be_told_by_row_and_column() {
    let level = level("S.#../....G");
    let told = |goal: (u32, u32)| {
        level.query_between(None, &[goal.into()]).unwrap().solve(&level).unwrap_err().in_axes(Axes::RowColumn)
    };
    let swapped = "the goal (4,1) is outside the 2x5 map; positions are row,column, row first: did you mean (1,4)?";
    assert_eq!(told((1, 4)).to_string(), swapped);
    assert_eq!(told((9, 9)).fix(), Some("rows run from 0 to 1 and columns from 0 to 4"));
    assert_eq!(told((2, 0)).cause(), "the goal (0,2) is inside a wall");
    assert_eq!(told((2, 0)).place(), Some(Place::Map(Point::new(2, 0))));

    let no_ends = Level::from(Grid::new(2, 2).unwrap()).query().unwrap_err();
    assert_eq!(no_ends.options(), [Setting::From, Setting::To]);
    assert!(Grid::from_costs(3, 2, &[1; 5]).unwrap_err().cause().contains("6 tiles, and there are 5"));
}

#[test]
fn an_error_names_the_file_that_was_opened() {
    let error = Level::open("no-such-maze.txt").unwrap_err();
    assert_eq!(error.file(), Some("no-such-maze.txt".as_ref()));
    assert!(error.to_string().starts_with("no-such-maze.txt: "));
}

#[test]
fn a_batch_on_one_thread_stays_on_the_callers() {
    let trips = [(Point::new(0, 0), Point::new(1, 1)); 9];
    let batch = Batch::new(Grid::new(2, 2).unwrap(), Moves::Four, BatchMethod::Auto, &trips).unwrap();
    assert_eq!(batch.run(1, |_| std::thread::current().id()).unwrap(), [std::thread::current().id(); 9]);
}
