//! Designed puzzles, judged by walkers that are written apart from the library.

use std::collections::HashSet;

use mazewright::*;

use crate::page::{centre, solution};

fn puzzle(shape: Shape, difficulty: u8, seed: u64) -> Generator {
    Generator::new(Algorithm::Backtracker, 30, 40).shape(shape).difficulty(difficulty).seed(seed)
}

/// The cells that a depth-first walker visits, if `choose` picks among the fresh neighbours.
fn visited(maze: &Maze, [start, goal]: [Point; 2], mut choose: impl FnMut(&[Point]) -> Point) -> usize {
    let (mut way, mut seen) = (vec![start], HashSet::from([start]));
    while let Some(&at) = way.last().filter(|&&at| at != goal) {
        let fresh: Vec<Point> = maze.passages(at).map(|(_, next)| next).filter(|next| !seen.contains(next)).collect();
        if fresh.is_empty() {
            way.pop();
        } else {
            way.push(choose(&fresh));
            seen.insert(way[way.len() - 1]);
        }
    }
    seen.len()
}

fn both_ways(level: &Level) -> [[Point; 2]; 2] {
    let (start, goal) = (level.start().unwrap(), level.goals()[0]);
    [[start, goal], [goal, start]]
}

fn greedy_effort(level: &Level) -> usize {
    let maze = level.maze().unwrap();
    let effort = |ends: [Point; 2]| {
        let [x, y] = centre(maze, ends[1]);
        let distance = |at: &Point| (1e6 * (centre(maze, *at)[0] - x).hypot(centre(maze, *at)[1] - y)).round() as u64;
        visited(maze, ends, |fresh| fresh.iter().copied().min_by_key(distance).unwrap())
    };
    both_ways(level).map(effort).into_iter().min().unwrap()
}

/// The mean of a walker that keeps its right hand on the wall, and one that keeps its left. The design knows of neither.
fn wall_follower_effort(level: &Level) -> usize {
    let maze = level.maze().unwrap();
    let ends = both_ways(level)[0];
    let effort = |turn: usize| {
        let (mut at, mut back, mut seen) = (ends[0], ends[0], HashSet::from([ends[0]]));
        while at != ends[1] {
            let ways: Vec<Point> = maze.passages(at).map(|(_, next)| next).collect();
            let came_by = ways.iter().position(|&way| way == back).unwrap_or(0);
            (back, at) = (at, ways[(came_by + [1, ways.len() - 1][turn]) % ways.len()]);
            seen.insert(at);
        }
        seen.len()
    };
    effort(0).midpoint(effort(1))
}

#[test]
fn level_nine_has_a_long_answer_and_wastes_the_greedy_walker() {
    for (shape, weave) in Shape::ALL.iter().map(|&shape| (shape, 0.0)).chain([(Shape::Square, 0.5)]) {
        let (mut coverage, mut waste) = (0.0, 0.0);
        for seed in 0..8 {
            let level = puzzle(shape, 9, seed).weave(weave).generate().unwrap();
            let stats = Stats::of(&level).unwrap();
            let (cells, answer) = (stats.open as f64, solution(&level).len());
            let wasted = (greedy_effort(&level) - answer) as f64 / cells;
            let challenge = stats.challenge.unwrap();
            assert!(stats.is_perfect() && challenge.coverage() == answer as f64 / cells);
            assert!((challenge.waste() - wasted).abs() < 1e-9 || shape == Shape::Circle, "{shape} {seed}");
            coverage += challenge.coverage() / 8.0;
            waste += wasted / 8.0;
        }
        println!("{shape}, weave {weave}: coverage {coverage:.3}, waste {waste:.3}");
        assert!(coverage >= 0.18 && waste >= 0.45, "{shape}: {coverage} and {waste}");
    }
}

#[test]
fn effort_rises_with_every_level() {
    let fitted = Shape::ALL.iter().map(|&shape| (shape, true));
    for (shape, is_fitted) in fitted.chain([(Shape::Square, false)]) {
        let efforts = (1..=10).map(|difficulty| {
            let levels = (0..6).map(|seed| puzzle(shape, difficulty, seed));
            let levels =
                levels.map(|puzzle| if is_fitted { puzzle.fit_to_difficulty() } else { puzzle }.generate().unwrap());
            levels.fold([0, 0], |sums, level| [sums[0] + greedy_effort(&level), sums[1] + wall_follower_effort(&level)])
        });
        let efforts: Vec<[usize; 2]> = efforts.collect();
        println!(
            "{shape}, fitted {is_fitted}: {:?}",
            efforts.iter().map(|sums| sums.map(|sum| sum / 6)).collect::<Vec<_>>()
        );
        assert!(
            efforts.is_sorted_by(|easier, harder| easier[0] < harder[0] && easier[1] < harder[1]),
            "{shape}: {efforts:?}"
        );
    }
}

