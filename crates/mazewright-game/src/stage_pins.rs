//! A seed gives the same level for ever. These hashes must never change.

use std::fmt::Write;

use mazewright::{Algorithm, Generator};

use crate::{LEVELS, Stage};

/// All that a seed decides about a level: the map, the start, the items, and each monster's kind and beat.
fn describe(stage: &Stage) -> String {
    let mut text = format!("{}x{} from {}", stage.grid.width(), stage.grid.height(), stage.start);
    for at in stage.grid.open_tiles() {
        write!(text, " {at}").unwrap();
    }
    for (at, item) in &stage.items {
        write!(text, " {item:?} {at}").unwrap();
    }
    for monster in &stage.monsters {
        write!(text, " {} {} {}", monster.kind.name(), monster.beat[0], monster.beat[1]).unwrap();
    }
    text
}

#[test]
fn two_hundred_levels_stay_as_they_are() {
    let mut pinned = String::new();
    for seed in 0..20 {
        write!(pinned, "seed {seed:2}:").unwrap();
        for level in 1..=LEVELS {
            write!(pinned, " {:08x}", crc32fast::hash(describe(&Stage::generate(seed, level).unwrap()).as_bytes()))
                .unwrap();
        }
        pinned.push('\n');
    }
    insta::assert_snapshot!(pinned);
}

#[test]
fn levels_on_a_players_map_stay_as_they_are() {
    let mut pinned = String::new();
    for seed in 0..20 {
        let level = Generator::new(Algorithm::Caves, 60, 40).seed(seed).generate().unwrap();
        let stage = Stage::on_map(level.to_grid().unwrap(), level.start().unwrap(), None, seed, 6).unwrap();
        writeln!(pinned, "seed {seed:2}: {:08x}", crc32fast::hash(describe(&stage).as_bytes())).unwrap();
    }
    insta::assert_snapshot!(pinned);
}
