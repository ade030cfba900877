//! Carts haul goods across a map of 1024x1024 tiles with terrain, while buildings go up in their way.
//!
//! `cargo run --release --example strategy [PICTURE.png]`

use std::error::Error;
use std::time::Instant;

use mazewright::{
    Area, Corners, Grid, Index, Level, Moves, OutputFormat, Point, Query, Random, Route, Searcher, Writer,
};

const SIZE: u32 = 1024;
const MOVES: Moves = Moves::Eight(Corners::Never);
const CARTS: usize = 200;
const TICKS: u32 = 600;

struct Cart {
    route: Route,
    steps_taken: usize,
}

impl Cart {
    fn at(&self) -> Point {
        self.route.points()[self.steps_taken]
    }

    fn goal(&self) -> Point {
        self.route.points()[self.route.steps()]
    }
}

/// Plains, hills and peaks from a few waves, with roads across them.
fn landscape() -> mazewright::Result<Grid> {
    let cost = |at: Point| {
        let (x, y) = (f64::from(at.x) / 60.0, f64::from(at.y) / 60.0);
        let height = (x + y.sin()).sin() + (0.7 * y - (0.4 * x).cos()).cos() + 0.4 * (2.3 * x).sin() * (1.9 * y).cos();
        match height {
            1.5.. => 0,
            _ if at.x % 256 == 128 || at.y % 256 == 128 => 1,
            _ => (3.5 + 2.5 * height).clamp(2.0, 9.0) as u8,
        }
    };
    let costs: Vec<u8> = Area::new((0, 0), (SIZE - 1, SIZE - 1)).points().map(cost).collect();
    Grid::from_costs(SIZE, SIZE, &costs)
}

fn main() -> Result<(), Box<dyn Error>> {
    let began = Instant::now();
    let (mut index, mut searcher, mut dice) = (Index::new(landscape()?, MOVES)?, Searcher::new(), Random::new(1, 0));
    let mut carts = Vec::new();
    while carts.len() < CARTS {
        let [start, goal] = [(); 2].map(|()| Point::new(dice.below(SIZE), dice.below(SIZE)));
        if index.grid().is_open(start) && index.grid().is_open(goal) {
            let route = index.find(&mut searcher, start, goal)?.route().cloned();
            carts.extend(route.map(|route| Cart { route, steps_taken: 0 }));
        }
    }
    println!("The map, its index and {CARTS} routes took {:.2?}.", began.elapsed());

    let (began, mut buildings, mut detours) = (Instant::now(), Vec::new(), 0);
    for tick in 0..TICKS {
        // Now and then a building goes up ahead of some cart, unless that would bury a cart or its goal.
        let cart = &carts[dice.below(CARTS as u32) as usize];
        if let Some(&corner) = cart.route.points().get(cart.steps_taken + 30).filter(|_| tick % 4 == 0) {
            let site = Area::new(corner, ((corner.x + 11).min(SIZE - 1), (corner.y + 11).min(SIZE - 1)));
            if !carts.iter().any(|cart| site.contains(cart.at()) || site.contains(cart.goal())) {
                site.points().try_for_each(|at| index.grid_mut().set_open(at, false))?;
                buildings.push(site);
            }
        }
        for cart in &mut carts {
            if cart.route.holds(index.grid(), cart.steps_taken) {
                cart.steps_taken = cart.route.steps().min(cart.steps_taken + 1);
            } else if let Some(route) = index.find(&mut searcher, cart.at(), cart.goal())?.route() {
                *cart = Cart { route: route.clone(), steps_taken: 0 };
                detours += 1;
            }
        }
    }
    println!("{} buildings caused {detours} detours, at {:.2?} a tick.", buildings.len(), began.elapsed() / TICKS);

    // A builder goes to whichever wall of the farthest building is the nearest.
    let camp = Point::new(128, 128);
    let site = buildings.iter().max_by_key(|site| site.centre().x + site.centre().y).ok_or("nothing was built")?;
    let answer = searcher.find(index.grid(), Query::to_area(camp, *site).within(1).moves(MOVES))?;
    let walk = answer.route().ok_or("the building cannot be reached")?;
    println!("A builder walks {} steps from {camp} to the building at {}.", walk.steps(), site.top_left());
    if let Some(path) = std::env::args_os().nth(1) {
        let level = Level::from(index.grid().clone()).with_ends(Some(camp), [site.centre()]);
        Writer::new(OutputFormat::Png)
            .cell_pixels(1)
            .route(walk.points())
            .write(&level, std::fs::File::create(path)?)?;
    }
    Ok(())
}
