use std::collections::{BTreeMap, BTreeSet, VecDeque};

use mazewright::Direction::{East, North, South, West};
use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

fn turns(points: &[Point]) -> usize {
    points.windows(3).filter(|three| three[0].direction_to(three[1]) != three[1].direction_to(three[2])).count()
}

/// The classic program, as it was written.
fn recurse(grid: &Grid, at: Point, goal: Point, order: [Direction; 4], route: &mut Vec<Point>) -> bool {
    if !grid.is_open(at) || route.contains(&at) {
        return false;
    }
    route.push(at);
    if at == goal || order.into_iter().any(|direction| recurse(grid, at.step(direction), goal, order, route)) {
        return true;
    }
    route.pop();
    false
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn exact_solvers_agree_with_dijkstra_through_edits(mut grid in grids(), moves in any_moves(), seed: u64) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        let has_terrain = rng.below(4) == 0;
        if has_terrain {
            add_terrain(&mut grid, &mut rng);
        }
        for _ in 0..3 {
            let (walker, start) = (Walker::new(&grid, moves), open_tile(&grid, &mut rng));
            let costs = walker.dijkstra(start);
            for count in [1, 1, 1, 3, 20] {
                let goals: Vec<Point> = (0..count).map(|_| open_tile(&grid, &mut rng)).collect();
                let best = goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
                for &solver in Solver::ALL {
                    let is_exact = match solver {
                        Solver::Jps if has_terrain => continue,
                        Solver::Bfs | Solver::DeadEndFill => moves == Moves::Four && !has_terrain,
                        _ => !matches!(solver, Solver::Backtrack | Solver::WallFollower | Solver::Greedy),
                    };
                    let answer = searcher.find(&grid, Query::to_any(start, &goals).moves(moves).solver(solver)).unwrap();
                    let Some(route) = answer.route() else {
                        let gave_up = solver == Solver::WallFollower && answer.status() == Status::GaveUp;
                        prop_assert!(gave_up || best.is_none() && answer.status() == Status::Unreachable, "{solver}");
                        continue;
                    };
                    prop_assert_eq!(route.points()[0], start);
                    prop_assert!(goals.contains(&route.points()[route.steps()]));
                    prop_assert_eq!(walker.walk(route.points()), key(route.cost()), "{}", solver);
                    prop_assert!(!is_exact || Some(key(route.cost())) == best, "{solver} from {start} to {goals:?}");
                }
            }
            edit(&mut grid, &mut rng);
        }
    }

    #[test]
    fn searches_from_both_ends_and_guesses_keep_their_bounds_on_terrain(mut grid in grids(), moves in any_moves(), seed: u64) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        add_terrain(&mut grid, &mut rng);
        let (walker, start) = (Walker::new(&grid, moves), open_tile(&grid, &mut rng));
        let goals: Vec<Point> = (0..[1, 2, 20][rng.below(3) as usize]).map(|_| open_tile(&grid, &mut rng)).collect();
        let costs = walker.dijkstra(start);
        let best = goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
        let query = Query::to_any(start, &goals).moves(moves);
        let mut cost_of = |query: Query| searcher.find(&grid, query).unwrap().route().map(|route| walker.walk(route.points()));
        prop_assert_eq!(cost_of(query.solver(Solver::Bidirectional)), best);
        for &heuristic in Heuristic::ALL {
            let query = query.solver(Solver::AStar).heuristic(heuristic);
            prop_assert_eq!(cost_of(query).is_some(), best.is_some());
            if heuristic.is_admissible(moves) {
                prop_assert_eq!((cost_of(query), cost_of(query.weight(0.5))), (best, best), "{}", heuristic);
                prop_assert!(cost_of(query.weight(2.0)) <= best.map(|best| 2 * best), "{heuristic}");
            }
        }
    }

    #[test]
    fn backtrack_returns_the_route_of_the_recursion(width in 1..6_u32, height in 1..6_u32, seed: u64) {
        let mut rng = Random::new(seed, 0);
        let grid = Grid::from_fn(width, height, |at| at == Point::default() || rng.below(4) > 0).unwrap();
        let (start, goal) = (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng));
        let (mut order, mut query) = ([East, West, South, North], Query::new(start, goal).solver(Solver::Backtrack));
        if rng.coin() {
            rng.shuffle(&mut order);
            query = query.order(order);
        }
        let mut expected = Vec::new();
        recurse(&grid, start, goal, order, &mut expected);
        let answer = query.solve(&grid).unwrap();
        prop_assert_eq!(answer.route().map_or(&[][..], Route::points), expected);
    }

    #[test]
    fn bfs_is_the_classic_search(grid in grids(), seed: u64) {
        let mut rng = Random::new(seed, 0);
        let (start, goal) = (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng));
        let (mut parents, mut queue) = (BTreeMap::from([(start, None)]), VecDeque::from([start]));
        let walker = Walker::new(&grid, Moves::Four);
        while let Some(at) = queue.pop_front() {
            for next in [North, West, South, East].map(|direction| at.step(direction)) {
                if walker.steps(at).iter().any(|step| step.0 == next) && !parents.contains_key(&next) {
                    parents.insert(next, Some(at));
                    queue.push_back(next);
                }
            }
        }
        let mut expected: Vec<Point> = std::iter::successors(parents.get(&goal).map(|_| goal), |at| parents[at]).collect();
        expected.reverse();
        let answer = Query::new(start, goal).solver(Solver::Bfs).solve(&grid).unwrap();
        prop_assert_eq!(answer.route().map_or(&[][..], Route::points), expected);
    }

    #[test]
    fn watching_and_pausing_change_nothing(mut grid in grids(), moves in any_moves(), has_terrain: bool, seed: u64) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        if has_terrain {
            add_terrain(&mut grid, &mut rng);
        }
        let summary = |answer: &Answer| (answer.status(), answer.expanded(), answer.route().map(|route| route.points().to_vec()));
        for &solver in Solver::ALL.iter().filter(|&&solver| solver != Solver::Jps || !has_terrain) {
            let ends = (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng));
            let query = Query::new(ends.0, ends.1).moves(moves).solver(solver).nearest(rng.coin());
            let (plain, mut events) = (summary(&query.solve(&grid).unwrap()), 0);
            prop_assert_eq!(&summary(searcher.observe(&grid, query, |_| events += 1).unwrap()), &plain);
            prop_assert!(events > 0 || plain.1 <= 1);

            let mut paused = summary(searcher.find(&grid, query.budget(3)).unwrap());
            for _ in 0..plain.1 / 3 {
                paused = summary(searcher.resume(&grid, 3).unwrap());
            }
            prop_assert_eq!(paused, plain, "{}", solver);
        }
    }

    #[test]
    fn a_paused_search_notices_an_edit(mut grid in grids(), moves in any_moves(), seed: u64) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        let (start, goal) = (open_tile(&grid, &mut rng), open_tile(&grid, &mut rng));
        searcher.find(&grid, Query::new(start, goal).moves(moves).budget(2)).unwrap();
        edit(&mut grid, &mut rng);
        [start, goal].into_iter().for_each(|end| grid.set_open(end, true).unwrap());
        let cost = searcher.resume(&grid, u64::MAX).unwrap().route().map(|route| key(route.cost()));
        prop_assert_eq!(cost, Walker::new(&grid, moves).dijkstra(start).get(&goal).copied());
    }

    #[test]
    fn large_units_agree_with_brute_force(mut grid in grids(), moves in any_moves(), size in 2..5_u32, seed: u64) {
        let (mut rng, mut searcher) = (Random::new(seed, 0), Searcher::new());
        for _ in 0..4 {
            grid.set_cost(any_tile(&grid, &mut rng), 1 + rng.below(3) as u8).unwrap();
            let (walker, start, goal) = (Walker::new(&grid, moves).sized(size), open_tile(&grid, &mut rng), open_tile(&grid, &mut rng));
            match searcher.find(&grid, Query::new(start, goal).moves(moves).unit_size(size)) {
                Err(error) => prop_assert!(error.kind() == ErrorKind::Blocked && !walker.fits(start.x.into(), start.y.into())),
                Ok(answer) => {
                    let walked = answer.route().map(|route| walker.walk(route.points()));
                    prop_assert_eq!(walked, walker.dijkstra(start).get(&goal).copied());
                }
            }
            edit(&mut grid, &mut rng);
        }
    }

    #[test]
    fn near_goals_agree_with_brute_force(
        mut grid in grids(), moves in any_moves(), within in 0..5_u32, size in 1..4_u32, seed: u64,
    ) {
        let mut rng = Random::new(seed, 0);
        if rng.coin() {
            add_terrain(&mut grid, &mut rng);
        }
        edit(&mut grid, &mut rng);
        let (walker, start, goal) = (Walker::new(&grid, moves), open_tile(&grid, &mut rng), any_tile(&grid, &mut rng));
        // The last step, onto the goal, is taken as if it were open.
        let mut opened = grid.clone();
        opened.set_open(goal, true).unwrap();
        let onto_goal = Walker::new(&opened, moves);
        let mut close = BTreeSet::from([goal]);
        for round in 0..within {
            let walker = if round == 0 { &onto_goal } else { &walker };
            let leads_in = |at: &Point| walker.steps(*at).iter().any(|(to, _)| close.contains(to));
            let around = close.iter().flat_map(|at| Direction::ALL.map(|side| at.step(side)));
            close.extend(around.filter(|&at| grid.is_open(at)).filter(leads_in).collect::<Vec<_>>());
        }
        let size = if walker.clone().sized(size).fits(start.x.into(), start.y.into()) { size } else { 1 };
        if within > 0 {
            let corners = |at: Point| {
                let before = move |end: u32| end.saturating_sub(size - 1)..=end;
                before(at.x).flat_map(move |x| before(at.y).map(move |y| Point::new(x, y)))
            };
            close = close.into_iter().flat_map(corners).collect();
        }
        let walker = walker.sized(size);
        let costs = walker.dijkstra(start);
        let crow = |at: Point| open_walk(at, goal, moves);
        let query = Query::new(start, goal).moves(moves).within(within).unit_size(size);
        let answer = query.nearest(true).solve(&grid).unwrap();
        let route = answer.route().unwrap();
        let (end, cost) = (route.points()[route.steps()], walker.walk(route.points()));
        match close.iter().filter_map(|at| costs.get(at)).min() {
            Some(&best) => prop_assert_eq!((answer.status(), cost, close.contains(&end)), (Status::Found, best, true)),
            None => {
                let best = costs.iter().map(|(&at, &cost)| (crow(at), cost)).min().unwrap();
                prop_assert_eq!((answer.status(), (crow(end), cost)), (Status::Partial, best));
            }
        }
    }

    #[test]
    fn fewest_turns_agrees_with_brute_force(grid in grids(), moves in any_moves(), seed: u64) {
        let mut rng = Random::new(seed, 0);
        let (walker, start) = (Walker::new(&grid, moves), open_tile(&grid, &mut rng));
        let goals = [open_tile(&grid, &mut rng), open_tile(&grid, &mut rng)];
        let (mut done, mut queue, mut best) = (BTreeSet::new(), BTreeSet::from([(0, 0, start, None)]), None);
        while let Some((cost, turned, at, heading)) = queue.pop_first().filter(|_| best.is_none()) {
            best = goals.contains(&at).then_some((cost, turned));
            for (to, step) in walker.steps(at).into_iter().filter(|_| !done.contains(&(at, heading))) {
                let way = at.direction_to(to);
                queue.insert((cost + step, turned + usize::from(heading.is_some() && heading != way), to, way));
            }
            done.insert((at, heading));
        }
        let answer = Query::to_any(start, &goals).moves(moves).fewest_turns(true).solve(&grid).unwrap();
        prop_assert_eq!(answer.route().map(|route| (walker.walk(route.points()), turns(route.points()))), best);
    }

    #[test]
    fn routes_know_whether_they_hold(mut grid in grids(), moves in any_moves(), size in 1..3_u32, seed: u64) {
        let mut rng = Random::new(seed, 0);
        let query = Query::new(open_tile(&grid, &mut rng), open_tile(&grid, &mut rng)).moves(moves).unit_size(size);
        let Some(route) = query.nearest(true).solve(&grid).ok().and_then(|answer| answer.route().cloned()) else { return Ok(()) };
        prop_assert!(route.holds(&grid, 0));
        prop_assert_eq!(route.waypoints().len(), turns(route.points()) + 2 - usize::from(route.steps() == 0));
        edit(&mut grid, &mut rng);
        let (walker, taken) = (Walker::new(&grid, moves).sized(size), rng.below(route.steps() as u32) as usize);
        let rest = &route.points()[taken..];
        let is_legal = rest.windows(2).all(|step| walker.steps(step[0]).iter().any(|&(to, _)| to == step[1]));
        prop_assert_eq!(route.holds(&grid, taken), is_legal && walker.fits(rest[0].x.into(), rest[0].y.into()));
    }

    #[test]
    fn every_solver_works_on_every_shape(shape in prop::sample::select(Shape::ALL), size in 2..9_u32, braids: bool, seed: u64) {
        let generator = Generator::new(Algorithm::Prim, size, size + 1).shape(shape).seed(seed);
        let level = generator.braid(if braids { 0.7 } else { 0.0 }).generate().unwrap();
        let (maze, start) = (level.maze().unwrap(), level.start().unwrap());
        let (mut steps, mut queue) = (BTreeMap::from([(start, 0)]), VecDeque::from([start]));
        while let Some(at) = queue.pop_front() {
            for (_, next) in maze.passages(at) {
                if !steps.contains_key(&next) {
                    steps.insert(next, steps[&at] + 1);
                    queue.push_back(next);
                }
            }
        }
        for &solver in Solver::ALL.iter().filter(|&&solver| solver != Solver::Jps || shape == Shape::Square) {
            let answer = level.query().unwrap().solver(solver).solve(&level).unwrap();
            let may_wander = braids && matches!(solver, Solver::Backtrack | Solver::WallFollower | Solver::Greedy);
            let Some(route) = answer.route() else {
                prop_assert!(may_wander && solver == Solver::WallFollower);
                continue;
            };
            prop_assert!(route.points().windows(2).all(|step| maze.passages(step[0]).any(|(_, to)| to == step[1])));
            prop_assert!(may_wander || route.steps() == steps[&level.goals()[0]], "{solver}");
            prop_assert_eq!(level.query().unwrap().check(&level, route.points()).unwrap().fault, None);
        }
    }
}

