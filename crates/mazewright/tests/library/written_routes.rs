//! Routes as students hand them in.

use mazewright::*;

fn read(level: &Level, text: &str) -> Result<Vec<Point>> {
    Reader::new().read_route_on(level, level.moves(), text.as_bytes(), level.start().unwrap())
}

fn open_ground() -> Level {
    Level::from(Grid::new(9, 9).unwrap()).with_ends(Some((0, 0).into()), [(2, 3).into()])
}

#[test]
fn counts_and_arrows_are_moves() {
    let level = open_ground();
    let plain = read(&level, "EESSS").unwrap();
    for text in [
        "2E 3S",
        "2e3s",
        "E2 S3",
        "E2S3",
        "2 east, 3 south",
        "right 2\ndown 3",
        "2xE 3×S",
        "E x2, S x3",
        "E 1E 2S S",
        "→→↓↓↓",
        "2→ 3↓",
        "➡\u{FE0F} ➡\u{FE0F} ⬇\u{FE0F}⬇\u{FE0F}⬇\u{FE0F}",
        "E → E → S → S → S",
        "0,0 → 1,0 → 2,0 → 2,1 → 2,2 → 2,3",
        "２E ３S",
    ] {
        assert_eq!(read(&level, text).as_ref(), Ok(&plain), "{text}");
    }
    assert_eq!(read(&level, "→→"), read(&level, "2→"));
    assert_eq!(read(&level, "↘").unwrap()[1], Point::new(1, 1));
}

#[test]
fn counts_that_could_mean_two_things_are_refused() {
    for text in [
        "E2S",
        "2E S3",
        "east 2 south",
        "1. E\n2. E\n3. S",
        "0,0 E E",
        "-1 E",
        "99999999999999999999E",
        "9999999E 9999999S",
    ] {
        assert!(read(&open_ground(), text).is_err(), "{text}");
    }
}

