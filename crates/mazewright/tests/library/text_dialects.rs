//! Mazes written out by the tests themselves in the ways that people write them.

use mazewright::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::*;

fn maze(width: u32, height: u32, seed: u64) -> Level {
    Generator::new(Algorithm::Wilson, width, height).braid(0.2).seed(seed).generate().unwrap()
}

/// What an editor, a forum or a teacher does to a text.
fn as_saved(text: &str, habits: u16) -> Vec<u8> {
    let has = |habit: u16| habits >> habit & 1 == 1;
    let lines = text.lines().map(|line| if has(0) { line.trim_end() } else { line });
    let mut text: String = lines.map(|line| format!("{}{line}\n", if has(1) { "    " } else { "" })).collect();
    for (habit, above, below) in
        [(2, "```text\n", "```\n"), (3, "My maze, level 2\n", ""), (4, "", "\nNote: good luck!\n"), (5, "\n\n", "\n\n")]
    {
        if has(habit) {
            text = format!("{above}{text}{below}");
        }
    }
    text = if has(6) { text.trim_end_matches('\n').into() } else { text };
    text = if has(7) { text.replace('\n', "\r\n") } else { text };
    match habits >> 8 & 3 {
        0 => text.into_bytes(),
        1 => format!("\u{FEFF}{text}").into_bytes(),
        2 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

fn read(bytes: &[u8]) -> Level {
    Reader::new().read(bytes).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes))).into_level()
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn tile_dialects_read_back(
        (width, height) in (2..12_u32, 2..9_u32), seed: u64, habits: u16, has_size_line: bool,
        symbols in select(vec!["# ", "#.", "% ", "X.", "XO", "* ", "█ ", "■□", "10", "01", "#-", "⬛⬜"]),
        marks in select(vec!["SG", "se", "SF", "AB", "ab", "PE", "23", ""]),
        separator in select(vec!["", " ", ",", ";", "\t", ", "]), has_trailing_separator: bool,
    ) {
        let symbols: Vec<char> = symbols.chars().collect();
        prop_assume!(marks != "23" || symbols[0].is_ascii_digit());
        let mut grid = maze(width, height, seed).to_grid().unwrap();
        let mut ends = [Point::new(1, 1), Point::new(2 * width - 1, 2 * height - 1)];
        if marks.is_empty() {
            ends = [Point::new(1, 0), Point::new(2 * width, 2 * height - 1)];
            ends.into_iter().for_each(|gap| grid.set_open(gap, true).unwrap());
        }
        let mut text = if has_size_line { format!("{} {}\n", grid.height(), grid.width()) } else { String::new() };
        for y in 0..grid.height() {
            let mark = |x| ends.iter().zip(marks.chars()).find(|(at, _)| **at == Point::new(x, y)).map(|(_, mark)| mark);
            let tiles = (0..grid.width()).map(|x| mark(x).unwrap_or(symbols[usize::from(grid.is_open((x, y)))]).to_string());
            text += &(tiles.collect::<Vec<_>>().join(separator) + if has_trailing_separator { separator } else { "" } + "\n");
        }
        prop_assert_eq!(read(&as_saved(&text, habits)), Level::from(grid).with_ends(Some(ends[0]), [ends[1]]), "\n{}", text);
    }

    #[test]
    fn wall_dialects_read_back((width, height) in (2..12_u32, 2..9_u32), seed: u64, habits: u16, dialect in 0..9_usize) {
        let level = Generator::new(Algorithm::Wilson, width, height).ends(Ends::Border).seed(seed).generate().unwrap();
        let grid = level.to_grid().unwrap();
        let wall = |x: u32, y: u32| x < grid.width() && y < grid.height() && !grid.is_open((x, y));
        let lattice = |across: usize, down: usize, post: &dyn Fn(u32, u32) -> char, [level, upright]: [&str; 2]| -> String {
            let piece = |x: u32, y: u32| match (x % 2, y % 2, wall(x, y)) {
                (0, 0, _) => post(x, y).to_string(),
                (0, _, is_wall) => if is_wall { upright } else { " " }.to_owned(),
                (_, _, is_wall) => if is_wall { level } else { " " }.repeat(across),
            };
            let line = |y| ((0..grid.width()).map(|x| piece(x, y)).collect::<String>() + "\n").repeat(if y % 2 == 1 { down } else { 1 });
            (0..grid.height()).map(line).collect()
        };
        let joint = |x: u32, y: u32| {
            let arms = [wall(x, y.wrapping_sub(1)), wall(x + 1, y), wall(x, y + 1), wall(x.wrapping_sub(1), y)];
            " │─└││┌├─┘─┴┐┤┬┼".chars().nth(arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm))).unwrap()
        };
        let text = match dialect {
            0..4 => lattice(dialect + 1, 1, &|_, _| '+', ["-", "|"]),
            4 => lattice(5, 2, &|_, _| '+', ["-", "|"]),
            5..8 => lattice(dialect - 4, 1, &joint, ["─", "│"]),
            _ => {
                let symbol = |x: u32, y: u32| if x % 2 == 1 && wall(x, y) { '_' } else if x.is_multiple_of(2) && wall(x, y.wrapping_sub(1)) { '|' } else { ' ' };
                (0..=height).map(|y| (0..grid.width()).map(|x| symbol(x, 2 * y)).collect::<String>() + "\n").collect()
            }
        };
        prop_assert_eq!(read(&as_saved(&text, habits)), level, "\n{}", text);
    }
}

