//! What lies between tiles: steps with their own costs and kinds, and fences.

use mazewright::{Opacity, Point};
use mazewright_app::tiles::{Tiles, set_fence, steps_toward};
use mazewright_app::{Movement, parse};
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::rules::{Rules, options};
use mazewright_wasm_shared::values::flat;
use wasm_bindgen::prelude::*;

use crate::board::Board;

#[wasm_bindgen]
impl Board {
    pub fn step(&self, x: u32, y: u32, direction: &str) -> Result<Option<u16>> {
        Ok(self.0.grid()?.step((x, y), parse::direction(direction)?))
    }

    /// Each step is an x, a y and a cost. One that is negative gives the step back to the tile.
    pub fn set_steps(&mut self, direction: &str, steps: &[i32]) -> Result<()> {
        let (way, mut steps) = (parse::direction(direction)?, steps.as_chunks().0.iter());
        Ok(self.0.edit(|grid| {
            steps.try_for_each(|&[x, y, cost]| grid.set_step((x as u32, y as u32), way, u16::try_from(cost).ok()))
        })?)
    }

    /// The tile that each step in a direction leaves, and then the one that it enters.
    pub fn steps_toward(&self, direction: &str, rules: &Rules) -> Result<Vec<u32>> {
        let moves = options::<Movement>(rules)?.on(self.0.level());
        Ok(flat(steps_toward(self.0.grid()?, parse::direction(direction)?, moves).flatten()))
    }

    pub fn step_kind(&self, x: u32, y: u32, direction: &str) -> Result<u8> {
        Ok(self.0.grid()?.step_kind((x, y), parse::direction(direction)?))
    }

    pub fn set_step_kind(&mut self, x: u32, y: u32, direction: &str, kind: u8) -> Result<()> {
        let way = parse::direction(direction)?;
        Ok(self.0.edit(|grid| grid.set_step_kind((x, y), way, kind))?)
    }

    /// With no `is_opaque`, there is no fence.
    pub fn set_fence(&mut self, x: u32, y: u32, side: &str, is_opaque: Option<bool>, rules: &Rules) -> Result<()> {
        let (way, moves) = (parse::direction(side)?, options::<Movement>(rules)?.on(self.0.level()));
        let fence = is_opaque.map(|is_opaque| if is_opaque { Opacity::Opaque } else { Opacity::Clear });
        Ok(self.0.edit(|grid| set_fence(grid, Point::new(x, y), way, moves, fence))?)
    }
}
