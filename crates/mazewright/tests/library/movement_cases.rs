//! Movement rules on small maps that can be checked by eye, and what is refused.

use mazewright::*;

use crate::oracle::{level, text_of};

const HEX: Moves = Moves::Hex(Stagger::OddRows);
const KING: Moves = Moves::King(Corners::Never);

fn route(query: Query<'_>, grid: &Grid) -> Route {
    query.solve(grid).unwrap().into_route().unwrap()
}

fn points<const N: usize>(pairs: [(u32, u32); N]) -> [Point; N] {
    pairs.map(Point::from)
}

#[test]
fn a_range_measures_the_way_out_and_a_field_the_way_back() {
    let (grid, mut searcher) = (Grid::from_costs(4, 1, &[1, 1, 1, 9]).unwrap(), Searcher::new());
    assert_eq!(searcher.reach(&grid, RangeQuery::new((0, 0), 3)).unwrap().tiles().count(), 3);
    assert!(Field::new(Moves::Four).range(3).toward(&grid, &points([(0, 0)])).unwrap().cost((3, 0)).is_some());
}

#[test]
fn each_pair_that_cannot_combine_is_a_clear_error() {
    let plain = Grid::new(4, 3).unwrap();
    let with = |change: fn(&mut Grid)| {
        let mut grid = plain.clone();
        change(&mut grid);
        grid
    };
    let linked = with(|grid| grid.add_link((0, 0), (3, 2), 1).unwrap());
    let wrapped = with(|grid| grid.set_wrap(Wrap::Y));
    let one_way = with(|grid| grid.set_one_way((1, 1), Some(Direction::East)).unwrap());
    let (query, profile) = (Query::new((0, 0), (1, 1)), Profile::new());
    let jumps = query.solver(Solver::Jps);
    let on_tiles = [
        (query.moves(HEX).unit_size(2), &plain, "these tiles are hexagons"),
        (query.moves(HEX), &wrapped, "an even number of rows, and this map has 3"),
        (jumps.moves(HEX), &plain, "these are hex moves"),
        (jumps.moves(KING), &plain, "these are king moves"),
        (jumps, &linked, "this map has links"),
        (jumps, &wrapped, "this map has joined edges"),
        (jumps, &one_way, "this map has one-way tiles"),
        (query.fewest_turns(true), &linked, "turns cannot be counted"),
        (query.within(1).in_sight(3), &plain, "cannot stop both"),
    ];
    for (query, grid, cause) in on_tiles {
        let error = query.solve(grid).unwrap_err();
        assert!(error.cause().contains(cause) && error.fix().is_some(), "{error}");
    }
    let maze = Maze::new(Shape::Square, 2, 2).unwrap();
    for query in [query.moves(HEX), query.moves(KING), query.profile(&profile), query.in_sight(2), query.unit_size(2)] {
        assert!(query.solve(&maze).unwrap_err().cause().contains("a map of tiles"));
    }

    let odd_height = [
        Field::new(HEX).toward(&wrapped, &[]).err(),
        Searcher::new().reach(&wrapped, RangeQuery::new((0, 0), 1).moves(HEX)).err(),
        Sight::new().moves(HEX).look(&wrapped, (0, 0), 2).err(),
        Crowd::new(HEX).step(&wrapped).err(),
        Patrol::circuit(&points([(0, 0)]), HEX).unwrap().next(&wrapped, (0, 0)).err(),
        Index::new(wrapped.clone(), HEX).err(),
        Batch::new(wrapped.clone(), HEX, BatchMethod::AStar, &[]).err(),
    ];
    assert!(odd_height.into_iter().all(|error| error.unwrap().options() == [Setting::Wrap]));
    assert!(Field::new(HEX).unit_size(2).toward(&plain, &[]).unwrap_err().cause().contains("hexagons"));
}

#[test]
fn bad_positions_are_refused_and_change_nothing() {
    let mut grid = level("S#./..G").to_grid().unwrap();
    let before = grid.clone();
    assert_eq!(grid.add_link((0, 0), (1, 0), 1).unwrap_err().cause(), "the link's end (1,0) is inside a wall");
    assert_eq!(grid.add_link((7, 0), (0, 0), 1).unwrap_err().kind(), ErrorKind::OffMap);
    assert!(grid.add_link((0, 0), (0, 0), 1).is_err());
    assert_eq!(grid, before);

    let query = Query::new((0, 0), (2, 1));
    assert_eq!(query.avoid(&points([(9, 9)])).solve(&grid).unwrap_err().options(), [Setting::Avoid]);
    assert_eq!(query.avoid(&points([(2, 1)])).solve(&grid).unwrap().status(), Status::Unreachable);
    assert!(
        Crowd::new(Moves::Four)
            .add_unit(&grid, (0, 0), (0, 0), 1, Some(&Profile::new().block(0)))
            .unwrap_err()
            .cause()
            .contains("the profile blocks")
    );
    let to_area = |area| Query::to_area((0, 0), area).solve(&grid).unwrap_err().kind();
    assert_eq!(to_area(Area::new((0, 0), (u32::MAX, u32::MAX))), ErrorKind::OffMap);
}

