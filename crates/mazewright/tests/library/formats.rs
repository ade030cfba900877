use mazewright::*;
use proptest::prelude::*;

use crate::missing_features::is_built;
use crate::oracle::*;

fn read(bytes: &[u8]) -> Level {
    Reader::new().read(bytes).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes))).into_level()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn square_mazes_round_trip_through_every_text_format(
        (width, height) in (1..14_u32, 1..9_u32), braid in prop::sample::select(vec![0.0, 0.5, 1.0]),
        ends in prop::sample::select(Ends::ALL), is_masked: bool, seed: u64,
    ) {
        let mut generator = Generator::new(Algorithm::Wilson, width, height);
        if is_masked {
            generator = Generator::new(Algorithm::Wilson, width + 4, height + 4).outline(Reader::new().read_mask(b" # \n###\n ##").unwrap());
        }
        let level = generator.braid(braid).ends(ends).seed(seed).generate().unwrap();
        for format in [OutputFormat::Plus, OutputFormat::Box, OutputFormat::Micromouse, OutputFormat::Json].into_iter().filter(|&format| is_built(format)) {
            prop_assert_eq!(&read(&written(&level, format)), &level, "\n{}", text_of(&level, format));
        }
        let in_tiles = Level::from(level.to_grid().unwrap()).with_ends(level.start().map(|at| level.tile(at)), [level.tile(level.goals()[0])]);
        for format in [OutputFormat::Text, OutputFormat::Tmj, OutputFormat::Tmx].into_iter().filter(|&format| is_built(format)) {
            prop_assert_eq!(&read(&written(&level, format)), &in_tiles, "{}", format);
        }
        prop_assert_eq!(read(&written(&level, OutputFormat::MovingAi)).to_grid().unwrap(), level.to_grid().unwrap());
        prop_assert_eq!(&read(&written(&in_tiles, OutputFormat::Plus)), &level);

        let answer = level.query().unwrap().solve(&level).unwrap();
        for (format, expected) in [(OutputFormat::Text, &in_tiles), (OutputFormat::Box, &level), (OutputFormat::Json, &level)] {
            if !is_built(format) {
                continue;
            }
            let mut solved = Vec::new();
            Writer::new(format).route(answer.route().unwrap().points()).write(&level, &mut solved).unwrap();
            prop_assert_eq!(&read(&solved), expected);
        }
    }

    #[cfg(feature = "json")]
    #[test]
    fn json_keeps_any_shape_and_any_grid(shape in prop::sample::select(Shape::ALL), size in 1..14_u32, mut grid in grids(), seed: u64) {
        let maze = Generator::new(Algorithm::Kruskal, size + 1, size).shape(shape).braid(0.3).ends(Ends::Border).seed(seed);
        add_terrain(&mut grid, &mut Random::new(seed, 0));
        for level in [maze.generate().unwrap(), Level::from(grid)] {
            let json = written(&level, OutputFormat::Json);
            prop_assert_eq!(&read(&json), &level);
            prop_assert_eq!(written(&read(&json), OutputFormat::Json), json);
        }
    }
}

#[test]
fn a_format_that_would_lose_something_is_refused_before_it_writes() {
    let hex = Generator::new(Algorithm::Prim, 3, 3).shape(Shape::Hex).generate().unwrap();
    let swamp = Reader::new().cost('~', 20).read(b"S~G").unwrap().into_level();
    for (level, format) in [
        (&hex, OutputFormat::Text),
        (&hex, OutputFormat::Box),
        (&swamp, OutputFormat::Text),
        (&swamp, OutputFormat::Plus),
    ] {
        let mut out = Vec::new();
        assert!(Writer::new(format).write(level, &mut out).unwrap_err().fix().unwrap().contains("json"));
        assert!(out.is_empty());
    }
}

#[track_caller]
fn assert_refused(error: Error, place: Option<Place>, cause: &str) {
    assert!(error.place() == place && error.cause().contains(cause) && error.fix().is_some(), "{cause}: {error}");
}