#[test]
fn micromouse_files_read_back() {
    let level = maze(16, 16, 3);
    let grid = level.to_grid().unwrap();
    let walls =
        |x: u32, up: u32| Direction::STRAIGHT.map(|side| u8::from(!grid.is_open(level.tile((x, 15 - up)).step(side))));
    let cells = || (0..16).flat_map(|x| (0..16).map(move |up| (x, up, walls(x, up))));
    let maz: Vec<u8> = cells().map(|(_, _, [n, e, s, w])| n | e << 1 | s << 2 | w << 3).collect();
    let num: String = cells().map(|(x, up, [n, e, s, w])| format!("{x} {up} {n} {e} {s} {w}\n")).collect();
    let text = text_of(&level.clone().with_ends(None, []), OutputFormat::Micromouse);
    let expected = level.clone().with_ends(Some(Point::new(0, 15)), [(7, 7), (8, 7), (7, 8), (8, 8)].map(Point::from));
    for bytes in [&maz, num.as_bytes(), text.as_bytes()] {
        assert_eq!(read(bytes), expected);
    }
    assert!(Reader::new().read(&maz[..200]).is_err() && Reader::new().read(&[0; 256]).is_err());
}

#[cfg(feature = "encodings")]
#[test]
fn legacy_encodings_are_read() {
    // A Korean title, then ■S■ / ■□■ / ■G■.
    let reading = Reader::new()
        .read(b"\xB9\xCC\xB7\xCE\n\xA1\xE1S\xA1\xE1\n\xA1\xE1\xA1\xE0\xA1\xE1\n\xA1\xE1G\xA1\xE1\n")
        .unwrap();
    assert_eq!((reading.encoding(), reading.walls(), steps_of(reading.level())), (Some("CP949"), "'■'", Some(2)));
    assert_eq!(steps_of(&read(b"\xDB\xDB\xDB\xDB\r\nS  G\r\n\xDB\xDB\xDB\xDB\r\n\x1A")), Some(3));
}

