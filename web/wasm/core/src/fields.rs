//! What is worked out for every tile: fields, ranges and views.

use mazewright::{Distances, Field, Grid, Point, RangeQuery, Sight};
use mazewright_app::parse;
use mazewright_wasm_shared::refusal::{Refusal, Result};
use mazewright_wasm_shared::rules::Rules;
use mazewright_wasm_shared::values::{flat, points};
use wasm_bindgen::prelude::*;

use crate::board::{Board, SEARCHER};

const USUAL_CONE: u32 = 90;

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

fn spread<'a>(field: &'a mut Field, grid: &'a Grid, sources: &[Point], rules: &Rules) -> Result<Distances<'a>> {
    let Some(costs) = rules.source_costs() else { return Ok(field.toward(grid, sources)?) };
    if costs.len() != sources.len() {
        return Err(Refusal::of_value("sourceCosts must have one cost for each source"));
    }
    let weighted: Vec<(Point, u32)> = sources.iter().copied().zip(costs.iter().copied()).collect();
    Ok(field.toward_weighted(grid, &weighted)?)
}

impl Board {
    fn field(&self, rules: &Rules) -> Result<Field> {
        let mut field = Field::new(rules.moves_on(self.0.level())?).range(rules.limit());
        if let Some(profile) = rules.profile() {
            field = field.profile(&profile);
        }
        field.set_avoided(&rules.avoided());
        Ok(field.unit_size(rules.unit_size()))
    }

    /// With a radius that reaches across the whole map, unless one is given.
    fn sight(&self, rules: &Rules) -> Result<(Sight, u32)> {
        let level = self.0.level();
        Ok((Sight::new().moves(rules.moves_on(level)?), rules.radius().unwrap_or(level.width() + level.height())))
    }
}

#[wasm_bindgen]
impl Board {
    pub fn distances(&self, sources: &[u32], rules: &Rules) -> Result<Vec<f64>> {
        let grid = self.0.grid()?;
        let mut costs = filled(grid, 0.0)?;
        spread(&mut self.field(rules)?, grid, &points(sources), rules)?.write_costs(&mut costs)?;
        Ok(costs)
    }

    /// For each tile, the offset of the next one toward the sources or away from them, or else -1.
    pub fn flow(&self, sources: &[u32], rules: &Rules) -> Result<Vec<i32>> {
        let grid = self.0.grid()?;
        if rules.flee() && rules.source_costs().is_some() {
            return Err(Refusal::of_value("pursuers cannot start with a cost; leave out sourceCosts or flee"));
        }
        let mut steps = filled(grid, -1)?;
        let mut fill = |next: &dyn Fn(Point) -> Option<Point>| {
            // The loops here and in `reach` are written out, as iterator chains make the module larger.
            for y in 0..grid.height() {
                for x in 0..grid.width() {
                    let at = Point::new(x, y);
                    steps[offset(grid, at)] = next(at).map_or(-1, |next| offset(grid, next) as i32);
                }
            }
        };
        let mut field = self.field(rules)?;
        if rules.flee() {
            let escape = field.away_from(grid, &points(sources))?;
            fill(&|at| escape.next(at));
        } else {
            let distances = spread(&mut field, grid, &points(sources), rules)?;
            fill(&|at| distances.next(at));
        }
        Ok(steps)
    }

    /// The x, the y and the cost of each tile in range, in reading order.
    pub fn reach(&self, x: u32, y: u32, rules: &Rules) -> Result<Vec<f64>> {
        let grid = self.0.grid()?;
        let (profile, avoided, stops) = (rules.profile(), rules.avoided(), rules.stops());
        let mut query = RangeQuery::new((x, y), rules.limit()).moves(rules.moves_on(self.0.level())?);
        if let Some(profile) = &profile {
            query = query.profile(profile);
        }
        query = query.unit_size(rules.unit_size()).avoid(&avoided).stop_at(&stops);
        SEARCHER.with_borrow_mut(|searcher| {
            let reach = searcher.reach(grid, query)?;
            let mut offsets: Vec<usize> = reach.tiles().map(|(at, _)| offset(grid, at)).collect();
            offsets.sort_unstable();
            let mut numbers = Vec::with_capacity(3 * offsets.len());
            for offset in offsets {
                let at = Point::new(offset as u32 % grid.width(), offset as u32 / grid.width());
                numbers.extend([at.x.into(), at.y.into(), reach.cost(at).unwrap_or_default().to_f64()]);
            }
            Ok(numbers)
        })
    }

    pub fn view(&self, x: u32, y: u32, rules: &Rules) -> Result<Vec<u32>> {
        let grid = self.0.grid()?;
        let (mut sight, radius) = self.sight(rules)?;
        let view = match (&rules.facing(), rules.degrees()) {
            (Some(facing), degrees) => {
                sight.cone(grid, (x, y), radius, parse::direction(facing)?, degrees.unwrap_or(USUAL_CONE))?
            }
            (None, Some(_)) => {
                return Err(Refusal::of_value("a cone of so many degrees needs a direction; give one (facing)"));
            }
            (None, None) => sight.look(grid, (x, y), radius)?,
        };
        Ok(flat(view.tiles().iter().copied()))
    }

    pub fn can_see(&self, x: u32, y: u32, to_x: u32, to_y: u32, rules: &Rules) -> Result<bool> {
        let (sight, radius) = self.sight(rules)?;
        Ok(sight.can_see(self.0.grid()?, (x, y), (to_x, to_y), radius)?)
    }

    pub fn line(&self, x: u32, y: u32, to_x: u32, to_y: u32, rules: &Rules) -> Result<Vec<u32>> {
        Ok(flat(self.sight(rules)?.0.line(self.0.grid()?, (x, y), (to_x, to_y))?))
    }
}