#[test]
fn the_easiest_level_is_even() {
    for (seed, &shape) in (0..120).zip(Shape::ALL.iter().cycle()) {
        let level = puzzle(shape, 1, seed).fit_to_difficulty().generate().unwrap();
        let stats = Stats::of(&level).unwrap();
        assert!(stats.open <= 36 && (7..=15).contains(&solution(&level).len()), "{shape} {seed}: {stats:?}");
        assert!(stats.challenge.unwrap().deepest_wrong_turn() <= 8, "{shape} {seed}: {stats:?}");
    }
}

#[test]
fn ends_vary_and_can_be_in_the_centre() {
    let mut places = HashSet::new();
    for seed in 0..60 {
        let level = puzzle(Shape::Square, 3, seed).fit_to_difficulty().generate().unwrap();
        let (width, height) = (level.width(), level.height());
        let place =
            |at: Point| [at.y == 0, at.x == 0, at.y == height - 1, at.x == width - 1, true].iter().position(|&is| is);
        places.extend([(true, place(level.start().unwrap())), (false, place(level.goals()[0]))]);
    }
    // The start is on each of four sides, and the goal on each or inside.
    assert_eq!(places.len(), 9, "{places:?}");
    let level = puzzle(Shape::Square, 5, 1).ends(Ends::Corners).generate().unwrap();
    assert_eq!(both_ways(&level)[0], [Point::new(0, 0), Point::new(29, 39)]);
}

#[test]
fn tiny_mazes_and_every_outline_can_be_designed() {
    let ring = Reader::new().read_outline(b"#####\n#   #\n#####").unwrap();
    for (seed, &shape) in (0..200).zip(Shape::ALL.iter().cycle()) {
        let mut rng = Random::new(seed, 0);
        let generator = Generator::new(Algorithm::Kruskal, 2 + rng.below(5), 1 + rng.below(6));
        let mut generator = generator.shape(shape).seed(seed).difficulty(1 + rng.below(10) as u8);
        let outlines = [Outline::triangle(), Outline::hexagon(), ring.clone()];
        if let Some(outline) = outlines.get(rng.below(5) as usize).filter(|_| shape != Shape::Circle) {
            generator = generator.outline(outline.clone());
        }
        match generator.generate() {
            Ok(level) => {
                assert!(Stats::of(&level).is_ok_and(|stats| stats.is_perfect() && stats.challenge.is_some()), "{seed}")
            }
            Err(error) => assert!(error.cause().contains("no cells"), "{seed}: {error}"),
        }
    }
}

#[test]
fn what_cannot_be_designed_is_refused() {
    let easy = || puzzle(Shape::Square, 2, 0);
    for (generator, setting) in [
        (easy().difficulty(0), Setting::Difficulty),
        (easy().difficulty(11).fit_to_difficulty(), Setting::Difficulty),
        (easy().braid(0.5), Setting::Braid),
        (easy().ends(Ends::Farthest), Setting::Ends),
        (easy().weave(f64::NAN), Setting::Weave),
        (easy().weave(0.5).shape(Shape::Hex), Setting::Weave),
        (Generator::new(Algorithm::Caves, 30, 30).difficulty(2), Setting::Algorithm),
        (Generator::new(Algorithm::Prim, 3000, 3000).difficulty(2), Setting::Size),
    ] {
        assert_eq!(generator.generate().unwrap_err().options()[0], setting);
    }
}

#[test]
fn the_measures_of_a_known_maze() {
    // From S the walker turns right into 3 tiles, but from G it takes no wrong turn. The first step leads away.
    let level: Level = "#.S..\n#.##.\n#.###\n#...G\n###.#".parse().unwrap();
    let challenge = Stats::of(&level).unwrap().challenge.unwrap();
    assert_eq!((challenge.coverage(), challenge.waste()), (8.0 / 12.0, 0.0));
    assert_eq!((challenge.turning_away(), challenge.deepest_wrong_turn()), (1.0 / 7.0, 3));
}