#[test]
fn damaged_files_are_refused_with_their_place() {
    for (text, place, cause) in [
        ("type octile\nheight x\nwidth 2\nmap\n..", Some(Place::Line(2)), "not a whole number"),
        ("type octile\nheigth 1\nwidth 2\nmap\n..", Some(Place::Line(2)), "does not belong"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", Some(Place::Line(6)), "cut short"),
        ("type octile\nheight 1\nwidth 2\nmap\n.?", Some(Place::LineAndColumn(5, 2)), "not a Moving AI tile"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n..", Some(Place::Line(3)), "past the limit"),
        ("+--+--+\n|S    |\n+  +  +\n|    G|", Some(Place::LineAndColumn(4, 1)), "cut short"),
        ("+--+--+\n|S  |G|\n+--+--+", Some(Place::LineAndColumn(2, 5)), "out of line"),
        (
            "0 0 0 1 1 1\n0 1 0 1 0 1\n0 2 1 1 0 1\n1 0 0 1 1 1\n1 1 0 1 0 1\n1 2 1 1 0 1\n2 0 0 1 1 1",
            Some(Place::Line(7)),
            "cut short",
        ),
    ] {
        assert_refused(text.parse::<Level>().unwrap_err(), place, cause);
    }
}

#[cfg(feature = "json")]
#[test]
fn damaged_json_is_refused_with_its_place() {
    let json = text_of(&Generator::new(Algorithm::Prim, 2, 1).generate().unwrap(), OutputFormat::Json);
    for (text, place, cause) in [
        (&json[..40], Some(Place::LineAndColumn(1, 40)), "cut short"),
        (&json.replace("\"version\":1", "\"version\":4"), None, "version 4"),
        (&json.replace("0440", "0400"), None, "disagree"),
        ("{\"name\": \"shop\"}", None, "neither"),
    ] {
        assert_refused(text.parse::<Level>().unwrap_err(), place, cause);
    }
}

#[cfg(feature = "json")]
#[test]
fn a_route_is_the_path_of_a_json_object() {
    let route = |text: &str| Reader::new().read_route(text.as_bytes(), (9, 9));
    for text in [
        r#"{"kind": "path", "cost": 1.5, "goal": null, "ok": true, "shift": -1, "path": [[0, 1], [2, 3]]}"#,
        r#"{"other": {"path": [[7, 7]]}, "path": [[0, 1], [2, 3]], "last": {"path": []}}"#,
        r#"{"answers": [{"path": [[0, 1], [2, 3]]}, {"path": []}]}"#,
        r#"{"p\u0061th": [0, 1, 2, 3]}"#,
        "```json\n{\"path\": [[0, 1], [2, 3]]}\n```",
        r#"{"path": [(0, 1), (2, 3)], "found": True}"#,
        "{\"path\": [[0, 1], [2, 3]]}\n{\"path\": []}",
    ] {
        assert_eq!(route(text), Ok(vec![Point::new(0, 1), Point::new(2, 3)]), "{text}");
    }
    assert_eq!(route(r#"{"path": [[-1, 0]]}"#), Ok(vec![Point::new(u32::MAX, 0)]));
    for (text, place, cause) in [
        (r#"{"steps": 3}"#, None, "no \"path\""),
        (r#"{"path": [0, 1, 2]}"#, None, "no Y"),
        (r#"{"path": null}"#, Some(Place::LineAndColumn(1, 13)), "null"),
        (r#"{"path": [[0, 1, 2]]}"#, Some(Place::LineAndColumn(1, 20)), "not a pair"),
        ("note\nhere: {\"path\": [[0, 1]", Some(Place::LineAndColumn(2, 22)), "cut short"),
    ] {
        assert_refused(route(text).unwrap_err(), place, cause);
    }
}

#[test]
fn queries_are_read_from_scenarios_and_csv() {
    let scenario = Trips::read(b"version 1\r\n0\tmaps/a b.map\t9\t8\t1\t2\t3\t4\t2.83\r\n").unwrap();
    assert_eq!(scenario.map, Some(("a b.map".into(), 9, 8)));
    for (read, line) in [(scenario, 2), (Trips::read(b"\xEF\xBB\xBFsx;sy;gx;gy;\n\n1;2;\"3\";4;2.83;\n").unwrap(), 3)] {
        let trip = read.trips[0];
        assert_eq!(
            (trip.line, trip.start, trip.goal, trip.length),
            (line, Point::new(1, 2), Point::new(3, 4), Some(2.83))
        );
    }
    assert_eq!(Trips::read(b"1,2,3,4\n1,2,x,4").unwrap_err().place(), Some(Place::Line(2)));
    assert_eq!(Trips::read(b"1,2,3").unwrap_err().place(), Some(Place::Line(1)));
}

#[cfg(feature = "pdf")]
#[test]
fn a_booklet_is_repeatable_and_says_when_it_has_no_font() {
    let write = |book: Book| {
        let mut pdf = Vec::new();
        book.write(&mut pdf).map(|()| pdf)
    };
    assert_eq!(
        write(Book::of(vec![Section::new(3).shapes(Shape::ALL)]).seed(1)),
        write(Book::of(vec![Section::new(3).shapes(Shape::ALL)]).seed(1))
    );
    assert_ne!(write(Book::new(3).seed(1)), write(Book::new(3).seed(2)));
    assert!(write(Book::new(1).title("\u{10FFFD}")).unwrap_err().cause().contains("no font"));
    assert!(write(Book::new(1).font(b"hello".to_vec())).unwrap_err().cause().contains("not a font"));
    let table_directory = dejavu::sans::regular()[..340].to_vec();
    assert!(write(Book::new(1).font(table_directory)).unwrap_err().cause().contains("not a font"));
    assert!(write(Book::new(0)).is_err() && write(Book::of(vec![Section::new(1).difficulty(0..=11)])).is_err());
}
