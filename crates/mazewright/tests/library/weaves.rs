//! Mazes whose corridors pass over and under.

use std::collections::{HashMap, VecDeque};

use mazewright::*;
use proptest::prelude::*;

use crate::oracle::{config, written};
use crate::page::solution;

fn weave(seed: u64) -> Level {
    Generator::new(Algorithm::Backtracker, 9, 9).weave(1.0).seed(seed).generate().unwrap()
}

fn fewest_steps(maze: &Maze, start: Point, goal: Point, avoided: &[Point]) -> Option<usize> {
    let (mut steps, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(at) = queue.pop_front() {
        for (_, next) in maze.passages(at).filter(|(_, next)| !avoided.contains(next)) {
            if !steps.contains_key(&next) {
                steps.insert(next, steps[&at] + 1);
                queue.push_back(next);
            }
        }
    }
    steps.get(&goal).copied()
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn every_solver_finds_the_way_and_its_route_checks(
        algorithm in prop::sample::select(&Algorithm::ALL[..12]), (width, height) in (3..14_u32, 3..14_u32),
        share in 0.01..=1.0, is_braided: bool, seed: u64,
    ) {
        let generator = Generator::new(algorithm, width, height).weave(share).seed(seed);
        let level = generator.braid(if is_braided { 0.7 } else { 0.0 }).generate().unwrap();
        let maze = level.maze().unwrap();
        prop_assert!(maze.crossings().count() > 0 && (is_braided || Stats::of(&level).unwrap().is_perfect()));
        for at in maze.cells() {
            for (way, next) in maze.passages(at) {
                prop_assert!(maze.passages(next).any(|back| back == (way.opposite(), at)));
                prop_assert!(next == at.step(way) || next == at.step(way).step(way) && maze.crossings().any(|over| over == at.step(way)));
            }
        }

        let mut rng = Random::new(seed, 9);
        let [start, goal, avoided] = [0; 3].map(|_| Point::new(rng.below(width), rng.below(height)));
        let avoided = if avoided == start || avoided == goal || rng.coin() { vec![] } else { vec![avoided] };
        let expected = fewest_steps(maze, start, goal, &avoided);
        for &solver in Solver::ALL {
            let query = Query::new(start, goal).avoid(&avoided).solver(solver);
            let Ok(answer) = query.solve(maze) else {
                prop_assert_eq!(solver, Solver::Jps);
                continue;
            };
            let is_exact = !is_braided || !matches!(solver, Solver::Backtrack | Solver::WallFollower | Solver::Greedy);
            prop_assert!(!is_exact || answer.route().map(Route::steps) == expected, "{solver}");
            if let Some(route) = answer.route() {
                let verdict = query.check(maze, route.points()).unwrap();
                prop_assert!(verdict.fault.is_none() && (verdict.is_shortest() || !is_exact), "{solver}");
            }
        }
    }
}

#[test]
fn a_route_cannot_turn_from_one_corridor_into_the_other() {
    let level = weave(1);
    let maze = level.maze().unwrap();
    let over = maze.crossings().next().unwrap();
    let under =
        Direction::STRAIGHT.into_iter().find(|&way| maze.passages(over).all(|(upper, _)| upper != way)).unwrap();
    let [before, beyond] = [over.step(under.opposite()), over.step(under)];
    let fault = |route: &[Point]| Query::new(route[0], route[route.len() - 1]).check(maze, route).unwrap().fault;
    assert_eq!(fault(&[before, beyond]), None);
    assert_eq!(fault(&[before, over]), Some((1, Fault::Blocked)));
    assert_eq!(fault(&[over, beyond]), Some((1, Fault::Blocked)));
    let moves = Reader::new().read_route_on(&level, Moves::Four, under.to_string().as_bytes(), before);
    assert_eq!(moves, Ok(vec![before, beyond]));
    assert_eq!(Query::new(before, beyond).solve(maze).unwrap().route().unwrap().waypoints(), [before, beyond]);

    let mut walled = maze.clone();
    walled.set_passage(before, under, false).unwrap();
    assert_eq!(walled.crossings().count() + 1, maze.crossings().count());
    assert!(walled.passages(beyond).all(|(way, _)| way != under.opposite()) && walled.passages(over).count() == 2);
}

#[test]
fn nothing_turns_a_crossing_into_a_crossroads() {
    let level = weave(2);
    let answer = level.query().unwrap().solve(&level).unwrap();
    assert!(level.to_grid().is_err() && level.to_tiles().is_err() && answer.route().unwrap().to_tiles().is_err());
    for &format in OutputFormat::ALL.iter().filter(|format| !["json", "png", "svg", "pdf"].contains(&format.name())) {
        assert!(Writer::new(format).route(&solution(&level)).write(&level, Vec::new()).is_err(), "{format}");
    }
    assert!(written(&level, OutputFormat::Svg).starts_with(b"<svg"));
}

#[cfg(feature = "json")]
#[test]
fn json_keeps_the_crossings() {
    for level in (0..20).map(weave) {
        let text = String::from_utf8(written(&level, OutputFormat::Json)).unwrap();
        assert!(text.contains("\"version\":2") && text.parse::<Level>() == Ok(level));
    }
    // The first weave that was stored. It must always open.
    let stored = r#"{"format":"mazewright-maze","version":2,"shape":"square","width":3,"height":3,"moves":"4",
        "start":[0,1],"goals":[[1,2]],"rows":["--1450","04||41","--01--"]}"#;
    assert_eq!(solution(&stored.parse().unwrap()), [(0, 1), (2, 1), (2, 0), (1, 0), (1, 1), (1, 2)].map(Point::from));
    let on_the_edge = stored.replace("04||41", "||||41").replace("\"--1450", "\"101450").replace("\"--01", "\"0101");
    assert!(on_the_edge.parse::<Level>().unwrap_err().cause().contains("crossing"));
}
