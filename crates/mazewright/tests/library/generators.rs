use std::collections::{BTreeMap, BTreeSet};

use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

fn is_level(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::Caves | Algorithm::Dungeon)
}

/// Connected, and with one passage fewer than it has cells.
fn is_perfect(maze: &Maze) -> bool {
    let (mut seen, mut waiting, mut passage_ends) = (BTreeSet::new(), Vec::from_iter(maze.cells().next()), 0);
    while let Some(at) = waiting.pop() {
        if seen.insert(at) {
            assert!(maze.passages(at).all(|(_, next)| maze.passages(next).any(|(_, back)| back == at)));
            passage_ends += maze.passages(at).count();
            waiting.extend(maze.passages(at).map(|(_, next)| next));
        }
    }
    seen.len() == maze.cells().count() && passage_ends == 2 * (seen.len() - 1)
}

fn mask(rows: &str) -> Grid {
    Reader::new().read_mask(rows.replace('/', "\n").as_bytes()).unwrap()
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_generator_is_perfect_on_what_it_accepts(width in prop_oneof![2..12_u32, 62..67_u32], height in 1..12_u32, seed: u64) {
        for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| !is_level(algorithm)) {
            for (&shape, is_masked) in Shape::ALL.iter().flat_map(|shape| [(shape, false), (shape, true)]) {
                let generator = match is_masked {
                    true => Generator::new(algorithm, width + 10, height + 10).outline(mask(" ### /#####/## ##/#####/ ### ")),
                    false => Generator::new(algorithm, width, height),
                };
                match generator.shape(shape).seed(seed).generate() {
                    Ok(level) => prop_assert!(is_perfect(level.maze().unwrap()) && Stats::of(&level).unwrap().is_perfect()),
                    Err(error) if error.options() == [Setting::Shape] => prop_assert!(is_masked && shape == Shape::Circle),
                    Err(error) => prop_assert!((is_masked || shape != Shape::Square) && error.fix().unwrap().contains("wilson")),
                }
            }
        }
    }

    #[test]
    fn caves_and_dungeons_are_connected(width in 1..70_u32, height in 1..50_u32, ends in prop::sample::select(Ends::ALL), seed: u64) {
        for algorithm in [Algorithm::Caves, Algorithm::Dungeon] {
            let level = Generator::new(algorithm, width, height).ends(ends).seed(seed).generate().unwrap();
            let grid = level.grid().unwrap();
            prop_assert_eq!((grid.width(), grid.height()), (width, height));
            prop_assert_eq!(Walker::new(grid, Moves::Four).dijkstra(level.start().unwrap()).len(), grid.open_tiles().count());
        }
    }

    #[test]
    fn watching_and_streaming_give_the_same_maze(width in prop_oneof![1..9_u32, 62..67_u32, 127..130_u32], height in 1..9_u32, ends in prop::sample::select(Ends::ALL), seed: u64) {
        for &algorithm in Algorithm::ALL {
            let generator = Generator::new(algorithm, width, height).ends(ends).seed(seed);
            let (level, mut carved, mut streamed) = (generator.generate().unwrap(), 0, Vec::new());
            prop_assert_eq!(&generator.observe(|event| carved += u32::from(matches!(event, Event::Carve(..)))).unwrap(), &level);
            prop_assert!(is_level(algorithm) || algorithm == Algorithm::Division || carved == width * height - 1);
            Writer::new(OutputFormat::Text).write_generated(&generator, &mut streamed).unwrap();
            prop_assert_eq!(String::from_utf8(streamed).unwrap(), text_of(&level, OutputFormat::Text));
        }
    }

    #[test]
    fn the_classic_board_has_its_corridors(width in 1..70_u32, height in 1..9_u32, seed: u64) {
        let level = Generator::new(Algorithm::SidewinderClassic, width, height).seed(seed).generate().unwrap();
        let grid = level.to_grid().unwrap();
        prop_assert!((1..2 * width).all(|x| grid.is_open((x, 2 * height - 1))));
        prop_assert!((1..2 * height).all(|y| grid.is_open((2 * width - 1, y))));
    }

    #[test]
    fn farthest_ends_and_braids_do_what_they_say(shape in prop::sample::select(Shape::ALL), size in 3..12_u32, seed: u64) {
        let generator = Generator::new(Algorithm::Kruskal, size, size).shape(shape).seed(seed);
        let stats = Stats::of(&generator.clone().ends(Ends::Farthest).generate().unwrap()).unwrap();
        prop_assert_eq!(stats.solution_steps, Some(stats.longest_route));
        let braided = Stats::of(&generator.braid(1.0).generate().unwrap()).unwrap();
        // A triangle in a corner can have a single neighbour.
        prop_assert!(braided.loops > 0 && braided.components == 1 && braided.dead_ends <= 4 * u64::from(shape == Shape::Triangle));
    }
}

