//! A colony on three floors: rooms with thin walls and doors, stairs and a ladder, and haulers who stock the cellar.
//!
//! `cargo run --example colony [PICTURE.png]`

use std::error::Error;

use mazewright::{
    Area, Corners, Direction, Grid, Index, Level, Moves, OutputFormat, Point, Profile, Query, Route, Searcher, Unit,
    Writer,
};

const EIGHT: Moves = Moves::Eight(Corners::Never);
const ATTIC: u32 = 0;
const GROUND: u32 = 1;
const CELLAR: u32 = 2;
/// A kind of step, and a kind of link.
const DOOR: u8 = 1;
const LADDER: u8 = 1;

/// Walls lie between the tiles, so they take no room. A door takes time to open.
fn build_room(
    grid: &mut Grid,
    floor: u32,
    corners: [(u32, u32); 2],
    door: ((u32, u32), Direction),
) -> mazewright::Result<()> {
    let room = Area::new(grid.on_floor(corners[0], floor)?, grid.on_floor(corners[1], floor)?);
    for (at, side) in room.points().flat_map(|at| Direction::STRAIGHT.map(|side| (at, side))) {
        if !room.contains(at.step(side)) {
            grid.set_fence(at, side, EIGHT, true)?;
            grid.set_edge_opaque(at, side, EIGHT, true)?;
        }
    }
    let (inside, outward) = (grid.on_floor(door.0, floor)?, door.1);
    for (at, way) in [(inside, outward), (inside.step(outward), outward.opposite())] {
        grid.set_step(at, way, 3)?;
        grid.set_step_kind(at, way, DOOR)?;
    }
    Ok(())
}

fn join_floors(grid: &mut Grid, at: (u32, u32), floors: [u32; 2], kind: u8) -> mazewright::Result<()> {
    let (upper, lower) = (grid.on_floor(at, floors[0])?, grid.on_floor(at, floors[1])?);
    for (from, to) in [(upper, lower), (lower, upper)] {
        grid.add_link(from, to, 2)?;
        grid.set_link_kind(from, to, kind)?;
    }
    Ok(())
}

fn colony() -> mazewright::Result<Grid> {
    let mut grid = Grid::new(24, 3 * 7)?;
    grid.set_floors(3)?;
    build_room(&mut grid, ATTIC, [(12, 1), (18, 4)], ((12, 3), Direction::West))?;
    build_room(&mut grid, GROUND, [(4, 1), (10, 5)], ((10, 2), Direction::East))?;
    build_room(&mut grid, CELLAR, [(13, 2), (20, 5)], ((13, 4), Direction::West))?;
    let mud = Area::new(grid.on_floor((14, 2), GROUND)?, grid.on_floor((18, 6), GROUND)?);
    mud.points().try_for_each(|at| grid.set_cost(at, 4))?;
    join_floors(&mut grid, (22, 3), [ATTIC, GROUND], 0)?;
    join_floors(&mut grid, (1, 3), [GROUND, CELLAR], 0)?;
    join_floors(&mut grid, (11, 5), [GROUND, CELLAR], LADDER)?;
    Ok(grid)
}

struct Hauler {
    name: &'static str,
    unit: Unit,
    at: Point,
    /// Where it is going: to a crate that it has claimed, or with one to the store.
    errand: Option<Point>,
    route: Option<(Route, usize)>,
}

impl Hauler {
    fn new(name: &'static str, unit: Unit, at: Point) -> Self {
        Self { name, unit, at, errand: None, route: None }
    }

    /// Takes a step, and asks the way again whenever the old one no longer holds.
    fn walk(&mut self, map: &Index, searcher: &mut Searcher, goal: Point) -> mazewright::Result<()> {
        if !self.route.as_ref().is_some_and(|(route, taken)| route.holds(map.grid(), *taken)) {
            let answer = searcher.find(map, Query::new(self.at, goal).unit(&self.unit))?;
            self.route = answer.route().map(|route| (route.clone(), 0));
        }
        if let Some((route, taken)) = &mut self.route {
            *taken = route.steps().min(*taken + 1);
            self.at = route.points()[*taken];
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let grid = colony()?;
    let (store, gate) = (grid.on_floor((19, 3), CELLAR)?, grid.on_floor((21, 3), GROUND)?);
    let mut crates = Vec::new();
    for (at, floor) in [((17, 2), ATTIC), ((14, 4), ATTIC), ((5, 4), GROUND), ((8, 1), GROUND), ((3, 5), ATTIC)] {
        crates.push(grid.on_floor(at, floor)?);
    }
    let (first_crate, mut left_to_store) = (crates[0], crates.len());
    let cart = Unit::new(EIGHT).profile(Profile::new().link(LADDER, None));
    let mut haulers = [Hauler::new("The settler", Unit::new(EIGHT), store), Hauler::new("The cart", cart, store)];
    let (mut map, mut searcher) = (Index::from(grid), Searcher::new());
    haulers.iter().try_for_each(|hauler| map.add_unit(&hauler.unit))?;

    for tick in 0..1000 {
        if tick == 30 {
            println!("Tick {tick}: a fence goes up beside the stairs.");
            (0..3)
                .try_for_each(|row| map.grid_mut().set_fence((gate.x, gate.y - row), Direction::West, EIGHT, true))?;
        }
        for hauler in &mut haulers {
            if hauler.errand.is_none() && !crates.is_empty() {
                hauler.errand = searcher.find(&map, Query::to_any(hauler.at, &crates).unit(&hauler.unit))?.goal();
                crates.retain(|&at| Some(at) != hauler.errand);
            }
            let Some(goal) = hauler.errand else { continue };
            hauler.walk(&map, &mut searcher, goal)?;
            if hauler.at == goal {
                let (at, floor) = map.grid().floor_of(goal);
                let deed = if goal == store { "stores" } else { "picks up" };
                println!("Tick {tick}: {} {deed} a crate at {at} on floor {floor}.", hauler.name);
                (hauler.errand, hauler.route) = ((goal != store).then_some(store), None);
                left_to_store -= usize::from(goal == store);
            }
        }
        if left_to_store == 0 {
            break;
        }
    }

    if let Some(path) = std::env::args_os().nth(1) {
        let haul = map.find(&mut searcher, first_crate, store)?.route().ok_or("the store is cut off")?;
        let level = Level::from(map.grid().clone()).with_moves(EIGHT).with_ends(Some(first_crate), [store]);
        Writer::new(OutputFormat::Png)
            .cell_pixels(26)
            .route(haul.points())
            .write(&level, std::fs::File::create(path)?)?;
    }
    if left_to_store == 0 { Ok(()) } else { Err("some crate could not be stored".into()) }
}
