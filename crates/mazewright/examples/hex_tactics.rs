//! One turn of a tactics game on hexagons: ranges, zones of control, a portal, and an archer who needs a clear shot.
//!
//! `cargo run --example hex_tactics [PICTURE.png]`

use std::error::Error;

use mazewright::{
    Grid, Level, Moves, Opacity, OutputFormat, Point, Profile, Query, RangeQuery, Reach, Reader, Searcher, Sight,
    Stagger, Writer,
};

const HEX: Moves = Moves::Hex(Stagger::OddRows);
/// Mountains are `#`, and digits are what rough ground costs.
const FIELD: &str = "\
.......#.........
..22...#.....2...
.222...##...222..
..2.....#....2...
........#........
.......3#........
......33#........
..#....3.....##..
..##.........#...
........2........
.......222.......";
const FOREST: u8 = 3;
const BOW_RANGE: u32 = 4;

fn battlefield() -> mazewright::Result<Grid> {
    let mut grid = Reader::new().digit_costs(true).read(FIELD.as_bytes())?.level().to_grid()?;
    let woods: Vec<Point> = grid.open_tiles().filter(|&at| grid.cost(at) == Some(2)).collect();
    for at in woods {
        grid.set_kind(at, FOREST)?;
        grid.set_opacity(at, Opacity::Opaque)?;
    }
    grid.add_link((5, 2), (10, 1), 2)?;
    Ok(grid)
}

/// Shades the range blue and the zones of control red, through kinds that only the picture has.
fn picture(grid: &Grid, reach: Reach<'_>, zones: &[Point]) -> mazewright::Result<Grid> {
    let mut shaded = grid.clone();
    reach.tiles().try_for_each(|(at, _)| shaded.set_kind(at, 1))?;
    zones.iter().try_for_each(|&at| shaded.set_kind(at, 4))?;
    Ok(shaded)
}

fn main() -> Result<(), Box<dyn Error>> {
    let grid = battlefield()?;
    let (mut knight, archer) = (Point::new(4, 4), Point::new(4, 9));
    let enemies = [Point::new(11, 4), Point::new(7, 8)];
    let zones: Vec<Point> = enemies.iter().flat_map(|&enemy| grid.neighbours(enemy, HEX)).map(|(_, at)| at).collect();
    let mut searcher = Searcher::new();

    // A horse cannot enter a forest. No unit passes through another, and a zone of control ends a move.
    let horse = Profile::new().block(FOREST);
    let everyone = [knight, archer, enemies[0], enemies[1]];
    let ride = RangeQuery::new(knight, 7).moves(HEX).profile(&horse).avoid(&everyone).stop_at(&zones);
    let reach = searcher.reach(&grid, ride)?;
    println!("The knight at {knight} can reach {} hexagons.", reach.tiles().count());

    let beside_target = grid.neighbours(enemies[0], HEX).filter_map(|(_, at)| Some((reach.cost(at)?, at)));
    let (cost, stand) = beside_target.min().ok_or("the knight cannot reach the enemy")?;
    let charge = reach.route(stand).ok_or("what has a cost has a route")?;
    println!("It charges through the portal to {stand}, in {} steps for {cost} points.", charge.steps());
    if let Some(path) = std::env::args_os().nth(1) {
        let level = Level::from(picture(&grid, reach, &zones)?).with_moves(HEX).with_ends(Some(knight), enemies);
        Writer::new(OutputFormat::Png)
            .cell_pixels(36)
            .route(charge.points())
            .write(&level, std::fs::File::create(path)?)?;
    }
    knight = stand;

    // The archer walks to the nearest hexagon with a shot at the same enemy, and keeps out of the zones on the way.
    let mut in_the_way = vec![knight];
    in_the_way.extend(enemies.iter().chain(&zones));
    let flank = Query::new(archer, enemies[0]).moves(HEX).avoid(&in_the_way).in_sight(BOW_RANGE);
    let walk = searcher.find(&grid, flank)?.route().ok_or("the archer has no shot")?;
    let post = walk.points()[walk.steps()];
    println!("The archer at {archer} needs {} points to get a shot from {post}.", walk.cost());

    let arrow = Sight::new().moves(HEX).line(&grid, post, enemies[0])?;
    let axial: Vec<(i32, i32)> = arrow.iter().map(|&at| Stagger::OddRows.axial(at)).collect();
    println!("In axial coordinates, the arrow flies over {axial:?}.");
    Ok(())
}
