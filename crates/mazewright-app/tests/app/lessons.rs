use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use mazewright::Direction::{East, North, South, West};
use mazewright::{Algorithm, Axes, Corners, Generator, Grid, Level, Moves, Point, Query, Random, Reader, Solver};
use mazewright_app::watch::{Edit, Look, Subject, Tile};
use mazewright_app::{Cause, Movement, Size, watch};

use crate::level;

const SECOND: Duration = Duration::from_secs(1);

fn race(names: &[&str]) -> watch::Request {
    watch::Request { subjects: names.iter().map(|name| name.parse().unwrap()).collect(), ..Default::default() }
}

fn tiles(run: &watch::Run) -> Vec<Tile> {
    run.grid().open_tiles().map(|at| run.tile(at)).collect()
}

#[test]
fn every_algorithm_looks_the_same_on_the_way_back() {
    for subject in Subject::all() {
        let request = watch::Request { subjects: vec![subject], size: Some(Size::new(6, 5)), ..Default::default() };
        let mut session = request.session(None).unwrap();
        let middle = session.length() / 2;
        session.pause_at(middle);
        let on_the_way_out = tiles(&session.runs()[0]);
        session.pause_at(usize::MAX);
        assert!(tiles(&session.runs()[0]).iter().any(|tile| tile.look == Look::Goal), "{subject:?}");
        session.pause_at(middle);
        assert_eq!(tiles(&session.runs()[0]), on_the_way_out, "{subject:?}");
    }
}

#[test]
fn a_lesson_plays_at_its_speed_and_stops_at_its_end() {
    let mut session = watch::Request::default().session(Some(level("S..\n##G"))).unwrap();
    session.slower();
    assert!(session.advance(SECOND / 5));
    assert_eq!(session.step(), 3);
    assert!(session.runs()[0].worklist(Axes::RowColumn).contains("(0,1) (0,0)"));
    session.advance(SECOND);
    assert!(!session.is_playing() && session.step() == session.length());
    session.play_or_pause().unwrap();
    assert!(session.is_playing() && session.step() == 0);
}

#[test]
fn an_edit_shows_the_new_ending_and_spares_the_ends() {
    let mut session = watch::Request::default().session(Some(level("S#G"))).unwrap();
    let wall = Point::new(1, 0);
    session.edit(Edit::MoveStart, wall).unwrap();
    session.edit(Edit::SetOpen(false), session.start()).unwrap();
    session.edit(session.edit_for(wall), wall).unwrap();
    assert_eq!(session.runs()[0].sentence(Axes::XY), "Found a route of 2 steps that costs 2.");
    assert!(session.edit(Edit::SetOpen(true), Point::new(9, 9)).is_err());
}

#[test]
fn a_generator_is_switched_to_a_solver_before_it_is_edited() {
    let mut session = watch::Request { generator: Some(Algorithm::Prim), ..Default::default() }.session(None).unwrap();
    let refused = session.edit(Edit::MoveGoal, Point::new(3, 3)).unwrap_err();
    assert_eq!(refused.cause(), &Cause::EditNeedsSolver);
    session.pause_at(usize::MAX);
    let made = session.runs()[0].grid().clone();
    session.switch_sides().unwrap();
    assert!(session.is_editable() && *session.grid() == made);
    session.new_maze().unwrap();
    assert!(*session.grid() != made);
}

#[test]
fn a_solver_that_cannot_run_can_be_passed_over() {
    let mut maze = level("S.G");
    maze.grid_mut().unwrap().set_cost((1, 0), 9).unwrap();
    let request = watch::Request { subjects: vec![Solver::AStar.into()], ..Default::default() };
    let mut session = request.session(Some(maze)).unwrap();
    assert!(session.next_algorithm(0).is_err());
    assert_eq!(session.runs()[0].subject().to_string(), "astar");
    session.next_algorithm(0).unwrap();
    assert_eq!(session.runs()[0].subject().to_string(), "wall-follower");
}