#[test]
fn the_tuned_methods_serve_what_the_manual_says() {
    let mut grid = Grid::from_fn(40, 40, |at| at.x % 7 > 0 || at.y % 5 > 0).unwrap();
    let (query, profile, avoided) = (Query::new((1, 1), (38, 38)), Profile::new().block(1), points([(9, 9)]));
    for query in [query.profile(&profile), query.avoid(&avoided), Query::to_area((1, 1), Area::new((30, 30), (38, 38)))]
    {
        assert_eq!(query.solve(&grid).unwrap().solver(), Solver::Jps);
    }
    assert_eq!(Index::new(grid.clone(), KING).unwrap().method(), IndexMethod::Overlay);
    assert_eq!(Index::new(grid.clone(), HEX).unwrap().method(), IndexMethod::Overlay);
    grid.add_link((1, 1), (38, 38), 1).unwrap();
    assert_eq!(Index::new(grid, Moves::Four).unwrap().method(), IndexMethod::Overlay);
}

#[test]
fn more_kinds_of_unit_than_a_searcher_keeps_are_all_right() {
    let (grid, mut searcher) = (Grid::new(5, 1).unwrap(), Searcher::new());
    for cost in (1..=40_u16).chain(1..=40) {
        let profile = Profile::new().cost(0, cost);
        let answer = searcher.find(&grid, Query::new((0, 0), (4, 0)).profile(&profile)).unwrap();
        assert_eq!(answer.route().unwrap().cost().straight(), 4 * u64::from(cost));
    }
}

#[test]
fn a_king_on_open_ground_walks_straight() {
    let grid = Grid::new(200, 200).unwrap();
    assert_eq!(route(Query::new((0, 100), (199, 100)).moves(KING), &grid).waypoints().len(), 2);
}

#[test]
fn jumps_keep_both_their_ends_as_waypoints() {
    let mut grid = Grid::new(20, 3).unwrap();
    grid.set_wrap(Wrap::X);
    let round = route(Query::new((2, 1), (17, 1)), &grid);
    assert_eq!(round.waypoints(), points([(2, 1), (0, 1), (19, 1), (17, 1)]));
    assert_eq!(round.smoothed(&grid), round.waypoints());
    grid.add_link((3, 0), (9, 0), 1).unwrap();
    assert_eq!(route(Query::new((1, 2), (11, 2)), &grid).smoothed(&grid), points([(1, 2), (3, 0), (9, 0), (11, 2)]));
    let slant = route(Query::new((0, 0), (2, 4)).moves(HEX), &Grid::new(5, 5).unwrap());
    assert_eq!(slant.waypoints(), points([(0, 0), (2, 4)]));
}

#[test]
fn a_smoothed_route_keeps_clear_of_what_its_unit_must() {
    let mut grid = Grid::new(5, 3).unwrap();
    let (query, middle, profile) = (Query::new((0, 1), (4, 1)), points([(2, 1)]), Profile::new().block(1));
    assert!(route(query.avoid(&middle), &grid).smoothed(&grid).len() > 2);
    grid.set_kind(middle[0], 1).unwrap();
    assert!(route(query.profile(&profile), &grid).smoothed(&grid).len() > 2);
    grid.set_one_way(middle[0], Some(Direction::West)).unwrap();
    assert!(route(query, &grid).smoothed(&grid).len() > 2);
}

#[test]
fn a_monster_that_a_field_avoids_can_follow_it() {
    let (grid, mut field) = (Grid::new(4, 2).unwrap(), Field::new(Moves::Four));
    field.set_avoided(&points([(0, 0), (1, 0)]));
    let distances = field.toward(&grid, &points([(3, 0)])).unwrap();
    assert_eq!([(0, 0), (1, 0)].map(|at| distances.next(at).unwrap()), points([(0, 1), (2, 0)]));
}

#[test]
fn hexagons_convert_between_axial_and_every_offset_layout() {
    let axial = |stagger: Stagger| [(0, 1), (1, 0), (3, 3), (4, 2)].map(|at| stagger.axial(at));
    assert_eq!(axial(Stagger::OddRows), [(0, 1), (1, 0), (2, 3), (3, 2)]);
    assert_eq!(axial(Stagger::EvenRows), [(-1, 1), (1, 0), (1, 3), (3, 2)]);
    assert_eq!(axial(Stagger::OddColumns), [(0, 1), (1, 0), (3, 2), (4, 0)]);
    assert_eq!(axial(Stagger::EvenColumns), [(0, 1), (1, -1), (3, 1), (4, 0)]);
    let (grid, from) = (Grid::new(7, 7).unwrap(), Point::new(3, 2));
    for &stagger in Stagger::ALL {
        for to in grid.open_tiles() {
            assert_eq!(stagger.position(stagger.axial(to)), Some(to));
            let steps = route(Query::new(from, to).moves(Moves::Hex(stagger)), &grid).steps();
            assert_eq!(stagger.distance(from, to), steps as u64);
        }
    }
    assert_eq!(Stagger::OddRows.position((-1, 0)), None);
}