#[test]
fn edge_sizes() {
    for &algorithm in Algorithm::ALL {
        for (width, height) in [(1, 1), (1, 9), (9, 1), (2, 2)] {
            let level = Generator::new(algorithm, width, height).generate().unwrap();
            assert!(Stats::of(&level).unwrap().is_perfect(), "{algorithm} {width}x{height}");
            assert!(steps_of(&text_of(&level, OutputFormat::Text).parse().unwrap()).is_some());
        }
        assert_eq!(Generator::new(algorithm, 0, 5).generate().unwrap_err().kind(), ErrorKind::Invalid);
        assert_eq!(Generator::new(algorithm, u32::MAX, u32::MAX).generate().unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

/// Pearson's statistic for the 192 perfect 3x3 mazes. With 191 degrees of freedom, 1 fair run in 1000 passes 257.
fn chi_squared(algorithm: Algorithm) -> f64 {
    let mut counts = BTreeMap::<Vec<u8>, f64>::new();
    for seed in 0..19_200 {
        *counts
            .entry(written(&Generator::new(algorithm, 3, 3).seed(seed).generate().unwrap(), OutputFormat::Text))
            .or_default() += 1.0;
    }
    counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum::<f64>() + 100.0 * (192 - counts.len()) as f64
}

#[test]
fn the_random_walks_are_uniform_and_others_are_not() {
    assert!(chi_squared(Algorithm::Wilson) < 257.0);
    assert!(chi_squared(Algorithm::AldousBroder) < 257.0);
    assert!(chi_squared(Algorithm::Prim) > 257.0);
}

#[test]
fn sidewinder_opens_each_cell_of_a_run_equally_often() {
    let mut counts = [0.0_f64; 3];
    for seed in 0..12_000 {
        let grid = Generator::new(Algorithm::Sidewinder, 3, 2).seed(seed).generate().unwrap().to_grid().unwrap();
        if grid.is_open((2, 3)) && grid.is_open((4, 3)) {
            counts[[1, 3, 5].into_iter().position(|x| grid.is_open((x, 2))).unwrap()] += 1.0;
        }
    }
    assert!(counts.iter().all(|count| (count - 1000.0).abs() < 100.0), "{counts:?}");
}

#[test]
fn a_mask_in_pieces_is_refused() {
    let error = Generator::new(Algorithm::Prim, 5, 2).outline(mask("## ##/## ##")).generate().unwrap_err();
    assert!(error.cause().contains("2 pieces"));
    assert_eq!(mask("X../...").open_tiles().count(), 5);
}

#[test]
fn difficulty_follows_its_formula() {
    // Two wrong turns: one a step deep, and one four steps deep.
    let stats = Stats::of(&"S....G\n#.#.##\n###.##\n###..#".parse().unwrap()).unwrap();
    assert_eq!((stats.difficulty, stats.dead_ends, stats.junctions, stats.longest_route), (Some(1 + 3), 4, 2, 7));
    let level = Generator::new(Algorithm::Wilson, 9, 9).generate().unwrap();
    let in_tiles = text_of(&level, OutputFormat::Text).parse().unwrap();
    assert_eq!(Stats::of(&in_tiles).unwrap().difficulty, Stats::of(&level).unwrap().difficulty);
}

#[cfg(feature = "json")]
fn data_set(size: u32, indexes: std::ops::Range<u64>, threads: usize) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    DataSet::new(Generator::new(Algorithm::Wilson, size, size).seed(4)).threads(threads).write(indexes, &mut lines)?;
    Ok(String::from_utf8(lines).unwrap().lines().map(String::from).collect())
}

#[cfg(feature = "json")]
#[test]
fn data_sets_split_between_machines_without_repeats() {
    for size in [3, 20] {
        let whole = data_set(size, 0..192, 1).unwrap();
        assert_eq!([data_set(size, 0..70, 2).unwrap(), data_set(size, 70..192, 3).unwrap()].concat(), whole);
        let mazes: BTreeSet<_> = whole.iter().map(|line| written(&line.parse().unwrap(), OutputFormat::Text)).collect();
        assert!(mazes.len() == 192 && whole.iter().all(|line| line.contains("\"solution\":[[0,0],")));
    }
    assert!(data_set(3, 0..193, 1).unwrap_err().cause().contains("only 192"));
    assert_eq!(data_set(20, u64::MAX - 1..u64::MAX, 1).unwrap().len(), 1);
}
