//! Routes that are drawn into the maze's text: whatever is legal passes, and is never taken for wrong.

use mazewright::*;

use crate::model::pick;

fn drawn(level: &Level, route: &[Point], format: OutputFormat) -> String {
    let mut text = Vec::new();
    Writer::new(format).route(route).write(level, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn judge(level: &Level, moves: Moves, text: &str) -> Result<Verdict> {
    let route = Reader::new().read_route_on(level, moves, text.as_bytes(), level.start().unwrap())?;
    level.query()?.moves(moves).check(level, &route)
}

/// A map with no ends, and with any of the rules that text can hold, with the moves to make and a format to draw in.
fn random_map(longest: u32, rng: &mut Random) -> (Level, Moves, OutputFormat) {
    let (width, height) = (2 + rng.below(longest), 2 + rng.below(longest));
    if rng.below(4) == 0 {
        let generator = Generator::new(Algorithm::Kruskal, width, height).seed(rng.bits());
        let cells = generator.braid(pick(&[0.3, 1.0], rng)).generate().unwrap();
        let formats = [OutputFormat::Text, OutputFormat::Plus, OutputFormat::Box, OutputFormat::Micromouse];
        return (cells, Moves::Four, pick(&formats, rng));
    }
    let (walls, costs, arrows) = (pick(&[0, 0, 10, 25], rng), pick(&[0, 0, 30, 100], rng), pick(&[0, 0, 15], rng));
    let mut grid = Grid::from_fn(width, height, |at| at.x + at.y == 0 || rng.below(100) >= walls).unwrap();
    for at in grid.open_tiles().collect::<Vec<_>>() {
        if rng.below(100) < arrows {
            grid.set_one_way(at, Some(pick(&Direction::STRAIGHT, rng))).unwrap();
        } else if rng.below(100) < costs {
            grid.set_cost(at, 2 + rng.below(8) as u8).unwrap();
        }
    }
    let corners = pick(Corners::ALL, rng);
    let moves = [Moves::Four, Moves::Four, Moves::Eight(corners), Moves::King(corners), Moves::Hex(Stagger::OddRows)];
    (grid.into(), pick(&moves, rng), OutputFormat::Text)
}

/// Text has no symbol for an end on a one-way tile.
fn with_ends(mut level: Level, start: Point, goals: &[Point]) -> Level {
    if let Some(grid) = level.grid_mut() {
        goals.iter().chain([&start]).for_each(|&at| grid.set_one_way(at, None).unwrap());
    }
    level.with_ends(Some(start), goals.iter().copied())
}

fn any_position(level: &Level, rng: &mut Random) -> Point {
    let tiles = level.grid().into_iter().flat_map(Grid::open_tiles);
    pick(&tiles.chain(level.maze().into_iter().flat_map(Maze::cells)).collect::<Vec<_>>(), rng)
}

/// A walk that passes no position twice. It tries each neighbour in a random order, and is the longest that it tried.
fn random_route(level: &Level, moves: Moves, rng: &mut Random) -> Vec<Point> {
    let mut route = vec![any_position(level, rng)];
    let (mut seen, mut longest) = (route.clone(), route.clone());
    let most = pick(&[6, 30, 1000, 1000], rng);
    while let Some(&at) = route.last().filter(|_| longest.len() < most) {
        let steps = level.grid().into_iter().flat_map(|grid| grid.neighbours(at, moves));
        let steps = steps.chain(level.maze().into_iter().flat_map(|maze| maze.passages(at)));
        let onward: Vec<Point> = steps.map(|(_, next)| next).filter(|next| !seen.contains(next)).collect();
        if onward.is_empty() {
            route.pop();
            continue;
        }
        route.push(pick(&onward, rng));
        seen.extend(route.last());
        if route.len() > longest.len() {
            longest.clone_from(&route);
        }
    }
    longest
}

#[test]
fn a_legal_route_is_never_marked_wrong() {
    let mut untold = Vec::new();
    for seed in 0..1000 {
        let rng = &mut Random::new(seed, 0);
        let (level, moves, format) = random_map(11, rng);
        let route = random_route(&level, moves, rng);
        let mut goals: Vec<Point> = (0..rng.below(3)).map(|_| any_position(&level, rng)).collect();
        goals.extend(route.last());
        let level = with_ends(level, route[0], &goals);
        let text = format!("{}{}", pick(&["", "Ada\n", "# My answer\n\n"], rng), drawn(&level, &route, format));
        match judge(&level, moves, &text) {
            Ok(verdict) => assert_eq!(verdict.fault, None, "seed {seed}, {moves}:\n{text}"),
            Err(error) => {
                assert!(error.cause().contains("cannot be told"), "seed {seed}, {moves}: {error}\n{text}");
                untold.push(seed);
            }
        }
    }
    assert!(untold.is_empty(), "{untold:?}");
}

#[test]
fn whatever_a_solver_draws_passes_and_a_cheapest_route_is_known_for_one() {
    let mut judged = 0;
    for seed in 0..300 {
        let rng = &mut Random::new(seed, 0);
        let (level, moves, format) = random_map(pick(&[8, 8, 60], rng), rng);
        let ends: Vec<Point> = (0..2 + rng.below(2)).map(|_| any_position(&level, rng)).collect();
        let level = with_ends(level, ends[0], &ends[1..]);
        let mut order = Direction::STRAIGHT;
        rng.shuffle(&mut order);
        for solver in [Solver::Auto, Solver::Backtrack, Solver::Bfs, Solver::Greedy, Solver::WallFollower] {
            let query = level.query().unwrap().moves(moves).solver(solver);
            let query = if solver == Solver::Backtrack { query.order(order) } else { query };
            let Some(route) = query.solve(&level).unwrap().into_route() else { continue };
            let text = drawn(&level, route.points(), format);
            let context = format!("seed {seed}, {solver}, {moves}:\n{text}");
            let verdict = judge(&level, moves, &text).unwrap_or_else(|error| panic!("{error}, {context}"));
            assert!(verdict.fault.is_none() && (verdict.is_shortest() || solver != Solver::Auto), "{context}");
            judged += 1;
        }
    }
    assert!(judged > 1000, "{judged}");
}

#[test]
fn marks_on_every_tile_are_put_in_order() {
    let level: Level = format!("S...\nG...\n{}", "....\n".repeat(7)).parse().unwrap();
    let verdict = judge(&level, Moves::Four, &format!("S***\nG***\n{}", "****\n".repeat(7))).unwrap();
    assert_eq!((verdict.fault, verdict.cost), (None, Cost::new(35, 0)));
}

#[test]
fn marks_that_reach_the_goal_by_no_one_line_get_no_verdict() {
    let level: Level = "S.G.\n....".parse().unwrap();
    for text in ["S*G.\n.*..", "S*G*\n...."] {
        assert_eq!(judge(&level, Moves::Four, text).unwrap_err().kind(), ErrorKind::Ambiguous, "{text}");
    }
}

#[test]
fn an_arrow_hides_the_route_and_still_leads_one_way() {
    let read = |text: &str| Reader::new().arrows(true).read(text.as_bytes()).unwrap().into_level();
    assert!(judge(&read("S.>.G\n.###.\n....."), Moves::Four, "So>oG\n.###.\n.....").unwrap().is_shortest());
    let against = judge(&read("S.<.G\n.###.\n....."), Moves::Four, "So<oG\n.###.\n.....").unwrap();
    assert_eq!(against.fault, Some((3, Fault::WrongWay)));
}

#[test]
fn tiles_that_draw_a_maze_can_be_answered_with_thin_walls() {
    for seed in 0..30 {
        let ends = [Ends::Corners, Ends::Border, Ends::Farthest][seed as usize % 3];
        let cells = Generator::new(Algorithm::Kruskal, 6, 5).seed(seed).braid(0.6).ends(ends).generate().unwrap();
        let tiles = cells.to_tiles().unwrap();
        let route = tiles.query().unwrap().solve(&tiles).unwrap().into_route().unwrap();
        let text = drawn(&tiles, route.points(), OutputFormat::Plus).replacen('\n', "  top row\n", 1);
        assert!(judge(&tiles, Moves::Four, &format!("{text}Ada - well done")).unwrap().is_shortest(), "{text}");
    }
}

#[test]
fn a_drawing_may_be_indented_or_come_from_a_spreadsheet() {
    let level: Level = "#####\n#S#G#\n#   #\n#   #\n#####".parse().unwrap();
    for text in ["  #####\n  #S#G#\n  #***#\n  #   #\n  #####", "#,#,#,#,#\n#,S,#,G,#\n#,x,x,x,#\n#,,,,#\n#,#,#,#,#"] {
        assert!(judge(&level, Moves::Four, text).unwrap().is_shortest(), "{text}");
    }
}
