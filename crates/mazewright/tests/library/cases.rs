//! Faults that other maze and pathfinding tools have had. `/` separates rows.

use mazewright::*;

use crate::crowds::safe_step;
use crate::oracle::*;

fn ask(rows: &str, rules: impl Fn(Query<'_>) -> Query<'_>) -> Result<Answer> {
    let level = level(rows);
    rules(level.query()?).solve(&level)
}

fn cost(rows: &str, rules: impl Fn(Query<'_>) -> Query<'_>) -> Option<String> {
    ask(rows, rules).unwrap().route().map(|route| route.cost().to_string())
}

const EXACT: [Solver; 4] = [Solver::Auto, Solver::Dijkstra, Solver::AStar, Solver::Jps];

#[test]
fn a_search_leaves_no_state_behind() {
    let (level, mut searcher) = (level("S.../.##./...G"), Searcher::new());
    // More times than the searcher's one-byte stamp can count.
    for &solver in Solver::ALL.iter().cycle().take(600) {
        assert_eq!(searcher.find(&level, level.query().unwrap().solver(solver)).unwrap().route().unwrap().steps(), 5);
    }
}

#[test]
fn corner_rules() {
    for solver in EXACT {
        let costs = |rows| {
            [Corners::Never, Corners::One, Corners::Always]
                .map(|rule| cost(rows, |query| query.solver(solver).moves(Moves::Eight(rule))))
        };
        assert_eq!(costs("S#/.G"), ["2", "1.414", "1.414"].map(|cost| Some(cost.into())));
        assert_eq!(costs("S#/#G"), [None, None, Some("1.414".into())]);
    }
}

#[test]
fn straight_routes_do_not_wander() {
    for solver in EXACT {
        let answer = ask("S...G/.....", |query| query.solver(solver).moves(Moves::Eight(Corners::Never))).unwrap();
        assert_eq!(answer.route().unwrap().points(), [0, 1, 2, 3, 4].map(|x| Point::new(x, 0)));
    }
}

#[test]
fn terrain() {
    for (rows, best) in [("S9G/111", "4"), ("S.2...G/.......", "7"), ("S99G", "19")] {
        for solver in &EXACT[..3] {
            assert_eq!(cost(rows, |query| query.solver(*solver)).unwrap(), best);
        }
        assert!(ask(rows, |query| query.solver(Solver::Jps)).unwrap_err().cause().contains("terrain"));
        assert_eq!(ask(rows, |query| query).unwrap().solver(), Solver::AStar);
    }
}

#[test]
fn several_goals() {
    for solver in EXACT {
        assert_eq!(
            ask(".G.S....G", |query| query.solver(solver)).unwrap().route().unwrap().points()[2..],
            [Point::new(1, 0)]
        );
    }
}

#[test]
fn distance_field() {
    let (level, mut field) = (level("G...G"), Field::new(Moves::Four));
    let distances = field.toward(level.grid().unwrap(), level.goals()).unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|x| distances.cost((x, 0)).unwrap().straight()), [0, 1, 2, 1, 0]);
}

const WINDING: &str = "S#.../.#.#./...#G";

#[test]
fn four_way_jump_point_search() {
    assert_eq!(cost(WINDING, |query| query.solver(Solver::Jps)).unwrap(), "10");
}

#[test]
fn swapped_coordinates_get_a_hint() {
    let error = Query::new((0, 0), (2, 4)).solve(&level(WINDING)).unwrap_err();
    assert_eq!((error.kind(), error.place()), (ErrorKind::OffMap, Some(Place::Map(Point::new(2, 4)))));
    assert!(error.cause().contains("5x3") && error.fix().unwrap().contains("(4,2)"));
}

#[test]
fn an_end_inside_a_wall() {
    let error = Query::new((0, 0), (1, 1)).solve(&level("#./.G")).unwrap_err();
    assert_eq!((error.kind(), error.cause()), (ErrorKind::Blocked, "the start (0,0) is inside a wall"));
}

#[test]
fn the_wall_follower_stops_when_it_comes_round() {
    let island = "S..../.###./.#G#./.#.#./.....";
    assert_eq!(cost(island, |query| query).unwrap(), "8");
    assert_eq!(ask(island, |query| query.solver(Solver::WallFollower)).unwrap().status(), Status::GaveUp);
}

