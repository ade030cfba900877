//! Any map that a format accepts comes back from it the same.

use mazewright::*;

use crate::missing_features::is_built;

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
    Level::from(grid).with_ends(end(), end())
}

#[test]
fn any_map_reads_back_from_every_format_that_accepts_it() {
    use OutputFormat::*;
    let mut accepted = 0;
    for seed in 0..12_000 {
        let level = any_level(&mut Random::new(seed, 3));
        for format in [Text, Plus, Box, Micromouse, MovingAi, Json, Tmj, Tmx].into_iter().filter(|&kind| is_built(kind))
        {
            let mut bytes = Vec::new();
            if Writer::new(format).write(&level, &mut bytes).is_err() {
                continue;
            }
            accepted += usize::from(format == Text);
            let shown = String::from_utf8_lossy(&bytes);
            let is_text = format == Text;
            let has_digits = is_text && shown.contains(|symbol: char| symbol.is_ascii_digit());
            let reader = Reader::new().digit_costs(has_digits).arrows(is_text && shown.contains(['^', '>', 'v', '<']));
            let reading = reader.read(&bytes).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{shown}"));
            let back = reading.level().to_tiles().unwrap();
            assert!(back.grid() == level.grid(), "seed {seed}:\n{shown}\n{:?}", reading.warnings());
            // A maze of cells moves an end from a gap to the cell inside, and a Moving AI map has no ends.
            if [Text, Json, Tmj, Tmx].contains(&format) {
                assert!(level.start().is_none() || back.start() == level.start(), "seed {seed}:\n{shown}");
                assert!(level.goals().is_empty() || back.goals() == level.goals(), "seed {seed}:\n{shown}");
            }
        }
    }
    assert!(accepted > 10_000);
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
            assert!(!reading.warnings().is_empty(), "seed {seed}:\n{text}");
            told += 1;
        }
    }
    println!("{exact} exact, {told} told");
    assert!(told * 25 < exact);
}