#[test]
fn smoothing_keeps_out_of_a_swamp() {
    let level = Reader::new().digit_costs(true).read(b"S...\n999.\n999.\n999G").unwrap().into_level();
    let answer = level.query().unwrap().solve(&level).unwrap();
    assert_eq!(answer.route().unwrap().smoothed(level.grid().unwrap()), [(0, 0), (3, 0), (3, 3)].map(Point::from));
}

#[test]
fn water_is_entered_only_from_water() {
    let level: Level = "type octile\nheight 2\nwidth 4\nmap\n.WW.\n@@W@\n".parse().unwrap();
    let index = Index::new(level.to_grid().unwrap(), level.moves()).unwrap();
    for (start, goal, steps) in [((0, 0), (3, 0), None), ((0, 0), (1, 0), None), ((2, 1), (0, 0), Some(3))] {
        for solver in [Solver::Auto, Solver::AStar, Solver::Jps] {
            let answer = Query::new(start, goal).moves(level.moves()).solver(solver).solve(&level).unwrap();
            assert_eq!(answer.route().map(Route::steps), steps);
        }
        assert_eq!(index.find(&mut Searcher::new(), start, goal).unwrap().route().map(Route::steps), steps);
        let field = Field::new(level.moves()).toward(index.grid(), &[goal.into()]).unwrap().cost(start);
        assert_eq!(field.map(|cost| cost.straight() as usize), steps);
    }
}