#[test]
fn ordinary_oddities_are_read() {
    for (text, steps) in [
        ("%%%%%\n%P .%\n%%%%%", 2),
        ("3 4\n1011\n1010\n1111", 5),
        ("###\n   \n###", 2),
        ("###\n\n###", 2),
        (" #\nS#\n G", 2),
        ("S G", 2),
        ("# a comment\n#\n#####\n#S.G#\n#####", 2),
        ("Title\n=====\n#####\n#S.G#\n#####", 2),
        ("#####\n\n#S..#\n\n#..G#\n\n#####", 3),
        ("#####\n#S  #\n\n#  G#\n#####", 3),
        ("maze = [\n  [1, 0, 1],\n  [1, 0, 1],\n  [1, 0, 1],\n]", 2),
        ("maze = [\n  \"#S#\",\n  \"# #\",\n  \"#G#\",\n]", 2),
        ("sep=;\n\"#\";\"S\";\"#\"\n#;;#\n#;G;#\n;;\n", 2),
        ("1.0 0.0 1.0\n1.0 0.0 1.0\n1.0 0.0 1.0", 2),
        ("1.0e+00,0E+00,1\n1,0,1\n  \n1,0,1", 2),
        ("5\n3\n#####\n#S.G#\n#####", 2),
        ("#####\n#S..#\n###.#", 3),
        ("#####\r#S.G#\r#####", 2),
        ("┌┬┐\n│╵│\n└─┘", 0),
    ] {
        let level = read(text.as_bytes());
        let level = if steps == 0 { level.with_ends(Some(Point::default()), [Point::new(1, 0)]) } else { level };
        assert_eq!(steps_of(&level), Some(if steps == 0 { 3 } else { steps }), "{text}");
    }
}

#[test]
fn doubtful_files_are_refused_and_not_guessed() {
    for (text, place, setting) in [
        ("0 1 0\n0 0 1\n1 0 0", None, Some("wall")),
        ("#####\n#S?G#\n#####", Some(Place::LineAndColumn(2, 3)), Some("floor")),
        ("######\n#SKDG#\n######", Some(Place::LineAndColumn(2, 4)), Some("floor")),
        ("#####\n#S*G#\n#####", Some(Place::LineAndColumn(2, 3)), Some("wall")),
        ("S.2.G", Some(Place::LineAndColumn(1, 3)), Some("cost")),
        ("#####\n#S.G#\n#..#\n#####", Some(Place::Line(3)), None),
        ("#####\n#S G#\n#   #\n##", Some(Place::Line(4)), None),
        ("1,1,1\n1,S,1\n1,G,1\n1,1", Some(Place::Line(4)), None),
        ("5 5\n#####\n#S.G#\n#...#", Some(Place::Line(1)), None),
        ("99999 99999\n#####\n#S.G#", Some(Place::Line(1)), None),
        ("####\n#SG#\n####\n\n####\n#GS#\n####", Some(Place::Line(5)), None),
        ("####\n#S.#\n#..#\nwhat is this\n#.G#\n####", Some(Place::Line(5)), None),
        ("S #\n # \n\n  #\n# G", Some(Place::Line(3)), Some("floor")),
        ("#####\n#S.S#\n#.G.#\n#####", Some(Place::LineAndColumn(2, 4)), Some("from")),
        ("#####\n#S..#\n#####", None, Some("to")),
        ("#.#.#\n#...#\n##.##", None, Some("from")),
        ("3 3\n1 0\n#.#\n#.#\n#.#", Some(Place::Line(2)), Some("from")),
        ("Dear diary,\nnothing happened.", Some(Place::Line(1)), None),
        ("12,7,7\n100,3,3", Some(Place::LineAndColumn(1, 1)), None),
        (" \n\n", None, None),
    ] {
        let error = text.parse::<Level>().and_then(|level| level.query()?.solve(&level).map(drop)).expect_err(text);
        assert!(error.place() == place && error.fix().is_some(), "{text}: {error}");
        assert!(
            setting.is_none_or(|setting| error.options().iter().any(|named| named.name() == setting)),
            "{text}: {error}"
        );
    }
    let trimmed = b"#####\n#S G\n#####";
    assert_eq!(Reader::new().read(trimmed).unwrap().warnings().len(), 1);
    assert_eq!(Reader::new().strict(true).read(trimmed).unwrap_err().place(), Some(Place::Line(2)));
}