#[test]
fn windows_smoke_and_cones_decide_what_is_seen() {
    let mut grid = level("S.#.G").to_grid().unwrap();
    let archer = Query::new((0, 0), (4, 0)).in_sight(3);
    assert_eq!(archer.solve(&grid).unwrap().status(), Status::Unreachable);
    grid.set_opacity((2, 0), Opacity::Clear).unwrap();
    assert_eq!(route(archer, &grid).points(), points([(0, 0), (1, 0)]));
    grid.set_opacity((3, 0), Opacity::Opaque).unwrap();
    assert!(grid.is_open((3, 0)) && !grid.has_line_of_sight((1, 0), (4, 0)));

    let open = Grid::new(11, 11).unwrap();
    let seen = |moves, facing, degrees| {
        Sight::new().moves(moves).cone(&open, (5, 5), 2, facing, degrees).map(|view| view.tiles().len())
    };
    assert_eq!([0, 90, 180, 360].map(|degrees| seen(Moves::Four, Direction::North, degrees).unwrap()), [3, 5, 9, 13]);
    assert_eq!([0, 60, 120, 360].map(|degrees| seen(HEX, Direction::NorthEast, degrees).unwrap()), [3, 5, 9, 19]);
    assert!(seen(HEX, Direction::East, 361).is_err());
}

#[test]
fn a_dungeon_tells_its_rooms_and_keeps_them_in_range() {
    for seed in 0..60 {
        let (width, height) = (12 + seed as u32 * 7 % 70, 9 + seed as u32 * 5 % 40);
        let usual = Generator::new(Algorithm::Dungeon, width, height).seed(seed).ends(Ends::ALL[seed as usize % 3]);
        let sizes = 1 + seed as u32 % 6..=6 + seed as u32 % 9;
        let sized = usual.clone().room_size(sizes.clone());
        let (_, rooms) = sized.generate_with_rooms().unwrap();
        assert!(rooms.iter().all(|room| sizes.contains(&room.area.width()) && sizes.contains(&room.area.height())));
        for generator in [usual, sized] {
            let (level, rooms) = generator.generate_with_rooms().unwrap();
            assert_eq!(level, generator.generate().unwrap());
            assert_eq!(Stats::of(&level).unwrap().components, 1);
            for Room { area, doorways, .. } in rooms {
                let (query, mut searcher) = (RangeQuery::new(area.centre(), u64::MAX), Searcher::new());
                let sealed = searcher.reach(level.grid().unwrap(), query.avoid(&doorways)).unwrap();
                assert_eq!(sealed.tiles().count(), area.points().count());
                assert!(doorways.iter().all(|&at| level.grid().unwrap().is_open(at) && !area.contains(at)));
            }
        }
    }
    let dungeon = Generator::new(Algorithm::Dungeon, 20, 9);
    let caves = Generator::new(Algorithm::Caves, 20, 20).room_size(3..=4);
    for refused in [dungeon.clone().room_size(0..=4), dungeon.room_size(8..=9), caves] {
        assert_eq!(refused.generate().unwrap_err().options(), [Setting::RoomSize]);
    }
}

#[test]
fn a_format_holds_a_rule_or_refuses_the_map() {
    let arrows = Reader::new().arrows(true);
    let mut level = arrows.read(b"#######\n#S>vvv#\n#^<< G#\n#######\n").unwrap().into_level();
    assert_eq!(level.grid().unwrap().one_way((3, 1)), Some(Direction::South));
    assert_eq!(arrows.read(text_of(&level, OutputFormat::Text).as_bytes()).unwrap().level(), &level);
    let refusal = |level: &Level, format| Writer::new(format).write(level, Vec::new()).unwrap_err().to_string();
    assert!(refusal(&level, OutputFormat::MovingAi).contains("one-way tiles"));
    assert!(refusal(&level.clone().with_moves(HEX), OutputFormat::Text).contains("hexagons"));
    level.grid_mut().unwrap().set_wrap(Wrap::X);
    assert!(refusal(&level, OutputFormat::Text).contains("joined edges"));

    let mut maze = Generator::new(Algorithm::Prim, 3, 3).generate().unwrap().to_tiles().unwrap();
    maze.grid_mut().unwrap().add_link((1, 1), (5, 5), 1).unwrap();
    assert!(
        refusal(&maze, OutputFormat::Text).contains("links") && refusal(&maze, OutputFormat::Plus).contains("json")
    );
    assert_eq!(arrows.read(b"S.G").unwrap().warnings().len(), 1);
}
