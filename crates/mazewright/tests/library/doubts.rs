//! A file that can be read in two ways gets the answer that both give, or else a question.

use mazewright::*;

use crate::oracle::{Walker, key};

fn solve(level: &Level) -> Result<Option<usize>> {
    Ok(level.query()?.solve(level)?.route().map(Route::steps))
}

fn steps(reader: Reader, text: &str) -> Result<Option<usize>> {
    solve(reader.read(text.as_bytes())?.level())
}

const COURSEWORK: &str = "[[0,1,0,0,0],[0,1,0,1,0],[0,0,0,1,0],[1,1,1,1,0],[0,0,0,0,0]]";

#[test]
fn a_question_has_two_answers_and_each_settles_it() {
    let with_start = format!("maze = {COURSEWORK}\nstart = (0, 0)");
    let inverse: String = COURSEWORK
        .chars()
        .map(|c| {
            if c == '0' {
                '1'
            } else if c == '1' {
                '0'
            } else {
                c
            }
        })
        .collect();
    let plain = Reader::new;
    let costs = || Reader::new().digit_costs(true);
    // `Err` where that reading cannot be solved for another reason.
    for (reader, text, subject, answers) in [
        (plain(), COURSEWORK, "0", [Ok(None), Ok(Some(12))]),
        (plain(), &with_start, "0", [Err(()), Ok(Some(12))]),
        (plain(), &inverse, "1", [Ok(None), Ok(Some(12))]),
        (plain(), "0,0,S,0,0\n0,1,1,1,0\n0,0,0,1,0\n0,1,0,0,0\n0,0,G,0,0", "0", [Ok(None), Ok(Some(8))]),
        (plain(), "So.G\n.o..\n....", "o", [Ok(Some(3)), Ok(Some(7))]),
        (plain(), "#####\n#SoG#\n#o# #\n#  o#\n#####", "o", [Ok(Some(2)), Ok(None)]),
        (plain(), "  S#\n  ##\n  G#\n   #", "indent", [Ok(None), Ok(Some(4))]),
        (plain(), "S #\n # \n\n  #\n# G", "empty-line", [Ok(Some(5)), Ok(Some(6))]),
        (plain(), "%%%%%%\n%P G.%\n%%%%%%", "G", [Ok(Some(3)), Ok(Some(2))]),
        (plain(), "S...\n....\n...G\n\nstart: x=1 y=1", "ends", [Ok(Some(5)), Ok(Some(3))]),
        (plain(), ".....\n.....\n.....\n\nstart = (0, 0)\ngoal = (1, 2)", "order", [Ok(Some(3)), Ok(Some(3))]),
        (plain(), "maze = ['S#G', '...', '...']\nALLOW_DIAGONAL = True", "ALLOW_DIAGONAL", [Ok(Some(4)), Err(())]),
        (plain(), "grid = ['S..', '..G']\nmaze = ['S....', '.....', '....G']", "table", [Ok(Some(6)), Ok(Some(3))]),
        (plain(), " _ _\n|S  |\n|G _|\n|_ _|", "under-S", [Ok(Some(1)), Ok(Some(3))]),
        (plain(), "####\nS..G here\n####", "line-2", [Ok(Some(3)), Err(())]),
        (plain().floor("K"), "#####\n#S K#\n###G#\n#####", "space", [Ok(None), Ok(Some(3))]),
        (plain().wall("~"), "S#G\n.~.\n...", "#", [Ok(Some(2)), Ok(Some(6))]),
        (costs(), "1,,1\n1,1,1\n\nstart: x=0 y=0\ngoal: x=2 y=0", "empty", [Ok(Some(2)), Ok(Some(4))]),
        (costs(), "1,2,3,4\n1,1,1,1\n1,1,1,1", "first-row", [Ok(Some(5)), Ok(Some(4))]),
    ] {
        let doubt = steps(reader.clone(), text).expect_err(text);
        assert!(doubt.kind() == ErrorKind::Ambiguous && !doubt.options().is_empty(), "{text}: {doubt}");
        assert_eq!(doubt.assumptions().len(), 2, "{text}: {doubt}");
        for (assumption, answer) in doubt.assumptions().iter().zip(answers) {
            assert!(assumption.starts_with(&format!("{subject}=")), "{text}: {doubt}");
            assert_eq!(steps(reader.clone().assume(assumption), text).map_err(drop), answer, "{text}: {assumption}");
        }
    }
}

