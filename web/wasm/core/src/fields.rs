//! What is worked out for every tile: fields, ranges and views.

use std::cell::RefCell;

use mazewright::{Grid, Point};
use mazewright_app::sight::{LineOptions, SightOptions, ViewOptions};
use mazewright_app::spread::{FieldOptions, FlowOptions, KeptField, RangeOptions};
use mazewright_app::tiles::Tiles;
use mazewright_wasm_shared::refusal::{Refusal, Result};
use mazewright_wasm_shared::rules::{Rules, options};
use mazewright_wasm_shared::values::{flat, points};
use wasm_bindgen::prelude::*;

use crate::board::{Board, SEARCHER};

thread_local! {
    /// Every map shares it, as they do the searcher.
    static FIELD: RefCell<KeptField> = RefCell::default();
}

fn offset(grid: &Grid, at: Point) -> usize {
    at.y as usize * grid.width() as usize + at.x as usize
}

/// One value for each tile. A lack of memory is an error, where `vec!` would stop the module.
fn filled<T: Clone>(grid: &Grid, value: T) -> Result<Vec<T>> {
    let tiles = grid.width() as usize * grid.height() as usize;
    let mut values = Vec::new();
    values
        .try_reserve_exact(tiles)
        .map_err(|_| Refusal::of_value("there is not enough memory for this; use a smaller map"))?;
    values.resize(tiles, value);
    Ok(values)
}

#[wasm_bindgen]
impl Board {
    pub fn distances(&self, sources: &[u32], rules: &Rules) -> Result<Vec<f64>> {
        let (rules, mut costs) = (options::<FieldOptions>(rules)?, filled(self.0.grid()?, 0.0)?);
        FIELD.with_borrow_mut(|field| {
            rules.distances(&self.0, &points(sources), field)?.write_costs(&mut costs)?;
            Ok(costs)
        })
    }

    /// For each tile, the offset of the next one toward the sources or away from them, or else -1.
    pub fn flow(&self, sources: &[u32], rules: &Rules) -> Result<Vec<i32>> {
        let (rules, grid) = (options::<FlowOptions>(rules)?, self.0.grid()?);
        let mut steps = filled(grid, -1)?;
        let keep =
            |at, next: Option<Point>| steps[offset(grid, at)] = next.map_or(-1, |next| offset(grid, next) as i32);
        FIELD.with_borrow_mut(|field| rules.for_each_step(&self.0, &points(sources), field, keep))?;
        Ok(steps)
    }

    /// The x, the y and the cost of each tile in range, in reading order.
    pub fn reach(&self, x: u32, y: u32, limit: f64, rules: &Rules) -> Result<Vec<f64>> {
        let rules: RangeOptions = options(rules)?;
        SEARCHER.with_borrow_mut(|searcher| {
            let mut tiles: Vec<_> = rules.reach(&self.0, Point::new(x, y), limit as u64, searcher)?.tiles().collect();
            tiles.sort_unstable_by_key(|(at, _)| (at.y, at.x));
            Ok(tiles.into_iter().flat_map(|(at, cost)| [at.x.into(), at.y.into(), cost.to_f64()]).collect())
        })
    }

    pub fn view(&self, x: u32, y: u32, rules: &Rules) -> Result<Vec<u32>> {
        Ok(flat(options::<ViewOptions>(rules)?.view(self.0.level(), Point::new(x, y))?))
    }

    pub fn can_see(&self, x: u32, y: u32, to_x: u32, to_y: u32, rules: &Rules) -> Result<bool> {
        Ok(options::<SightOptions>(rules)?.can_see(self.0.level(), Point::new(x, y), Point::new(to_x, to_y))?)
    }

    pub fn line(&self, x: u32, y: u32, to_x: u32, to_y: u32, rules: &Rules) -> Result<Vec<u32>> {
        Ok(flat(options::<LineOptions>(rules)?.line(self.0.level(), Point::new(x, y), Point::new(to_x, to_y))?))
    }
}
