//! Floors, fences and scaled costs on small maps that can be checked by eye.

use mazewright::*;

const EIGHT: Moves = Moves::Eight(Corners::Never);

fn cost(level: &Level) -> Option<f64> {
    level.query().unwrap().solve(level).unwrap().route().map(|route| route.cost().to_f64() / level.scale())
}

fn read(reader: Reader, text: &str) -> Result<Level> {
    reader.read(text.as_bytes()).map(Reading::into_level)
}

#[test]
fn the_nearest_tile_is_on_the_goals_floor() {
    let mut grid = Grid::from_fn(9, 10, |at| at.y < 5 || at.y == 9 || at == Point::new(4, 5)).unwrap();
    grid.set_floors(2).unwrap();
    grid.add_link((0, 0), (0, 9), 1).unwrap();
    let answer = Query::new((4, 4), (4, 5)).nearest(true).solve(&grid).unwrap();
    assert_eq!(answer.route().unwrap().points().last(), Some(&Point::new(4, 9)));
}

#[test]
fn a_sealed_room_takes_no_search_whatever_else_the_map_has() {
    let rules: [fn(&mut Grid); 4] = [
        |grid| grid.add_link((0, 0), (90, 3), 0).unwrap(),
        |grid| grid.set_wrap(Wrap::XY),
        |grid| grid.set_one_way((3, 3), Some(Direction::East)).unwrap(),
        |grid| grid.set_step((3, 3), Direction::East, 700).unwrap(),
    ];
    for add_rule in rules {
        let (mut walled, mut fenced) = (Grid::new(100, 100).unwrap(), Grid::new(100, 100).unwrap());
        for side in Direction::STRAIGHT {
            walled.set_open(Point::new(64, 64).step(side), false).unwrap();
            fenced.set_fence((64, 64), side, EIGHT, true).unwrap();
        }
        for mut grid in [walled, fenced] {
            add_rule(&mut grid);
            let answer = Query::new((1, 1), (64, 64)).moves(EIGHT).solve(&grid).unwrap();
            assert_eq!((answer.status(), answer.expanded()), (Status::Unreachable, 0));
        }
    }
}

#[test]
fn a_diagonal_does_not_slip_past_the_end_of_a_fence() {
    let mut grid = Grid::new(2, 2).unwrap();
    grid.set_fence((0, 0), Direction::East, EIGHT, true).unwrap();
    for (from, to) in [((0, 0), (1, 1)), ((1, 0), (0, 1)), ((1, 1), (0, 0)), ((0, 1), (1, 0))] {
        assert_eq!(Query::new(from, to).moves(EIGHT).solve(&grid).unwrap().route().unwrap().steps(), 2);
    }
}

#[test]
fn a_fence_stops_sight_only_if_it_is_opaque_and_a_floor_always_does() {
    let mut grid = Grid::new(3, 2).unwrap();
    grid.set_floors(2).unwrap();
    grid.set_fence((0, 0), Direction::East, EIGHT, true).unwrap();
    assert!(grid.has_line_of_sight((0, 0), (2, 0)) && !grid.has_line_of_sight((0, 0), (0, 1)));
    grid.set_edge_opaque((0, 0), Direction::East, EIGHT, true).unwrap();
    assert!(!grid.has_line_of_sight((2, 0), (0, 0)) && grid.has_line_of_sight((2, 0), (1, 0)));
}

#[test]
fn floors_are_read_however_they_are_parted() {
    let (upper, lower) = ("#####\n#S..#\n#####", "#####\n#..G#\n#####");
    let expected = read(Reader::new().floors(2), &format!("{upper}\n{lower}")).unwrap();
    assert_eq!(expected.grid().map(Grid::floors), Some(2));
    for text in [
        format!("{upper}\n\n{lower}\n\n"),
        format!("\n{upper}\r\n\r\n \r\n{lower}"),
        format!("Ground floor\n{upper}\n\nFirst floor\n{lower}"),
    ] {
        assert_eq!(read(Reader::new().floors(2), &text).as_ref(), Ok(&expected), "{text}");
    }
    let mut written = Vec::new();
    Writer::new(OutputFormat::Text).write(&expected, &mut written).unwrap();
    assert_eq!(read(Reader::new(), str::from_utf8(&written).unwrap()), Ok(expected));

    for (floors, text) in
        [(2, "S..\n...\n...\n\n..G"), (2, "S..\n...\n..G"), (0, "S.G"), (2, "+--+\n|S |\n+  +\n|G |\n+--+")]
    {
        assert_eq!(read(Reader::new().floors(floors), text).unwrap_err().options(), [Setting::Floors], "{text}");
    }
}

#[test]
fn costs_come_out_in_the_files_units() {
    let (auto, tenfold) = (|| Reader::new().auto_scale(), || Reader::new().scale(10.0));
    for (reader, text, expected) in [
        (Reader::new().digit_costs(true), "S,65535,300,G", 65_836.0),
        (Reader::new().cost('~', 4000), "S~.G", 4002.0),
        (tenfold(), "S,0.1,1,2.5,G", 4.6),
        (tenfold().cost('~', 0.5), "S~.G", 2.5),
        (auto(), "S,0.125,7,G", 8.125),
        (auto().digit_costs(true), "S;0,5;3;G", 4.5),
        (auto(), "S,131070,2,G", 131_074.0),
    ] {
        let level = read(reader, text).unwrap();
        assert_eq!(cost(&level), Some(expected), "{text}");
        #[cfg(feature = "serde")]
        assert_eq!(serde_json::from_str::<Level>(&serde_json::to_string(&level).unwrap()).unwrap(), level);
    }
    for (reader, text) in [
        (Reader::new().digit_costs(true), "S,1.5,G"),
        (Reader::new().digit_costs(true), "S,65536,G"),
        (Reader::new().cost('~', 1.5), "S~G"),
        (tenfold(), "S,0.01,G"),
        (Reader::new().scale(10_000.0), "S,9,G"),
        (Reader::new().scale(-1.0), "S,9,G"),
    ] {
        assert!(read(reader, text).unwrap_err().options().contains(&Setting::Scale), "{text}");
    }
}

#[test]
fn costs_past_a_byte_need_the_wide_slice() {
    let grid = Grid::from_costs(3, 1, &[0_u16, 256, 65_535]).unwrap();
    assert_eq!(grid.to_wide_costs(), Ok(vec![0, 256, 65_535]));
    assert!(grid.to_costs().is_err());
}