#[test]
fn what_has_one_reasonable_reading_is_not_asked_about() {
    let records = |middle: &str| {
        format!(
            "cells = [[{{wall: false, start: true}}, {{{middle}}}, {{wall: false, goal: true}}],\n[{}]]",
            ["{wall: false}"; 3].join(",")
        )
    };
    for (reader, text, expected) in [
        (Reader::new(), "0100000\n0111110\n0000010\n0111110\n0100000\n0111110\n0000010", 18),
        (Reader::new(), "SooG\n....", 3),
        (Reader::new(), "maze = ['S#G', '...']\ndiagonal = False\nportals = []\ncosts = {start: 0}", 4),
        (Reader::new(), ".....\n.....\n.....\n\n# positions are (row, col)\nstart = (0, 0)\ngoal = (0, 2)", 2),
        (Reader::new(), "#########\n# A title\n#########\n#S.....G#\n#.......#\n#########", 6),
        (
            Reader::new(),
            "+--+--+   <- the way in is on the left\n|S    |\n+--+  +  # row 1 - open\n|G    |\n+--+--+",
            3,
        ),
        (Reader::new(), "o---o---o top row\n| S   G |\no---o---o", 1),
        (Reader::new(), "cells = [[{wall: false, start: true}, {wall: false}, {wall: false, goal: true}]]", 2),
        (Reader::new(), &records("wall: false, cost: 9"), 4),
        (Reader::new(), &records("wall: false, weight: 2"), 2),
        (Reader::new().wall("1"), "(2,3)\n[2, 1, 3]\n[0, 0, 0]", 4),
        (Reader::new().wall("#"), "S..\n..G", 3),
        (Reader::new().digit_costs(true), "1,nan,1\n1,NaN,1\n1,1,1\n\nstart: x=0 y=0\ngoal: x=2 y=0", 6),
        (Reader::new(), "0,nan,0\n0,0,0", 3),
        (Reader::new().wall("1"), "0,0;1,0;0,0\n0,0;0,0;0,0", 3),
        (Reader::new().wall("1"), "\"0,0\",\"1,0\",\"0,0\"\n\"0,0\",\"0,0\",\"0,0\"", 3),
    ] {
        let level = reader.read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}")).into_level();
        assert_eq!((solve(&level), level.doubts()), (Ok(Some(expected)), vec![]), "{text}");
    }
}