/// Open ground with rocks, and on odd seeds terrain.
fn ground(seed: u64) -> Level {
    let mut random = Random::new(seed, 0);
    let mut costs: Vec<u8> =
        (0..12 * 9).map(|_| [0, 1, 1, 1, 1 + 4 * (seed % 2) as u8][random.below(5) as usize]).collect();
    let ends = [(); 2].map(|()| Point::new(random.below(12), random.below(9)));
    ends.iter().for_each(|end| costs[(12 * end.y + end.x) as usize] = 1);
    Level::from(Grid::from_costs(12, 9, &costs).unwrap()).with_ends(Some(ends[0]), [ends[1]])
}

#[test]
fn solvers_that_expand_the_same_tiles_finish_a_race_together() {
    // Both must expand every tile that is nearer than the goal, and the goal is alone at the greatest distance.
    let mut session = race(&["bfs", "dijkstra"]).session(Some(level("S....\n.#.#.\n.....\n####G"))).unwrap();
    for step in 0..=session.length() {
        session.pause_at(step);
        let [bfs, dijkstra] = session.runs() else { panic!("there are two") };
        assert_eq!((bfs.expanded(), bfs.is_over()), (dijkstra.expanded(), dijkstra.is_over()));
        assert_eq!(bfs.expanded(), step.min(13));
    }
    assert_eq!(session.length(), 14);
    let alone = race(&["bfs"]).session(Some(level("S....\n.#.#.\n.....\n####G"))).unwrap();
    assert!(alone.length() > 50, "alone, it tells every try");
}

#[test]
fn the_order_is_the_textbooks() {
    fn depth_first(grid: &Grid, at: Point, goal: Point, order: &mut Vec<Point>) -> bool {
        if at == goal || !grid.is_open(at) || order.contains(&at) {
            return at == goal;
        }
        order.push(at);
        [East, West, South, North].into_iter().any(|way| depth_first(grid, at.step(way), goal, order))
    }
    for seed in 0..60 {
        let level = ground(seed);
        let (grid, start, goal) = (level.grid().unwrap(), level.start().unwrap(), level.goals()[0]);
        let (mut broad, mut deep) = (Vec::new(), Vec::new());
        let (mut queue, mut seen) = (VecDeque::from([start]), BTreeSet::from([start]));
        while let Some(at) = queue.pop_front().filter(|&at| at != goal) {
            broad.push(at);
            let beside = [North, West, South, East].map(|way| at.step(way));
            queue.extend(beside.into_iter().filter(|&next| grid.is_open(next) && seen.insert(next)));
        }
        depth_first(grid, start, goal, &mut deep);
        let runs = race(&["bfs", "dfs"]).run(Some(level)).unwrap().runs;
        assert_eq!((&runs[0].order, &runs[1].order), (&broad, &deep), "seed {seed}");
    }
}

#[test]
fn the_counts_are_those_of_the_real_solvers() {
    for seed in 0..40 {
        let level = ground(seed);
        let moves = if seed % 4 < 2 { Moves::Four } else { Moves::Eight(Corners::Never) };
        let solvers = || Solver::ALL.iter().copied().filter(|&solver| solver != Solver::Jps || seed % 2 == 0);
        let movement = Movement { moves: Some(moves), ..Movement::default() };
        let request =
            watch::Request { subjects: solvers().map(Subject::from).collect(), movement, ..Default::default() };
        for (solver, run) in solvers().zip(request.run(Some(level.clone())).unwrap().runs) {
            let answer = Query::solve(level.query().unwrap().moves(moves).solver(solver), &level).unwrap();
            assert_eq!(run.expanded as u64, answer.expanded(), "{solver} on seed {seed}");
            assert_eq!((run.order.len(), run.cost), (run.expanded, answer.route().map(|route| route.cost().to_f64())));
        }
    }
}

