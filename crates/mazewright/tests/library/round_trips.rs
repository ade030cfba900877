//! Any map that a format accepts comes back from it the same, with no settings and no doubts.

use mazewright::*;

use crate::missing_features::is_built;
use crate::model::{Model, pick};

/// From one tile up, with or without a border, costs, one-way tiles and either end.
fn any_level(rng: &mut Random) -> Level {
    let (width, height) = (1 + rng.below(9), 1 + rng.below(7));
    let (walls, has_border, costly) = (rng.below(11), rng.below(4) == 0, [0, 0, 2, 10][rng.below(4) as usize]);
    let on_border = |at: Point| at.x == 0 || at.y == 0 || at.x + 1 == width || at.y + 1 == height;
    let mut grid =
        Grid::from_fn(width, height, |at| rng.below(10) >= if has_border && on_border(at) { 9 } else { walls })
            .unwrap();
    let open: Vec<Point> = grid.open_tiles().collect();
    let has_arrows = rng.below(6) == 0;
    for &at in &open {
        if rng.below(10) < costly {
            grid.set_cost(at, 2 + rng.below(8) as u8).unwrap();
        } else if has_arrows && rng.coin() {
            grid.set_one_way(at, Some(Direction::STRAIGHT[rng.below(4) as usize])).unwrap();
        }
    }
    let mut end = || open.get(rng.below(open.len() as u32 * 4 / 3 + 1) as usize).copied();
    let level = Level::from(grid).with_ends(end(), end());
    level.with_moves(if rng.below(4) == 0 { any_moves(rng) } else { Moves::Four })
}

fn any_moves(rng: &mut Random) -> Moves {
    let corners = pick(Corners::ALL, rng);
    pick(&[Moves::Four, Moves::Eight(corners), Moves::King(corners)], rng)
}

/// A map with every rule, a maze of cells, or one that most formats can hold.
fn level_of_any_kind(rng: &mut Random) -> Level {
    match rng.below(8) {
        0 => {
            let model = Model::random(rng);
            let ends =
                [model.any_tile(rng), model.any_tile(rng)].map(|at| Some(at).filter(|&at| model.grid.is_open(at)));
            Level::from(model.grid).with_moves(model.moves).with_ends(ends[0], ends[1])
        }
        1 => {
            let maze = Generator::new(Algorithm::Wilson, 1 + rng.below(5), 1 + rng.below(5)).braid(0.3);
            let level = maze.seed(rng.below(999).into()).generate().unwrap();
            let mut end = || Point::new(rng.below(level.width()), rng.below(level.height()));
            let (start, goals) = (end(), [end(), end()]);
            let level = Level::from(level.maze().unwrap().clone()).with_ends(Some(start), goals);
            if rng.coin() { level } else { level.to_tiles().unwrap().with_moves(any_moves(rng)) }
        }
        _ => any_level(rng),
    }
}

/// In tiles, so that a maze of cells compares with its drawing.
fn cost_of(level: &Level) -> Option<Option<Cost>> {
    let level = level.to_tiles().unwrap();
    Some(level.query().ok()?.solve(&level).ok()?.route().map(Route::cost))
}

#[test]
fn any_map_reads_back_from_every_format_that_accepts_it() {
    use OutputFormat::*;
    let mut accepted = 0;
    for seed in 0..6000 {
        let rng = &mut Random::new(seed, 3);
        let level = level_of_any_kind(rng);
        let tiles = level.to_tiles().unwrap();
        let solver = pick(&[Solver::Auto, Solver::Backtrack], rng);
        let answer = level.query().and_then(|query| query.solver(solver).nearest(solver == Solver::Auto).solve(&level));
        let route = answer.ok().and_then(Answer::into_route).filter(|_| rng.coin());
        for format in [Text, Plus, Box, Micromouse, MovingAi, Json, Tmj, Tmx].into_iter().filter(|&kind| is_built(kind))
        {
            let mut bytes = Vec::new();
            let writer = Writer::new(format).route(route.as_ref().map_or(&[], Route::points));
            if let Err(refusal) = writer.write(&level, &mut bytes) {
                assert!(format != Json && bytes.is_empty(), "seed {seed}: {refusal}");
                continue;
            }
            accepted += usize::from(format == Text);
            let shown = format!(
                "seed {seed}, {:?} to {:?}:\n{}",
                level.start(),
                level.goals(),
                String::from_utf8_lossy(&bytes)
            );
            let reading = Reader::new().read(&bytes).unwrap_or_else(|error| panic!("{error}\n{shown}"));
            assert!(reading.level().doubts().is_empty(), "{:?}\n{shown}", reading.level().doubts());
            let mut back = reading.level().to_tiles().unwrap();
            assert!(back.grid() == tiles.grid(), "{shown}");
            if format == MovingAi {
                assert!(back.query().is_err(), "it has no ends of its own");
                back = back.with_ends(tiles.start(), tiles.goals().iter().copied());
            }
            // A maze of cells moves an end from a gap to the cell inside.
            let is_in_cell = |end: &Point| end.x % 2 == 1 && end.y % 2 == 1;
            let keeps_ends =
                reading.level().grid().is_some() || tiles.start().iter().chain(tiles.goals()).all(is_in_cell);
            if let Some(cost) = cost_of(&tiles).filter(|_| keeps_ends) {
                assert_eq!((cost_of(&back), back.start()), (Some(cost), tiles.start()), "{shown}");
            }
        }
    }
    assert!(accepted > 4500);
}

/// The first release wrote every floor as spaces. An even number of open columns on the left looks like indentation.
#[test]
fn open_maps_with_spaces_for_floor_still_open() {
    let (mut exact, mut told) = (0, 0);
    for seed in 0..4000 {
        let mut rng = Random::new(seed, 4);
        let (width, height) = (3 + rng.below(10), 3 + rng.below(8));
        let mut grid = Grid::from_fn(width, height, |_| rng.below(10) >= 3).unwrap();
        let [start, goal] = [0, height - 1].map(|y| Point::new(rng.below(width), y));
        [start, goal].into_iter().for_each(|at| grid.set_open(at, true).unwrap());
        let symbol = |at: Point| match grid.is_open(at) {
            _ if at == start => 'S',
            _ if at == goal => 'G',
            true => ' ',
            false => '#',
        };
        let row = |y| (0..width).map(|x| symbol(Point::new(x, y))).chain(['\n']).collect::<String>();
        let text: String = (0..height).map(row).collect();
        let reading = Reader::new().read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
        if *reading.level() == Level::from(grid.clone()).with_ends(Some(start), [goal]) {
            exact += 1;
        } else {
            let steps = |level: &Level| level.query()?.solve(level).map(|answer| answer.route().map(Route::steps));
            let right = steps(&Level::from(grid).with_ends(Some(start), [goal])).unwrap();
            assert!(!reading.level().doubts().is_empty(), "seed {seed}:\n{text}");
            assert!(steps(reading.level()).map_or(true, |steps| steps == right), "seed {seed}:\n{text}");
            told += 1;
        }
    }
    println!("{exact} exact, {told} told");
    assert!(told * 25 < exact);
}