#[test]
fn what_no_reading_can_answer_is_refused() {
    for (reader, text, cause) in [
        (Reader::new(), "maze = ['.....', '.###.', '.....']\nstart = (rows-1, 0)\ngoal = (0, cols-1)", "plain numbers"),
        (
            Reader::new(),
            "grid = ['....', '..#.', '....']\n# (row, col)\nstart = (0, 0)\ngoal = (1, 2)",
            "not all on floor",
        ),
        (Reader::new(), "  XXXXXX\nX   XXXX\nXXX     \nXXX XXXD", "'D'"),
        (Reader::new(), "  XXXXXX\nX   XXXX\nXXX\nXXX XXXD", "'D'"),
        (Reader::new(), "11111\n1P0C1\n1E001\n11111", "for 'C':"),
        (Reader::new().wall("#"), "1,1,1\n2,1,3\n0,0,0", "no such tile"),
        (Reader::new().wall("1"), "0,nan,0\n1,0,0", "nan"),
        (Reader::new().assume("o=lava"), "So.G\n.o..\n....", "cannot be \"lava\""),
    ] {
        let error = steps(reader, text).expect_err(text);
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_route_is_given_if_and_only_if_it_is_cheapest_in_every_reading() {
    let (mut given, mut asked) = (0, 0);
    for seed in 0..1500 {
        let mut rng = Random::new(seed, 27);
        let (width, height) = (4 + rng.below(6), 3 + rng.below(5));
        let mut rows: Vec<Vec<u8>> =
            (0..height).map(|_| (0..width).map(|_| b"#o......"[rng.below(8) as usize]).collect()).collect();
        let (start, goal) = (Point::new(0, rng.below(height)), Point::new(width - 1, rng.below(height)));
        (rows[start.y as usize][0], rows[goal.y as usize][goal.x as usize]) = (b'S', b'G');
        let level = Reader::new().read(&rows.join(&b'\n')).unwrap().into_level();
        if level.doubts().is_empty() {
            continue;
        }
        let moves = if rng.coin() { Moves::Four } else { Moves::Eight(Corners::Never) };
        let [open, closed] = [&b"#"[..], b"#o"].map(|walls| {
            Grid::from_fn(width, height, |at| !walls.contains(&rows[at.y as usize][at.x as usize])).unwrap()
        });
        let [least, most] = [&open, &closed].map(|grid| Walker::new(grid, moves).dijkstra(start).get(&goal).copied());
        match Query::new(start, goal).moves(moves).solve(&level) {
            Ok(answer) => {
                assert_eq!((answer.route().map(|route| key(route.cost())), least), (most, most), "seed {seed}");
                assert_eq!(answer.route().map(|route| Walker::new(&closed, moves).walk(route.points())), most);
                given += 1;
            }
            Err(doubt) => {
                assert!(least != most && doubt.assumptions() == ["o=floor", "o=wall"], "seed {seed}: {doubt}");
                asked += 1;
            }
        }
    }
    assert!(given > 300 && asked > 300, "{given} given, {asked} asked");
}

#[test]
fn whatever_needs_the_whole_map_asks() {
    let level: Level = "S..G\n.o..\n...o".parse().unwrap();
    assert_eq!(solve(&level), Ok(Some(3)));
    let doubt = level.doubts()[0].clone();
    let through = [(0, 0), (0, 1), (1, 1), (2, 1), (3, 1), (3, 0)].map(Point::from);
    assert_eq!(level.to_grid().unwrap_err(), doubt);
    assert_eq!(Writer::new(OutputFormat::Text).write(&level, Vec::new()).unwrap_err(), doubt);
    assert_eq!(level.query().unwrap().check(&level, &through).unwrap_err(), doubt);
    assert_eq!(Planner::new(&level, Moves::Four, &[(through[0], through[5])], 0).err(), Some(doubt));
    #[cfg(feature = "serde")]
    assert!(serde_json::to_string(&level).unwrap_err().to_string().contains("floor or wall"));
    assert!(level.likeliest().to_grid().unwrap().is_open((1, 1)));
}

#[test]
fn given_ends_settle_a_doubt_about_the_ends_alone() {
    let level: Level = ".....\n.....\n.....\n\nstart = (0, 0)\ngoal = (1, 2)".parse().unwrap();
    let goals = [Point::new(1, 2)];
    assert!(solve(&level).is_err() && level.to_grid().is_ok());
    assert!(level.query_between(None, &goals).unwrap().solve(&level).is_ok());
    assert!(level.with_given_ends(None, &goals).doubts().is_empty());
}

#[cfg(feature = "json")]
#[test]
fn keys_that_change_the_rules_are_asked_about() {
    let ours = r#"{"format":"mazewright-maze","version":1,"shape":"tiles","width":3,"height":1,"moves":"4",
        "start":[0,0],"goals":[[2,0]],"rows":[".#."],"extras":{"links":[[[0,0],[2,0],1]]}}"#;
    assert_eq!(steps(Reader::new(), ours).unwrap_err().assumptions(), ["extras=ignored", "extras=followed"]);
    assert_eq!(steps(Reader::new().assume("extras=followed"), ours), Ok(Some(1)));
    for rule in [r#""portals": [[[0,0],[2,0]]]"#, r#""diagonal": true"#, r#""costs": {"~": 5}"#] {
        let text = format!(r#"{{"grid": ["S#G", "...", "..."], {rule}}}"#);
        let doubt = steps(Reader::new(), &text).expect_err(&text);
        assert_eq!(steps(Reader::new().assume(&doubt.assumptions()[0]), &text), Ok(Some(4)));
    }
}

#[test]
fn pyamaze_cells_are_read_in_any_spreadsheets_form() {
    let cells = [(1, 1, "0,0,0,1"), (2, 1, "1,0,1,0"), (1, 2, "0,0,0,1"), (2, 2, "0,1,1,0")];
    let lines = cells.map(|(row, column, ways)| format!("\"({row}, {column})\",{ways}\n"));
    let text = format!("  cell  ,E,W,N,S\n{}", lines.concat());
    for text in [text.clone(), text.replace(", ", "|").replace(',', ";").replace('|', ", ").replace('"', "")] {
        let level: Level = text.parse().unwrap();
        assert_eq!(solve(&level), Ok(Some(2)));
        assert_eq!(solve(&level.with_ends(Some(Point::new(0, 0)), [Point::new(1, 0)])), Ok(Some(3)));
    }
    let cut = format!("  cell  ,E,W,N,S\n{}", lines[..2].concat());
    assert!(cut.parse::<Level>().unwrap_err().cause().contains("cut short"));
}