fn written(level: &Level, route: &[Point], format: OutputFormat) -> String {
    let mut text = Vec::new();
    Writer::new(format).route(route).write(level, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_route_that_is_drawn_in_reads_back() {
    for seed in 0..40 {
        let ends = [Ends::Corners, Ends::Border, Ends::Farthest][seed as usize % 3];
        let cells = Generator::new(Algorithm::Kruskal, 7, 5).seed(seed).braid(0.6).ends(ends).generate().unwrap();
        let tiles = cells.to_tiles().unwrap();
        let formats = [
            (&cells, OutputFormat::Plus),
            (&cells, OutputFormat::Box),
            (&cells, OutputFormat::Text),
            (&tiles, OutputFormat::Text),
        ];
        for (level, format) in formats {
            let route = level.query().unwrap().solver(Solver::Backtrack).solve(level).unwrap().into_route().unwrap();
            let text = written(level, route.points(), format);
            for text in
                [format!("Ada Lovelace\r\n{}\r\nFound it!", text.replace('\n', "\r\n")), text.replace(['o', '*'], ".")]
            {
                // Marks in cells that touch can have several orders, which are equally good.
                let verdict = level.query().unwrap().check(level, &read(level, &text).unwrap()).unwrap();
                assert_eq!((verdict.fault, verdict.cost), (None, route.cost()), "{text}");
            }
        }
    }
}

#[test]
fn a_drawn_route_keeps_its_faults() {
    let level: Level = "S.#.G\n..#..\n.....\n##.##".parse().unwrap();
    let fault = |text| level.query().unwrap().check(&level, &read(&level, text).unwrap()).unwrap().fault;
    assert_eq!(fault("S.#.G\nx.#.x\nxxxxx\n##.##"), None);
    assert_eq!(fault("2 0 1 0 2\n2 0 1 0 2\n2 2 2 2 2\n1 1 0 1 1"), None);
    assert_eq!(fault("S***G\n..#..\n.....\n##.##"), Some((2, Fault::InWall)));
    assert_eq!(fault("S.#.G\n*.#..\n***..\n##.##"), Some((4, Fault::WrongEnd)));
    for (text, cause) in [("S.#.G\n*.#.*\n**.**\n##.##", "gap"), ("S.#.G\n..#..\n.....\n##.##", "no route is drawn")] {
        assert!(read(&level, text).unwrap_err().cause().contains(cause), "{text}");
    }
}

#[test]
fn a_detour_through_the_walls_of_cells_is_not_lost() {
    let level: Level = "+--+--+--+\n|S      G|\n+  +--+--+\n|        |\n+--+--+--+".parse().unwrap();
    assert_eq!(read(&level, "#######\n#SoooG#\n# #####\n#     #\n#######").unwrap().len(), 3);
    let error = read(&level, "#######\n#S ooG#\n#ooo###\n#     #\n#######").unwrap_err();
    assert!(error.cause().contains("where walls meet"), "{error}");
}

#[test]
fn a_wrong_answer_of_the_mazes_size_is_not_taken_for_a_drawing() {
    for (maze, text) in
        [("S.G", "1,0"), ("S.G", "9,9"), ("S.G", "NNN"), ("S.G", "abc"), ("S..\n...\n..G", "0,1\n1,1\n1,2")]
    {
        let level: Level = maze.parse().unwrap();
        let verdict = read(&level, text).and_then(|route| level.query()?.check(&level, &route));
        assert!(!verdict.is_ok_and(|verdict| verdict.fault.is_none()), "{text}");
    }
}

#[test]
fn names_titles_and_remarks_are_no_part_of_the_route() {
    let level = open_ground();
    let plain = read(&level, "EESSS").unwrap();
    let positions = "[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3)]";
    let table = "0,0\n1,0\n2,0\n2,1\n2,2\n2,3";
    for route in ["EESSS", "rrddd", "east east\nsouth south south", "2E 3S", "→→↓↓↓", positions, table] {
        for form in [
            "Ned\n@",
            "NED\n@",
            "Wes\n\n@\n",
            "Mae West\n@",
            "Ada L.\nHomework 3\n2024-05-01\n@",
            "Name: WES\nID: 20231234\nStart: (0, 0)\n@",
            "20231234\n@",
            "# Maze 2, by Ned\n@ # my answer",
            "My answer\n=========\n```\n@\n```\nThanks!",
            "Answer: @",
            "Answer:\n@.",
            "The shortest path is @.",
            "path = @;",
            "@\ncost: 6",
            "@\nPath length = 5.5\n5 steps\nFound in 0.003 s",
        ] {
            let text = form.replace('@', route);
            assert_eq!(read(&level, &text).as_ref(), Ok(&plain), "{text}");
        }
    }
    for text in [
        "Eesss",
        "Nombre: Wes\nRespuesta: east east\nsouth south south",
        "EESSS (5 steps)",
        "Path: EESSS, cost: 5",
        "Step 1: E\nStep 2: E\nStep 3: SSS",
        "- 2 east\n- 3 south",
        "1. (0,0)\n2. (1,0)\n3. (2,0)\n4. (2,1)\n5. (2,2)\n6. (2,3)",
        "Ned's route\n\nnote;row;col\n\"a;\nb\";0;0\n;0;1\n;;\n;0;2\n;1;2\n;2;2\n;3;2,0\ncost: 5",
    ] {
        assert_eq!(read(&level, text).as_ref(), Ok(&plain), "{text}");
    }
}

#[test]
fn no_part_of_a_route_is_skipped_as_a_remark() {
    for (text, cause) in [
        ("Ned", "\"Ned\" is no position"),
        ("EE\nSQS", "\"SQS\" is no position"),
        ("go east\neast\nSSS", "\"go\" is no position"),
        ("0,0\n1,0\n2,O", "\"O\" is no position"),
        ("east\neast\nsuoth\nsouth\nsouth", "another on line 1"),
        ("Respuesta: 0,0\n1,0", "another on line 1"),
        ("Path: EESSS\nMoves: SSSEE", "another on line 1"),
        ("a,b,c\n0,0,7\n1,0,7\n1,1,7", "three numbers"),
        ("NaN,0\n1,0\n2,0", "\"NaN\" is no position"),
        (",0\n1,0\n2,0", "no Y"),
        ("x,y\n#REF!,0\n1,0", "does not fit"),
        ("x,y\n0,0\n1,?", "does not fit"),
        ("x,y\n0,0\noops\n1,0", "does not fit"),
    ] {
        let error = read(&open_ground(), text).expect_err(text);
        assert!(error.cause().contains(cause), "{text}: {error}");
    }
}

#[cfg(feature = "json")]
#[test]
fn maze_json_holds_its_solution() {
    let level = open_ground();
    let route = read(&level, "EESSS").unwrap();
    assert_eq!(read(&level, &written(&level, &route, OutputFormat::Json)), Ok(route));
    assert_eq!(read(&level, r#"{"solution": {"path": [[0, 0]]}}"#), Ok(vec![Point::new(0, 0)]));
}
