//! A seed gives the same booklet for ever.

use std::fmt::Write;

use mazewright::{Book, Grid, Outline, Section, Shape, Stats};

fn checksum(book: &Book, is_scored: bool) -> u32 {
    let mut text = String::new();
    for (level, _) in book.make(|_, _| {}).unwrap().puzzles() {
        let score = if is_scored { Stats::of(level).unwrap().difficulty.unwrap() } else { 0 };
        let maze = level.maze().unwrap();
        write!(text, "{} {score} {} {}", maze.shape(), level.start().unwrap(), level.goals()[0]).unwrap();
        for at in maze.cells() {
            for (_, next) in maze.passages(at) {
                write!(text, " {at}{next}").unwrap();
            }
        }
    }
    crc32fast::hash(text.as_bytes())
}

/// These checksums must never change.
#[test]
fn a_seed_keeps_its_puzzles() {
    let diamond = Grid::from_fn(21, 21, |at| at.x.abs_diff(10) + at.y.abs_diff(10) <= 10).unwrap();
    let sections = [
        Section::new(12),
        Section::new(8).difficulty(1..=10).shapes(&[Shape::Square, Shape::Hex, Shape::Triangle, Shape::Circle]),
        Section::new(3)
            .difficulty(4..=4)
            .shapes(&[Shape::Square, Shape::Hex, Shape::Triangle])
            .outlines(&[diamond.into()]),
    ];
    let books = sections.map(|section| Book::of(vec![section]));
    let checksums = books.map(|book| [1, u64::MAX].map(|seed| checksum(&book.clone().seed(seed), true)));
    assert_eq!(checksums, [[2038032195, 3103603484], [1913853230, 2031760769], [223872935, 1120844941]]);
}

#[test]
fn a_seed_keeps_its_designed_puzzles() {
    let section = Section::new(10).designed(true).difficulty(1..=10);
    let sections = [
        section.clone().shapes(&[Shape::Square, Shape::Hex, Shape::Triangle, Shape::Circle]),
        section.clone().weave(0.5).per_page(2).difficulty(1..=7),
        section.outlines(&[Outline::triangle(), Outline::hexagon()]).shapes(&[
            Shape::Square,
            Shape::Hex,
            Shape::Triangle,
        ]),
    ];
    let checksums =
        sections.map(|section| [1, u64::MAX].map(|seed| checksum(&Book::of(vec![section.clone()]).seed(seed), false)));
    assert_eq!(checksums, [[3909206698, 195898116], [3155729196, 3853097187], [3942617179, 2006285966]]);
}
