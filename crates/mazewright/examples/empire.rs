//! Turns of a 4X game on a world of hexagons that joins from east to west, with a river and a road.
//!
//! `cargo run --example empire [PICTURE.png]`

use std::error::Error;

use mazewright::Direction::{self, *};
use mazewright::{
    Grid, Level, Moves, OutputFormat, Point, Profile, Query, RangeQuery, Reader, Searcher, Stagger, Unit, Wrap, Writer,
};

const HEX: Moves = Moves::Hex(Stagger::OddRows);
/// Costs are in thirds of a move, so that a road can cost 1. Plains are 3, hills 6, and `#` is sea.
const WORLD: &str = "\
333333333####33333333
3663333333###33333663
3666333333####3333333
33663333333###3333333
33333333333####336633
333333366333###336633
33333336633####333333
3333333333#####333333
333333333######333333
33333333#######333333";
const MOVES_A_TURN: u64 = 3 * 3;
/// The kinds of step.
const RIVER: u8 = 1;
const ROAD: u8 = 2;

/// Gives the steps across one side of a hexagon a cost and a kind, both ways. Returns the hexagon beyond.
fn lay(grid: &mut Grid, at: Point, side: Direction, cost: u16, kind: u8) -> Result<Point, Box<dyn Error>> {
    let beyond = grid.beyond(at, side, HEX).ok_or("that leads off the world")?;
    for (from, way) in [(at, side), (beyond, side.opposite())] {
        grid.set_step(from, way, cost)?;
        grid.set_step_kind(from, way, kind)?;
    }
    Ok(beyond)
}

fn world() -> Result<Grid, Box<dyn Error>> {
    let mut grid = Reader::new().digit_costs(true).read(WORLD.as_bytes())?.level().to_grid()?;
    grid.set_wrap(Wrap::X);
    // The river runs down the east side of a column, and to cross it takes a whole turn.
    for at in (0..grid.height()).map(|y| Point::new(4, y)) {
        for side in [NorthEast, East, SouthEast] {
            if grid.beyond(at, side, HEX).is_some_and(|beyond| beyond.x > at.x) {
                lay(&mut grid, at, side, MOVES_A_TURN as u16, RIVER)?;
            }
        }
    }
    // The road bridges it, and goes on across the edge of the map.
    let mut at = Point::new(8, 8);
    for side in [West, West, NorthWest, West, West, West, West, NorthWest, West, West, West, West, West] {
        at = lay(&mut grid, at, side, 1, ROAD)?;
    }
    Ok(grid)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (grid, mut searcher) = (world()?, Searcher::new());
    let (capital, colony) = (Point::new(8, 2), Point::new(16, 3));
    // A balloon pays only for the ground below it. It neither wades a river nor gains from a road.
    let balloon = Unit::new(HEX).profile(Profile::new().step(RIVER, None).step(ROAD, None));
    let settler = Unit::new(HEX);
    let mut armies = [("The settler", &settler, capital), ("The balloon", &balloon, capital)];

    for turn in 1.. {
        for (name, unit, at) in armies.iter_mut().filter(|army| army.2 != colony) {
            let way = searcher
                .find(&grid, Query::new(*at, colony).unit(unit))?
                .route()
                .ok_or("the sea is in the way")?
                .clone();
            let reach = searcher.reach(&grid, RangeQuery::new(*at, MOVES_A_TURN).unit(unit))?;
            *at = way.points().iter().copied().take_while(|&next| reach.cost(next).is_some()).last().unwrap_or(*at);
            println!("Turn {turn}: {name} has {} hexagons in range, and moves to {at}.", reach.tiles().count());
        }
        if armies.iter().all(|army| army.2 == colony) {
            break;
        }
    }

    if let Some(path) = std::env::args_os().nth(1) {
        let way = searcher.find(&grid, Query::new(capital, colony).unit(&settler))?.route().ok_or("there is no way")?;
        let level = Level::from(grid.clone()).with_moves(HEX).with_ends(Some(capital), [colony]);
        Writer::new(OutputFormat::Png)
            .cell_pixels(32)
            .route(way.points())
            .write(&level, std::fs::File::create(path)?)?;
    }
    Ok(())
}