#[test]
fn even_size_no_border_open_rooms() {
    assert_eq!(steps_of(&level("S.#G/..#./....")), Some(7));
}

#[test]
fn the_start_is_the_goal() {
    for &solver in Solver::ALL {
        let answer = Query::new((0, 0), (0, 0)).solver(solver).solve(&level(WINDING)).unwrap();
        assert_eq!(answer.route().unwrap().points(), [Point::new(0, 0)]);
    }
}

#[test]
fn as_near_as_possible() {
    let answer = ask("S..#G/...#.", |query| query.nearest(true)).unwrap();
    assert_eq!((answer.status(), &answer.route().unwrap().points()[2..]), (Status::Partial, &[Point::new(2, 0)][..]));
}

#[test]
fn large_units() {
    let rows = "S..../...../##.##/G..../.....";
    assert_eq!([1, 2].map(|size| cost(rows, |query| query.unit_size(size))), [Some("7".into()), None]);
    assert!(ask(rows, |query| query.unit_size(3)).unwrap_err().cause().contains("does not fit at the start (0,0)"));
    assert_eq!(ask(rows, |query| query.unit_size(u32::MAX)).unwrap_err().kind(), ErrorKind::Blocked);
}

#[test]
fn fewest_turns_among_shortest() {
    let answer = ask("S../.../..G", |query| query.fewest_turns(true)).unwrap();
    assert_eq!(answer.route().map(|route| (route.steps(), route.waypoints().len())), Some((4, 3)));
}

#[test]
fn a_cap_on_effort() {
    let answer = ask(WINDING, |query| query.solver(Solver::Bfs).budget(2)).unwrap();
    assert_eq!((answer.status(), answer.expanded()), (Status::GaveUp, 2));
}

type Tile = (u32, u32);

fn crowd_after(grid: &Grid, trips: &[(Tile, Tile)], steps: usize) -> Vec<Point> {
    let mut crowd = Crowd::new(Moves::Four);
    for &(start, goal) in trips {
        crowd.add(grid, start, goal).unwrap();
    }
    (0..steps).map(|_| safe_step(&mut crowd, grid, Moves::Four)).fold(Vec::new(), |_, last| last)
}

#[test]
fn two_walkers_one_tile() {
    for steps in 1..5 {
        let after = crowd_after(&Grid::new(3, 1).unwrap(), &[((0, 0), (1, 0)), ((2, 0), (1, 0))], steps);
        assert_eq!(after, [(1, 0), (2, 0)].map(Point::from));
    }
}

#[test]
fn following_a_blocked_walker() {
    let grid = Grid::from_fn(3, 1, |at| at.x < 2).unwrap();
    for goal in [(1, 0), (2, 0)] {
        assert_eq!(crowd_after(&grid, &[((0, 0), goal), ((1, 0), (2, 0))], 1), [(0, 0), (1, 0)].map(Point::from));
    }
}

#[test]
fn head_on_jam() {
    assert_eq!(
        crowd_after(&Grid::new(4, 2).unwrap(), &[((0, 0), (3, 0)), ((3, 0), (0, 0))], 10),
        [(3, 0), (0, 0)].map(Point::from)
    );
}

#[test]
fn bad_settings_are_clear_errors() {
    let (mut grid, mut crowd) = (Grid::new(2, 2).unwrap(), Crowd::new(Moves::Four));
    assert!(grid.set_cost((1, 1), 0).unwrap_err().cause().contains("cost of 0"));
    assert!(Reader::new().cost('~', 0).read(b"S~G").unwrap_err().cause().contains("cost of 0"));
    assert_eq!(Reader::new().digit_costs(true).read(b"S0G").unwrap_err().place(), Some(Place::LineAndColumn(1, 2)));
    crowd.add(&grid, (0, 0), (1, 1)).unwrap();
    assert!(crowd.add(&grid, (0, 0), (1, 0)).unwrap_err().cause().contains("two agents"));
    assert_eq!(Grid::new(1 << 15, (1 << 15) + 1).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(Grid::new(0, 1).unwrap_err().kind(), ErrorKind::Invalid);
}
