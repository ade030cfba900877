//! What is skipped in a text is told, and what it names is used.

use mazewright::*;

fn read(reader: Reader, text: &str) -> Reading {
    reader.read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn tiles(text: &str) -> Level {
    text.parse().unwrap()
}

#[test]
fn what_is_left_out_is_listed() {
    let reading = read(Reader::new(), "Level 1\n\n,0,1,2\n0,S,#,G\n1,.,.,.\n2,#,#,.\n");
    assert!(*reading.level() == tiles("S#G\n...\n##."));
    for part in ["header", "first column", "text before"] {
        assert!(reading.skipped().iter().any(|what| what.contains(part)), "{:?}", reading.skipped());
    }
    let clean = read(Reader::new(), "#####\n#S G#\n#####\n");
    assert!(clean.skipped().is_empty() && clean.warnings().is_empty());
}

#[test]
fn a_setting_that_matches_nothing_is_pointed_out() {
    for reader in [Reader::new().wall("#").cost('~', 3), Reader::new().digit_costs(true), Reader::new().arrows(true)] {
        assert!(!read(reader, "S#G\n...").warnings().is_empty());
    }
    assert!(!read(Reader::new().wall("@"), "S.G\n...").warnings().is_empty());
    assert!(!read(Reader::new().assume("o=wall"), "S.G\n...").warnings().is_empty());
    assert!(read(Reader::new().wall("#"), "S#G\n...").warnings().is_empty());
}

#[test]
fn ends_that_a_file_names_are_used_or_doubted() {
    let maze = "# ###\n#   #\n#   #\n### #\n";
    let ends = |tail: &str| {
        let level = tiles(&format!("{maze}\n{tail}"));
        level.query()?.solve(&level).map(|_| (level.start().unwrap(), level.goals().to_vec()))
    };
    assert_eq!(ends("start: x=3 y=1\ngoal: x=1 y=2"), Ok((Point::new(3, 1), vec![Point::new(1, 2)])));
    assert_eq!(ends("start_row, start_col = 1, 3\nend = {row: 2, col: 1}"), ends("start: x=3 y=1\ngoal: x=1 y=2"));
    assert_eq!(ends("start = [1.0, 1.0]\ngoal = [2., 2.]"), Ok((Point::new(1, 1), vec![Point::new(2, 2)])));
    assert!(ends("start = (1.5, n)").unwrap_err().cause().contains("plain numbers"));
    assert!(ends("start = (1, 2)\ngoal = (2, 2)").unwrap_err().cause().contains("row and column"));
    assert!(ends("start = (0, 0)\ngoal = (2, 2)").unwrap_err().cause().contains("floor"));
}

#[test]
fn costs_can_have_several_digits() {
    let reading = read(Reader::new().digit_costs(true), "1,10\n200,inf\n7,1.0");
    let costs = (0..6).map(|index| reading.level().grid().unwrap().cost((index % 2, index / 2)));
    assert!(costs.eq([Some(1), Some(10), Some(200), None, Some(7), Some(1)]));
    for cost in ["65536", "1.5", "-2"] {
        let error = Reader::new().digit_costs(true).read(format!("1,1,1\n1,{cost},1").as_bytes()).unwrap_err();
        assert!(error.cause().contains(cost), "{error}");
    }
}

#[test]
fn cells_with_named_walls_and_hex_wall_bits_draw_the_same_maze() {
    let drawn = tiles("+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+");
    assert!(tiles("D3\nD6\n\n0,0\n0,1\n") == drawn);
    let cell = |bits: u8| {
        let [top, right, bottom, left] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        format!("{{walls: {{top: {top}, right: {right}, bottom: {bottom}, left: {left}}}}}")
    };
    let [a, b, c, d] = [13, 3, 13, 6].map(cell);
    let records =
        format!("const maze = [[{a}, {b}],\n[{c}, {d}]];\nconst start = {{x: 0, y: 0}}, end = {{x: 0, y: 1}};");
    assert!(tiles(&records) == drawn);
}

#[test]
fn other_files_are_refused_as_what_they_seem() {
    for (bytes, seems) in [
        (&b"\x93NUMPY\x01\0v\0{'descr': '<i8'}"[..], "NumPy"),
        (b"PK\x03\x04\x14\0\0\0", "ZIP"),
        (b"<!DOCTYPE html><html><body>Maze</body></html>", "web page"),
        (b"maze = [[0, 1, 0],\n        [0, 0, 0],\n        ...,\n        [1, 1, 0]]", "not a row"),
        (b"maze = [[0, 1, 0],\n        [0, 0, 0],\n        [1, 1, 0]", "cut short"),
    ] {
        let error = Reader::new().read(bytes).unwrap_err();
        assert!(error.cause().contains(seems) && error.fix().is_some(), "{error}");
    }
}