#[test]
fn the_front_of_the_worklist_goes_next() {
    for seed in 0..24 {
        let moves = [Moves::Four, Moves::Eight(Corners::Never)][seed as usize / 2 % 2];
        for name in ["bfs", "dijkstra", "astar", "greedy", "bidirectional", "astar:euclidean:1.5"] {
            let request = watch::Request {
                movement: Movement { moves: Some(moves), ..Movement::default() },
                ..race(&[name, name])
            };
            let order = request.run(Some(ground(seed))).unwrap().runs.remove(0).order;
            let mut session = request.session(Some(ground(seed))).unwrap();
            for (step, next) in order.iter().enumerate().skip(1) {
                session.pause_at(step);
                let worklist = session.runs()[0].worklist(Axes::XY);
                assert!(worklist.contains(&format!(": {next}")), "{name} on seed {seed}: {next} after {worklist}");
            }
        }
    }
}

#[test]
fn an_ending_says_when_a_route_is_not_or_need_not_be_the_cheapest() {
    let swamp = Reader::new().digit_costs(true).read(b"S9G\n111").unwrap().into_level();
    let runs = race(&["astar", "bfs", "greedy", "astar:1.1", "astar:zero:9"]).run(Some(swamp)).unwrap().runs;
    let remarks: Vec<&str> = runs.iter().map(|run| run.result.split_once('.').unwrap().1.trim()).collect();
    let expected = [
        "",
        "The cheapest costs 4.",
        "The cheapest costs 4: greedy ignores the cost so far.",
        "It is the cheapest, but need not be: a weight of 1.1 can overestimate.",
        "",
    ];
    assert_eq!(remarks, expected);
}

#[test]
fn a_tile_keeps_its_terrain_and_shows_its_numbers() {
    let swamp = Reader::new().digit_costs(true).read(b"S31G").unwrap().into_level();
    let mut session = race(&["astar:2", "bfs"]).session(Some(swamp)).unwrap();
    session.pause_at(1);
    let shown = |run: &watch::Run| run.tile(Point::new(1, 0)).numbers.unwrap().to_string();
    assert_eq!(session.runs().iter().map(shown).collect::<Vec<_>>(), ["g=3 h=2 f=7", "g=3"]);
    assert_eq!(session.runs()[1].counters(), ["expanded 1", "cost 0", "frontier 1"]);
    session.pause_at(usize::MAX);
    let tile = session.runs()[0].tile(Point::new(1, 0));
    assert_eq!((tile.look, tile.cost), (Look::Route, 3));
}

#[test]
fn a_generators_last_deed_leaves_its_maze() {
    for &algorithm in Algorithm::ALL {
        let request = watch::Request {
            generator: Some(algorithm),
            size: Some(Size::new(14, 11)),
            braid: 0.3,
            ..Default::default()
        };
        let mut session = request.session(None).unwrap();
        session.pause_at(session.length() - 1);
        let run = &session.runs()[0];
        let inner =
            (1..run.grid().height() - 1).flat_map(|y| (1..run.grid().width() - 1).map(move |x| Point::new(x, y)));
        let differs =
            |&at: &Point| Some(at) != run.focus() && (run.tile(at).look != Look::Wall) != run.grid().is_open(at);
        assert_eq!(inner.filter(differs).count(), 0, "{algorithm}");
    }
}

#[test]
fn edits_are_kept_until_they_are_saved_or_let_go() {
    let maze = Generator::new(Algorithm::Prim, 4, 3).generate().unwrap();
    let mut session = race(&["bfs"]).session(Some(maze)).unwrap();
    for (edit, extension) in [(Edit::SetOpen(true), "txt"), (Edit::SetCost(7), "txt")] {
        session.edit(edit, Point::new(2, 2)).unwrap();
        assert_eq!(session.new_maze().unwrap_err().cause(), &Cause::UnsavedEdits);
        let file = session.to_file().unwrap();
        assert_eq!((file.0, Reader::new().read(&file.1).unwrap().level().grid()), (extension, Some(session.grid())));
    }
    session.release_edits();
    session.switch_sides().unwrap();
}