#[test]
fn checking_names_the_first_fault() {
    let level: Level = "S.#\n..G".parse().unwrap();
    let check = |route: &str| {
        let route = Reader::new().read_route(route.as_bytes(), (0, 0)).unwrap();
        level.query().unwrap().check(&level, &route).unwrap()
    };
    assert!(check("ESE").is_shortest() && check("down, right, right").is_shortest());
    assert!(check("{\"steps\": 3, \"path\": [[0,0],[0,1],[1,1],[2,1]], \"width\": 3}").is_shortest());
    assert!(check("RLDRR").fault.is_none() && !check("RLDRR").is_shortest());
    assert_eq!(check("EE").fault, Some((2, Fault::InWall)));
    assert_eq!(check("N").fault, Some((1, Fault::OffMap)));
    assert_eq!(check("E").fault, Some((1, Fault::WrongEnd)));
    assert_eq!(check("(1,0) -> (1,1)").fault, Some((0, Fault::WrongStart)));
    assert_eq!(check("0,0\n1,1").fault, Some((1, Fault::NotAdjacent)));
    assert_eq!(Reader::new().read_route(b"EE\nSQ", (0, 0)).unwrap_err().place(), Some(Place::LineAndColumn(2, 1)));
}

#[test]
fn a_heuristic_or_a_weight_that_would_be_ignored_is_refused() {
    let mut grid = Grid::new(4, 4).unwrap();
    let query = Query::new((0, 0), (3, 3));
    let astar = query.solver(Solver::AStar);
    for (query, cause) in [
        (query.solver(Solver::Bfs).heuristic(Heuristic::Zero), "bfs takes no heuristic"),
        (query.solver(Solver::Greedy).weight(2.0), "greedy takes no weight"),
        (astar.weight(f64::NAN), "out of range"),
        (astar.weight(2.0).fewest_turns(true), "turns"),
        (astar.heuristic(Heuristic::Octile).moves(Moves::Hex(Stagger::OddRows)), "hexagons"),
    ] {
        assert!(query.solve(&grid).unwrap_err().cause().contains(cause), "{cause}");
    }
    grid.set_wrap(Wrap::X);
    assert!(astar.heuristic(Heuristic::Manhattan).solve(&grid).unwrap_err().cause().contains("joined edges"));
    assert_eq!("dfs".parse::<Solver>().unwrap(), Solver::Backtrack);
}
